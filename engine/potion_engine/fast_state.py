"""The fast game's own part of a round, and what each event does to it, to the mutes and to the races."""

from dataclasses import replace
from typing import Literal, NamedTuple

from potion_engine import events as ev
from potion_engine.brewing import Brew
from potion_engine.state import Floor, Race, Round


class FastState(NamedTuple):
    dealt_ms: int = 0
    stirred_ms: int = 0
    all_muted_ms: int | None = None
    unmute_wait_ms: int = 0
    last_brew_stamp: int = -1
    floor: Floor | None = None

    @property
    def unmutes_ms(self) -> int | None:
        return None if self.all_muted_ms is None else self.all_muted_ms + self.unmute_wait_ms


def own(state: Round) -> FastState:
    return state.own if isinstance(state.own, FastState) else FastState()


def applied(state: Round, event: ev.Change) -> Round:
    state = _with_races_and_mutes(state, event)
    part = _changed(own(state), state, event)
    present = [standing for standing in state.players.values() if standing.present]
    all_muted = any(each.muted for each in present) and not any(each.can_shout for each in present)
    # With nobody there the wait stands still, so a lone child's reload neither ends nor restarts it.
    if present and all_muted != (part.all_muted_ms is not None):
        part = part._replace(all_muted_ms=state.played_ms if all_muted else None)
    return state if part is state.own else state._replace(own=part)


def _changed(part: FastState, state: Round, event: ev.Change) -> FastState:
    rules, now_ms = state.rules, state.played_ms
    match event:
        case ev.Dealt():
            return part._replace(dealt_ms=now_ms, stirred_ms=now_ms)
        case ev.Brewed():
            dealt_ms, every_ms = part.dealt_ms, rules.deal_every_ms
            if every_ms and dealt_ms + every_ms < now_ms:
                dealt_ms = now_ms - every_ms + min(every_ms, rules.breath_ms)
            stamp = max(part.last_brew_stamp, event.stamp)
            return FastState(dealt_ms, now_ms, unmute_wait_ms=rules.first_unmute_ms, last_brew_stamp=stamp)
        case ev.Called():
            return part._replace(floor=Floor(event.player, event.potion, now_ms, event.lag_ms))
        case ev.Erred() if part.floor and part.floor.player == event.player:
            return part._replace(floor=None)
        case ev.AllUnmuted():
            longer_ms = min(2 * part.unmute_wait_ms, rules.longest_unmute_ms)
            return part._replace(all_muted_ms=None, unmute_wait_ms=longer_ms)
        case ev.Nudged():
            return part._replace(all_muted_ms=None, stirred_ms=now_ms)
        case ev.Ended():
            return part._replace(floor=None)
    return part


def _with_races_and_mutes(state: Round, event: ev.Change) -> Round:
    match event:
        case ev.Brewed():
            brew = Brew(event.potion, event.cards)
            return _with_race(_unmuted(state), "brew", event.player, brew, event.stamp)
        case ev.CameLate():
            for race in state.races:
                overlaps = race.brew.potion == event.potion or set(race.brew.cards) & set(event.cards)
                if race.kind == "brew" and overlaps:
                    return _with_rival(state, race, event.player, event.stamp)
        case ev.Called():
            return _with_race(state, "call", event.player, Brew(event.potion, ()), event.stamp)
        case ev.Outcalled():
            return _with_rival(state, state.races[-1], event.player, event.stamp)
        case ev.AllUnmuted() | ev.Nudged():
            return _unmuted(state)
    return state


def _unmuted(state: Round) -> Round:
    players = {
        player: standing._replace(muted=False, mistake=None) if standing.muted else standing
        for player, standing in state.players.items()
    }
    return state._replace(players=players)


def _with_race(state: Round, kind: Literal["brew", "call"], winner: int, brew: Brew, stamp: int) -> Round:
    return state._replace(races=(*state.races, Race(len(state.races) + 1, kind, winner, brew, stamp)))


def _with_rival(state: Round, race: Race, player: int, stamp: int) -> Round:
    if player == race.winner or player in dict(race.rivals):
        return state
    contested = replace(race, rivals=(*race.rivals, (player, stamp - race.stamp)))
    return state._replace(races=tuple(contested if each is race else each for each in state.races))
