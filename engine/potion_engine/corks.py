"""The even race: a child who wins a potion corks it before shouting again, which gives the others time."""

from collections.abc import Iterator

from potion_engine import events as ev
from potion_engine.game import Timer
from potion_engine.rules import BRISK_LEFT_OUT_AFTER_MS, CORK_MS, LEFT_OUT_AFTER_MS, MOST_CORKS
from potion_engine.state import Round


def owed_for_a_win(state: Round, player: int, at: int) -> list[ev.Change]:
    """One for each potion by which this win puts the player ahead of the last child. `state` is before it."""
    winner = state.players[player]
    if not state.rules.even or winner.bot or len(state.wins) + 1 == state.potions_total:
        return []
    others = (state.players[child] for child in state.present_children if child != player)
    patience_ms = BRISK_LEFT_OUT_AFTER_MS if state.rules.brisk else LEFT_OUT_AFTER_MS
    trying = [len(each.won) for each in others if state.play_time(at) - each.tried_ms < patience_ms]
    lead = len(winner.won) + 1 - min(trying) if trying else 0
    return [ev.CorksOwed(player, min(lead, MOST_CORKS))] if lead > 0 else []


def cork_in_hand(state: Round, player: int) -> int | None:
    """Which of the player's corks of this round is to be done now, counting from 0."""
    standing = state.players.get(player)
    return standing.corked if standing and standing.corks else None


def timers(state: Round) -> Iterator[Timer]:
    for player, standing in state.players.items():
        if standing.corks:
            yield standing.corking_ms + CORK_MS, ev.Corked(player, forgiven=True)
