"""What all games share as a round goes on: arrivals, the dealer's commands, timers and the end."""

from typing import Literal

from potion_engine import events as ev
from potion_engine.game import NotNow, Timer
from potion_engine.games import game_of
from potion_engine.rules import Strength
from potion_engine.state import Round

Command = Literal["deal", "pause", "resume", "end"]


def join(
    state: Round, player: int, present: bool, bot: Strength | None = None, partner: int | None = None
) -> ev.Joined:
    # A new tab must not be a way out of a mute.
    muted = any(standing.muted for standing in state.players.values())
    return ev.Joined(player, present, muted, bot, partner)


def obey(state: Round, command: Command) -> list[ev.Change]:
    """A command that is already in force gives no events."""
    if command == "end":
        return [] if state.phase == "over" else [ev.Ended("teacher")]
    if state.phase == "over":
        raise NotNow("not_playing")
    if command == "pause":
        return [ev.Paused()] if state.phase == "playing" else []
    if command == "resume":
        return [ev.Resumed()] if state.phase == "paused" else []
    if state.phase == "paused":
        raise NotNow("paused")
    return [game_of(state).deal(state)]


def due_event(state: Round, at: int) -> ev.Change | None:
    """The next thing that happens by itself, if its time has come."""
    timer = _next_timer(state)
    return timer[1] if timer and timer[0] <= state.play_time(at) else None


def wakes_at(state: Round) -> int | None:
    """When `due_event` will next have something, on the table's clock."""
    timer = _next_timer(state)
    return state.changed_at + timer[0] - state.played_ms if timer and state.running else None


def _next_timer(state: Round) -> Timer | None:
    if state.phase == "over":
        return None
    if not state.spread.potions:
        return 0, ev.Ended("no_potions")
    if not state.card_pile and state.spread.brew is None:
        return 0, ev.Ended("no_brews")
    timers = list(game_of(state).timers(state))
    if state.rules.time_limit_ms:
        timers.insert(0, (state.rules.time_limit_ms, ev.Ended("time")))
    return min(timers, key=lambda timer: timer[0], default=None)
