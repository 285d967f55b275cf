"""The fast game: its claims, and what happens by itself as time passes."""

from collections.abc import Iterator
from dataclasses import dataclass

from potion_engine import events as ev
from potion_engine.brewing import Brew, Miss, try_claim
from potion_engine.moves import BREWED, LATE, OK, Call, FastMove, Shout, Verdict, refused, wrong
from potion_engine.rules import GLOW_AFTER_MS, HOLD_AT_CARDS
from potion_engine.state import Round, Spread

Decision = tuple[Verdict, list[ev.Change]]


@dataclass(frozen=True, slots=True)
class Claim:
    """A shout or a call, with the table that its player saw and the moment that they tapped."""

    player: int
    move: FastMove
    seen: Spread
    stamp: int


def refusal(state: Round, claim: Claim) -> Verdict | None:
    """Why the claim cannot enter the race at all. It is asked on arrival, and again before judging."""
    if state.rules.game != "fast" or (isinstance(claim.move, Call) and state.rules.claim != "call"):
        return refused("wrong_game")
    if _fell_in_pause(state, claim.stamp):
        return refused("paused")
    if state.players[claim.player].muted:
        return refused("muted")
    if isinstance(claim.move, Call):
        return None
    named = claim.move.cards
    if len(set(named)) < len(named) or not set(named) <= claim.seen.cards.keys() | state.spread.cards.keys():
        return refused("bad_cards")
    if state.rules.claim == "call":
        if state.floor is None:
            return refused("no_floor")
        if state.floor.player != claim.player:
            return refused("floor_taken")
        if state.floor.potion.number != claim.move.number:
            return refused("not_called")
    return None


def judge(state: Round, claim: Claim, at: int) -> Decision:
    if verdict := refusal(state, claim):
        return verdict, []
    if isinstance(claim.move, Call):
        return _judge_call(state, claim, at)
    return _judge_shout(state, claim, claim.move)


def is_held(state: Round) -> bool:
    return len(state.spread.cards) >= HOLD_AT_CARDS and state.spread.brew is not None


def timers(state: Round) -> Iterator[tuple[int, ev.Change]]:
    """What will happen if nobody acts, each with its play time."""
    if floor := state.floor:
        too_slow = ev.Erred(floor.player, floor.potion.number, floor.potion, (), "too_slow", mutes=True)
        yield floor.since_ms + state.rules.floor_ms + floor.lag_ms, too_slow
        return
    if state.all_muted_ms is not None:
        yield state.all_muted_ms + state.unmute_wait_ms, ev.AllUnmuted()
    if state.card_pile and state.rules.deal_every_ms and not is_held(state):
        deal_ms = state.dealt_ms + state.rules.deal_every_ms
        yield deal_ms, ev.Dealt(state.spread.lowest_free_place)
        if deal_ms <= state.stirred_ms + GLOW_AFTER_MS:
            return  # the deal comes first, so there is no need to search for a brew to glow
    if brew := state.spread.brew:
        shown = brew.cards if state.spread.glow else brew.cards[:1]
        glow = tuple(card.id for card in shown) if state.rules.glow else ()
        yield state.stirred_ms + GLOW_AFTER_MS, ev.Nudged(glow)


def _fell_in_pause(state: Round, stamp: int) -> bool:
    return stamp >= state.paused_at and (state.phase == "paused" or stamp < state.resumed_at)


def _judge_shout(state: Round, claim: Claim, shout: Shout) -> Decision:
    now, seen = state.spread, claim.seen
    laid = {**seen.cards, **now.cards}
    cards = tuple(laid[card].card for card in shout.cards)
    tapped = state.floor.potion.id if state.floor and shout.potion is None else shout.potion
    as_it_stands = try_claim(now.open_potions, shout.number, cards, tapped, now.colour)
    as_seen = try_claim(seen.open_potions, shout.number, cards, tapped, now.colour)

    def credit(kind: type[ev.Brewed | ev.CameLate], brew: Brew, table: Spread) -> list[ev.Change]:
        in_view_ms = max(table.potions[brew.potion.id].since_ms, *(laid[c.id].since_ms for c in cards))
        took_ms = max(0, state.play_time(claim.stamp) - in_view_ms)
        return [kind(claim.player, brew.potion, cards, claim.stamp, took_ms, after_glow=bool(seen.glow))]

    if isinstance(as_it_stands, Brew) and set(shout.cards) <= now.cards.keys():
        if state.phase == "over":
            return refused("not_playing"), []
        return BREWED, credit(ev.Brewed, as_it_stands, now)
    if isinstance(as_seen, Brew):
        return LATE, credit(ev.CameLate, as_seen, seen)
    erred = ev.Erred(claim.player, shout.number, as_seen.potion, cards, as_seen.fault, _mutes(state, claim))
    return wrong(as_seen.fault), [erred]


def _judge_call(state: Round, claim: Claim, at: int) -> Decision:
    number, tapped = claim.move.number, claim.move.potion
    if state.phase == "over":
        return refused("not_playing"), []
    if state.floor:
        return refused("floor_taken"), [ev.Outcalled(claim.player, claim.stamp)]
    # With no cards a claim can only miss, and its miss names the potion that was meant.
    meant = try_claim(state.spread.open_potions, number, (), tapped, state.spread.colour)
    assert isinstance(meant, Miss)
    seen_open = any(potion.number == number for potion in claim.seen.open_potions)
    if _tapped_a_won_potion(state, claim) or (seen_open and meant.potion is None):
        return refused("gone"), []
    if meant.potion is None:
        return wrong(meant.fault), [
            ev.Erred(claim.player, number, None, (), meant.fault, _mutes(state, claim))
        ]
    return OK, [ev.Called(claim.player, meant.potion, claim.stamp, lag_ms=max(0, at - claim.stamp))]


def _mutes(state: Round, claim: Claim) -> bool:
    if state.floor:
        return True
    # Had this claim arrived in order, the later brew would have lifted its mute.
    overtaken = state.last_brew_stamp > claim.stamp
    return state.phase != "over" and not overtaken and not _tapped_a_won_potion(state, claim)


def _tapped_a_won_potion(state: Round, claim: Claim) -> bool:
    return any(win.potion.potion.id == claim.move.potion for win in state.wins)
