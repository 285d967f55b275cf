"""The right sums of rounds that are not yet in the desks, so that a class's totals rise during a race."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from potion_server.room.roster import Roster
from potion_server.table.snapshot import Snapshot


class Raced(NamedTuple):
    lesson: int
    player: int
    sums: int


class RaceSums:
    def __init__(self) -> None:
        self._rounds: dict[int, tuple[int, dict[int, int]]] = {}  # by id: its lesson, and each child's sums

    def notice(self, table: Snapshot, roster: Roster) -> None:
        if table.state and table.round_id and (table.in_play or table.round_id in self._rounds):
            _, sums = self._rounds.setdefault(table.round_id, (roster.lesson, {}))
            for id, standing in table.state.players.items():
                if standing.found and id in roster.players and not roster.players[id].teacher:
                    sums[id] = len(standing.found)

    def of(self, rounds: Collection[int] | None = None) -> list[Raced]:
        return [
            Raced(lesson, player, count)
            for id, (lesson, sums) in self._rounds.items()
            if rounds is None or id in rounds
            for player, count in sums.items()
        ]

    def forget(self, rounds: Iterable[int]) -> None:
        for id in rounds:
            self._rounds.pop(id, None)
