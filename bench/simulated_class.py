"""A model of children playing the fast game, on the real engine.

- A child's usual time to spot a two-card brew is log-normal across the class: median 6 s and sigma 0.45,
  so the quickest of 28 takes about 2.5 s and the slowest about 15 s. Three cards take 1.4 times as long.
- Each search varies about that time by `luck`: see `steady` and `chancy`.
- A child goes for one of the possible brews at random, as soon as there is one.
- When that brew is taken, a child within 0.7 s of tapping taps all the same, and is late. Others start again.
- A child errs in 10% of claims at the median speed, in proportion to their time, and at most in 30%.
  A mistake is a wrong card (two in three) or a card too many or too few, and it mutes as usual.

Nobody learns, tires or leaves. The figures are assumptions, not measurements of real children.
"""

from dataclasses import dataclass
from itertools import islice
from math import log

from potion_engine import events as ev
from potion_engine import fast, flow
from potion_engine.applying import apply, begin
from potion_engine.brewing import Brew, possible_brews
from potion_engine.moves import Shout
from potion_engine.state import Spread
from potion_server.protocol.settings import Settings

CHILDREN = 28
MEDIAN_MS = 6000
SIGMA_BETWEEN, SIGMA_WITHIN = 0.45, 0.35
THREE_CARDS_TAKE = 1.4
COMMITTED_MS = 700
MEDIAN_ERRS, MOST_ERRS = 0.1, 0.3
BREWS_CONSIDERED = 20


@dataclass(frozen=True)
class Search:
    brew: Brew
    seen: Spread
    taps_at: int

    def is_open(self, spread):
        return self.brew.potion.id in spread.potions and all(c.id in spread.cards for c in self.brew.cards)


def steady(rng):
    """Log-normal with sigma 0.35. A child twice as quick as another wins 92% of their races."""
    return rng.lognormvariate(0, SIGMA_WITHIN)


def chancy(rng):
    """Exponential. A child twice as quick as another wins twice as often."""
    return rng.expovariate(1)


def new_class(rng):
    """Each child's usual time in ms, by id."""
    return {child: rng.lognormvariate(log(MEDIAN_MS), SIGMA_BETWEEN) for child in range(1, CHILDREN + 1)}


def play_tables(usual_ms, plan, rng, luck=steady):
    """Each table's round, for a plan of children's tables."""
    return {
        table: play_round({child: usual_ms[child] for child in plan if plan[child] == table}, rng, luck)
        for table in sorted(set(plan.values()))
    }


def play_round(usual_ms, rng, luck, **settings):
    """One table's events, each with its time."""
    started = Settings(**settings).new_round(rng)
    state, at, played, searches = begin(started, 0), 0, [(0, started)], {}
    happened = [ev.Joined(child) for child in usual_ms]
    while True:
        for event in happened:
            state = apply(state, event, at)
            played.append((at, event))
        if state.phase == "over":
            return played
        if due := flow.due_event(state, at):
            happened = [due]
            continue
        searches = _look(state, searches, usual_ms, at, rng, luck)
        first = min(searches, key=lambda child: searches[child].taps_at, default=None)
        timer_at = flow.wakes_at(state)
        if first is None or (timer_at is not None and timer_at < searches[first].taps_at):
            at, happened = timer_at, []
        else:
            search = searches.pop(first)
            at, shout = search.taps_at, _shout(search, usual_ms[first], rng)
            _, happened = fast.judge(state, fast.Claim(first, shout, search.seen, at), at)


def _look(state, searches, usual_ms, at, rng, luck):
    spread = state.spread
    going_on = {
        child: search
        for child, search in searches.items()
        if search.is_open(spread) or search.taps_at - at <= COMMITTED_MS
    }
    idle = [child for child in usual_ms if child not in going_on and not state.players[child].muted]
    if idle and spread.brew:
        cards = [laid.card for laid in spread.cards.values()]
        brews = list(islice(possible_brews(spread.open_potions, cards, colour=False), BREWS_CONSIDERED))
        for child in idle:
            brew = rng.choice(brews)
            takes_ms = usual_ms[child] * (THREE_CARDS_TAKE if len(brew.cards) == 3 else 1)
            going_on[child] = Search(brew, spread, at + round(takes_ms * luck(rng)))
    return going_on


def _shout(search, usual_ms, rng):
    cards, potion = list(search.brew.cards), search.brew.potion
    if rng.random() < min(MOST_ERRS, MEDIAN_ERRS * usual_ms / MEDIAN_MS):
        meant = cards[-1].value
        others = [c.card for c in search.seen.cards.values() if c.card not in cards and c.card.value != meant]
        if others and rng.random() < 2 / 3:
            cards[-1] = min(others, key=lambda card: abs(card.value - meant))
        else:
            cards = [*cards, others[0]] if others and len(cards) < 3 else cards[:-1]
    return Shout(potion.number, tuple(card.id for card in cards), potion.id)
