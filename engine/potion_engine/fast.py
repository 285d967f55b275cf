"""The fast game: its claims, and what happens by itself as time passes."""

from collections.abc import Iterator

from potion_engine import corks
from potion_engine import events as ev
from potion_engine.brewing import Brew, Miss, of_same_recipe, try_claim
from potion_engine.fast_state import FastState, applied, own
from potion_engine.game import Claim, Cues, Decision, Game, NotNow, Timer
from potion_engine.moves import BREWED, LATE, OK, Call, FastMove, Shout, Verdict, refused, wrong
from potion_engine.rules import BRISK_TIMES, GLOW_AFTER_MS, HOLD_AT_CARDS, LATE_FOR_MS, Rules
from potion_engine.state import Round, Spread, Win


class Fast(Game):
    name = "fast"
    moves = (Shout, Call)
    default_potions = 24
    is_race = True

    def begin(self, rules: Rules) -> FastState:
        return FastState(unmute_wait_ms=rules.first_unmute_ms)

    def apply(self, state: Round, event: ev.Change) -> Round:
        return applied(state, event)

    def refusal(self, state: Round, claim: Claim) -> Verdict | None:
        """It goes by when the claim was tapped, which may be before a pause or the end."""
        move = claim.move
        if not self.takes(state, move) or (isinstance(move, Call) and state.rules.claim != "call"):
            return refused("wrong_game")
        if _since_the_end_ms(state, claim.stamp) > LATE_FOR_MS:
            return refused("not_playing")
        if _fell_in_pause(state, claim.stamp):
            return refused("paused")
        if state.players[claim.player].muted:
            return refused("muted")
        if state.players[claim.player].corks:
            return refused("corking")
        return _refusal_of_shout(state, claim, move) if isinstance(move, Shout) else None

    def can_be_raced(self, state: Round, claim: Claim) -> bool:
        floor = own(state).floor
        return floor is None or floor.player != claim.player

    def decide(self, state: Round, claim: Claim, at: int) -> Decision:
        if isinstance(claim.move, Call):
            return _judge_call(state, claim, claim.move, at)
        assert isinstance(claim.move, Shout)
        return _judge_shout(state, claim, claim.move)

    def deal(self, state: Round) -> ev.Dealt:
        if own(state).floor:
            raise NotNow("floor_held")
        if not state.card_pile:
            raise NotNow("no_cards")
        return ev.Dealt(state.spread.lowest_free_place)

    def is_held(self, state: Round) -> bool:
        return len(state.spread.cards) >= HOLD_AT_CARDS and state.spread.brew is not None

    def timers(self, state: Round) -> Iterator[Timer]:
        part = own(state)
        if state.rules.even:
            yield from corks.timers(state)
        if floor := part.floor:
            too_slow = ev.Erred(floor.player, floor.potion.number, floor.potion, (), "too_slow", mutes=True)
            yield floor.since_ms + state.rules.floor_ms + floor.lag_ms, too_slow
            return
        if part.unmutes_ms is not None:
            yield part.unmutes_ms, ev.AllUnmuted()
        if state.card_pile and state.rules.deal_every_ms and not self.is_held(state):
            deal_ms = part.dealt_ms + state.rules.deal_every_ms
            yield deal_ms, ev.Dealt(state.spread.lowest_free_place)
            if state.rules.brisk and state.spread.brew is None:
                yield _brisk_deal(state, part.stirred_ms + state.rules.deal_every_ms // BRISK_TIMES)
            if deal_ms <= part.stirred_ms + GLOW_AFTER_MS:
                return  # the deal comes first, so there is no need to search for a brew to glow
        if brew := state.spread.brew:
            shown = brew.cards if state.spread.glow else brew.cards[:1]
            glow = tuple(card.id for card in shown) if state.rules.glow else ()
            yield part.stirred_ms + GLOW_AFTER_MS, ev.Nudged(glow)

    def cues(self, state: Round) -> Cues:
        part = own(state)
        return Cues(state.spread.cards, floor=part.floor, unmutes_ms=part.unmutes_ms)


FAST = Fast()
refusal, judge, is_held, timers = FAST.refusal, FAST.judge, FAST.is_held, FAST.timers


def _brisk_deal(state: Round, due_ms: int) -> Timer:
    """A finger may be on its way to a card that has just gone, so its place stays empty for a breath."""
    spread = state.spread
    fresh = [win for win in state.wins if due_ms < win.won_ms + state.rules.breath_ms]
    emptied = {laid.place for win in fresh for laid in win.cards}
    if spread.lowest_free_place not in emptied:
        return due_ms, ev.Dealt(spread.lowest_free_place)
    avoided = emptied | {laid.place for laid in spread.cards.values()}
    # A place further on would make the pages draw all cards smaller.
    if free := [place for place in range(HOLD_AT_CARDS) if place not in avoided]:
        return due_ms, ev.Dealt(free[0])
    return fresh[-1].won_ms + state.rules.breath_ms, ev.Dealt(spread.lowest_free_place)


def _refusal_of_shout(state: Round, claim: Claim, shout: Shout) -> Verdict | None:
    named, floor = shout.cards, own(state).floor
    if len(set(named)) < len(named) or not set(named) <= claim.seen.cards.keys() | state.spread.cards.keys():
        return refused("bad_cards")
    if state.rules.claim != "call":
        return None
    if floor is None:
        return refused("no_floor")
    if floor.player != claim.player:
        return refused("floor_taken")
    return None if floor.potion.number == shout.number else refused("not_called")


def _fell_in_pause(state: Round, stamp: int) -> bool:
    return stamp >= state.paused_at and (state.phase == "paused" or stamp < state.resumed_at)


def _judge_shout(state: Round, claim: Claim, shout: Shout) -> Decision:
    now, seen, floor = state.spread, claim.seen, own(state).floor
    laid = {**seen.cards, **now.cards}
    cards = tuple(laid[card].card for card in shout.cards)
    tapped = floor.potion.id if floor and shout.potion is None else shout.potion
    gone = win.potion.potion if (win := _win_tapped(state, shout)) else None
    as_it_stands, as_seen = (
        try_claim(of_same_recipe(table.open_potions, gone), shout.number, cards, tapped, now.colour)
        for table in (now, seen)
    )

    def credit(kind: type[ev.Brewed | ev.CameLate], brew: Brew, table: Spread) -> list[ev.Change]:
        in_view_ms = max(table.potions[brew.potion.id].since_ms, *(laid[c.id].since_ms for c in cards))
        took_ms = max(0, state.play_time(claim.stamp) - in_view_ms)
        return [kind(claim.player, brew.potion, cards, claim.stamp, took_ms, after_glow=bool(seen.glow))]

    if isinstance(as_it_stands, Brew) and set(shout.cards) <= now.cards.keys():
        if state.phase == "over":
            return refused("not_playing"), []
        owed = corks.owed_for_a_win(state, claim.player, claim.stamp)
        return BREWED, credit(ev.Brewed, as_it_stands, now) + owed
    if isinstance(as_seen, Brew):
        if any(_took_from(win, as_seen) and _is_long_past(state, win, claim.stamp) for win in state.wins):
            return refused("stale"), []
        return LATE, credit(ev.CameLate, as_seen, seen)
    mutes = _mutes(state, shout, claim.stamp)
    return wrong(as_seen.fault), [
        ev.Erred(claim.player, shout.number, as_seen.potion, cards, as_seen.fault, mutes)
    ]


def _judge_call(state: Round, claim: Claim, call: Call, at: int) -> Decision:
    number, tapped = call.number, call.potion
    if state.phase == "over":
        return refused("not_playing"), []
    if own(state).floor:
        return refused("floor_taken"), [ev.Outcalled(claim.player, claim.stamp)]
    # With no cards a claim can only miss, and its miss names the potion that was meant.
    meant = try_claim(state.spread.open_potions, number, (), tapped, state.spread.colour)
    assert isinstance(meant, Miss)
    seen_open = any(potion.number == number for potion in claim.seen.open_potions)
    if _win_tapped(state, call) or (seen_open and meant.potion is None):
        return refused("gone"), []
    if meant.potion is None:
        return wrong(meant.fault), [
            ev.Erred(claim.player, number, None, (), meant.fault, _mutes(state, call, claim.stamp))
        ]
    return OK, [ev.Called(claim.player, meant.potion, claim.stamp, lag_ms=max(0, at - claim.stamp))]


def _mutes(state: Round, move: FastMove, stamp: int) -> bool:
    if own(state).floor:
        return True
    # Had this claim arrived in order, the later brew would have lifted its mute.
    overtaken = own(state).last_brew_stamp > stamp
    win = _win_tapped(state, move)
    pardoned = win is not None and not _is_long_past(state, win, stamp)
    return state.phase != "over" and not overtaken and not pardoned


def _win_tapped(state: Round, move: FastMove) -> Win | None:
    return next((win for win in state.wins if win.potion.potion.id == move.potion), None)


def _took_from(win: Win, brew: Brew) -> bool:
    return win.potion.potion == brew.potion or any(laid.card in brew.cards for laid in win.cards)


def _is_long_past(state: Round, win: Win, stamp: int) -> bool:
    return state.play_time(stamp) + _since_the_end_ms(state, stamp) - win.won_ms > LATE_FOR_MS


def _since_the_end_ms(state: Round, stamp: int) -> int:
    return 0 if state.ended_at is None else max(0, stamp - state.ended_at)
