"""The slow game: its turns, and what happens by itself as time passes."""

from collections.abc import Iterator

from potion_engine import events as ev
from potion_engine.brewing import Brew, brewed_by, try_claim
from potion_engine.cards import Card
from potion_engine.moves import BREWED, OK, BrewTurnedUp, Flip, Pass, SlowMove, Verdict, refused, wrong
from potion_engine.rules import ABSENT_TURN_MS, IDLE_TURN_MS, MOST_FLIPS, SLOW_TABLE_CARDS, TURN_BACK_MS
from potion_engine.state import Round, Turn


def judge(state: Round, player: int, move: SlowMove, at: int) -> tuple[Verdict, list[ev.Change]]:
    if state.rules.game != "slow":
        return refused("wrong_game"), []
    if state.phase != "playing":
        return refused("paused" if state.phase == "paused" else "not_playing"), []
    turn = state.turn
    if turn is None or turn.player != player or turn.ended:
        return refused("not_your_turn"), []
    up = tuple(state.spread.cards[card].card for card in turn.up)

    match move:
        case Flip(card):
            if card in turn.up or card not in state.spread.cards:
                return refused("bad_cards"), []
            if len(up) == MOST_FLIPS:
                return refused("three_up"), []
            return OK, [ev.Flipped(player, card)]
        case BrewTurnedUp(number, tapped):
            if not up:
                return refused("bad_cards"), []
            tried = try_claim(state.spread.open_potions, number, up, tapped, state.rules.colour)
            if isinstance(tried, Brew):
                return BREWED, [
                    ev.Brewed(player, tried.potion, up, at, state.play_time(at) - turn.touched_ms)
                ]
            erred = ev.Erred(player, number, tried.potion, up, tried.fault, mutes=False)
            return wrong(tried.fault), [erred, ev.TurnEnded("wrong")]
        case Pass():
            return OK, [*_missed(state, player, up), ev.TurnEnded("passed")]


def timers(state: Round) -> Iterator[tuple[int, ev.Change]]:
    """What will happen if nobody acts, each with its play time."""
    if state.turn:
        yield from _turn_timers(state, state.turn)
    elif state.card_pile and (len(state.spread.cards) < SLOW_TABLE_CARDS or state.spread.brew is None):
        yield 0, ev.Dealt(state.spread.lowest_free_place)
    elif state.present_children:
        yield 0, ev.TurnBegan(_next_player(state))


def _missed(state: Round, player: int, up: tuple[Card, ...]) -> list[ev.Change]:
    overlooked = brewed_by(state.spread.open_potions, up, state.rules.colour)
    return [ev.Missed(player, max(overlooked, key=lambda potion: potion.points), up)] if overlooked else []


def _turn_timers(state: Round, turn: Turn) -> Iterator[tuple[int, ev.Change]]:
    if turn.ended:
        yield turn.touched_ms + TURN_BACK_MS, ev.TurnedBack()
        return
    waiting_since = [
        state.players[child].since_ms for child in state.present_children if child != turn.player
    ]
    if not waiting_since:
        return
    standing = state.players[turn.player]
    if not standing.present:
        yield standing.since_ms + ABSENT_TURN_MS, ev.TurnEnded("skipped")
    yield max(turn.touched_ms, min(waiting_since)) + IDLE_TURN_MS, ev.TurnEnded("skipped")


def _next_player(state: Round) -> int:
    order = list(state.players)
    after = 0 if state.last_turn is None else order.index(state.last_turn) + 1
    return next(player for player in order[after:] + order[:after] if state.players[player].present)
