"""The slow game: its turns, and what happens by itself as time passes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from potion_engine import events as ev
from potion_engine.brewing import Brew, brewed_by, try_claim
from potion_engine.cards import Card
from potion_engine.game import Claim, Cues, Decision, Game, Timer
from potion_engine.moves import BREWED, OK, BrewTurnedUp, Flip, Pass, SlowMove, Verdict, refused, wrong
from potion_engine.rules import (
    ABSENT_TURN_MS,
    IDLE_TURN_MS,
    MOST_FLIPS,
    SLOW_TABLE_CARDS,
    TURN_BACK_MS,
    Rules,
)
from potion_engine.state import Round, Turn


class SlowState(NamedTuple):
    turn: Turn | None = None
    last_turn: int | None = None


class Slow(Game):
    name = "slow"
    moves = (Flip, BrewTurnedUp, Pass)
    default_potions = 12
    is_race = False

    def begin(self, rules: Rules) -> SlowState:
        return SlowState()

    def apply(self, state: Round, event: ev.Change) -> Round:
        (turn, last_turn), now_ms = _own(state), state.played_ms
        match event:
            case ev.TurnBegan():
                turn, last_turn = Turn(event.player, now_ms), event.player
            case ev.Flipped() if turn:
                turn = replace(turn, up=(*turn.up, event.card), touched_ms=now_ms)
            case ev.TurnEnded() if turn and turn.up:
                turn = replace(turn, ended=True, touched_ms=now_ms)
            case ev.TurnEnded() | ev.TurnedBack() | ev.Brewed() | ev.Ended():
                turn = None
        return state._replace(own=SlowState(turn, last_turn))

    def refusal(self, state: Round, claim: Claim) -> Verdict | None:
        if verdict := super().refusal(state, claim):
            return verdict
        turn = _own(state).turn
        return None if turn and turn.player == claim.player and not turn.ended else refused("not_your_turn")

    def decide(self, state: Round, claim: Claim, at: int) -> Decision:
        turn = _own(state).turn
        assert turn
        assert isinstance(claim.move, SlowMove)
        return _judge_turn(state, turn, claim.move, at)

    def timers(self, state: Round) -> Iterator[Timer]:
        if turn := _own(state).turn:
            yield from _turn_timers(state, turn)
        elif state.card_pile and (len(state.spread.cards) < SLOW_TABLE_CARDS or state.spread.brew is None):
            yield 0, ev.Dealt(state.spread.lowest_free_place)
        elif state.present_children:
            yield 0, ev.TurnBegan(_next_player(state))

    def cues(self, state: Round) -> Cues:
        turn = _own(state).turn
        return Cues(turn.up if turn else (), turn=turn)

    def turn_order(self, players: Sequence[int], rounds_before: int) -> Sequence[int]:
        """The first turn moves on by one child each round."""
        first = rounds_before % max(1, len(players))
        return [*players[first:], *players[:first]]

    def longest_wait_ms(self, state: Round) -> int:
        return IDLE_TURN_MS * len(state.players)


SLOW = Slow()
timers = SLOW.timers


def judge(state: Round, player: int, move: SlowMove, at: int) -> Decision:
    return SLOW.judge(state, Claim(player, move, state.spread, at), at)


def _own(state: Round) -> SlowState:
    return state.own if isinstance(state.own, SlowState) else SlowState()


def _judge_turn(state: Round, turn: Turn, move: SlowMove, at: int) -> Decision:
    player, up = turn.player, tuple(state.spread.cards[card].card for card in turn.up)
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
                took_ms = state.play_time(at) - turn.touched_ms
                return BREWED, [ev.Brewed(player, tried.potion, up, at, took_ms)]
            erred = ev.Erred(player, number, tried.potion, up, tried.fault, mutes=False)
            return wrong(tried.fault), [erred, ev.TurnEnded("wrong")]
        case Pass():
            return OK, [*_missed(state, player, up), ev.TurnEnded("passed")]


def _missed(state: Round, player: int, up: tuple[Card, ...]) -> list[ev.Change]:
    overlooked = brewed_by(state.spread.open_potions, up, state.rules.colour)
    return [ev.Missed(player, max(overlooked, key=lambda potion: potion.points), up)] if overlooked else []


def _turn_timers(state: Round, turn: Turn) -> Iterator[Timer]:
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
    order, last_turn = list(state.players), _own(state).last_turn
    after = 0 if last_turn is None else order.index(last_turn) + 1
    return next(player for player in order[after:] + order[:after] if state.players[player].present)
