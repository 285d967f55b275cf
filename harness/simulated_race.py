"""Plays one table's fast game on the real engine, for any model of children."""

from dataclasses import dataclass
from itertools import islice

from potion_engine import events as ev
from potion_engine import fast, flow
from potion_engine.applying import apply, begin
from potion_engine.brewing import Brew, possible_brews
from potion_engine.corks import cork_in_hand
from potion_engine.moves import Shout
from potion_engine.state import Spread

COMMITTED_MS = 700
BREWS_CONSIDERED = 20


@dataclass(frozen=True)
class Search:
    brew: Brew
    seen: Spread
    taps_at: int

    def is_open(self, spread):
        return self.brew.potion.id in spread.potions and all(c.id in spread.cards for c in self.brew.cards)


def race(started, children, bystanders=()):
    """Its events, each with its time. `bystanders` are the joinings of those who never move."""
    state, at, played, searches, corks = begin(started, 0), 0, [(0, started)], {}, {}
    happened = [*map(ev.Joined, children.ids), *bystanders]
    while True:
        for event in happened:
            state = apply(state, event, at)
            played.append((at, event))
        if state.phase == "over":
            return played
        if due := flow.due_event(state, at):
            happened = [due]
            continue
        searches, corks = _look(state, searches, children, at), _cork(state, corks, children, at)
        acts_at = {child: search.taps_at for child, search in searches.items()}
        acts_at |= {child: done_at for (child, _), done_at in corks.items()}
        first, timer_at = min(acts_at, key=acts_at.get, default=None), flow.wakes_at(state)
        if first is None or (timer_at is not None and timer_at < acts_at[first]):
            at, happened = timer_at, []
        elif search := searches.pop(first, None):
            at, shout = search.taps_at, _shout(search, children.errs(first, search.brew), children.rng)
            _, happened = fast.judge(state, fast.Claim(first, shout, search.seen, at), at)
        else:
            at, happened = acts_at[first], [ev.Corked(first)]


def states_of(played):
    """Each state of a round, with when it began and for how long it stood."""
    (since, started), *changes = played
    state = begin(started, since)
    for at, event in changes:
        yield state, since, at - since
        state, since = apply(state, event, at), at


def _look(state, searches, children, at):
    spread = state.spread
    going_on = {
        child: search
        for child, search in searches.items()
        if search.is_open(spread) or search.taps_at - at <= COMMITTED_MS
    }
    idle = [child for child in children.ids if child not in going_on and state.players[child].can_shout]
    if idle and spread.brew:
        cards = [laid.card for laid in spread.cards.values()]
        brews = list(islice(possible_brews(spread.open_potions, cards, colour=False), BREWS_CONSIDERED))
        for child in idle:
            brew, takes_ms = children.aim(child, brews)
            going_on[child] = Search(brew, spread, at + takes_ms)
    return going_on


def _cork(state, corks, children, at):
    """When each cork in hand will be done."""
    in_hand = [(child, cork) for child in children.ids if (cork := cork_in_hand(state, child)) is not None]
    return {each: corks.get(each) or at + children.cork_ms(each[0]) for each in in_hand}


def _shout(search, errs, rng):
    cards, potion = list(search.brew.cards), search.brew.potion
    if errs:
        meant = cards[-1].value
        others = [c.card for c in search.seen.cards.values() if c.card not in cards and c.card.value != meant]
        if others and rng.random() < 2 / 3:
            cards[-1] = min(others, key=lambda card: abs(card.value - meant))
        else:
            cards = [*cards, others[0]] if others and len(cards) < 3 else cards[:-1]
    return Shout(potion.number, tuple(card.id for card in cards), potion.id)
