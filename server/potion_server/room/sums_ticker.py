"""Keeps the class's count fresh on the tablets of children who are thinking, and so get no new task."""

from collections.abc import Callable

from potion_server.protocol.to_tablet import Sums
from potion_server.runtime.clock import Timer
from potion_server.table.link import Link
from potion_server.table.room_clock import RoomClock

# Else each answer would be sent to the whole class.
EVERY_MS = 4000


class SumsTicker:
    def __init__(self, clock: RoomClock, sums: Callable[[], int]) -> None:
        self.told: dict[Link, int] = {}
        self._clock = clock
        self._sums = sums
        self._timer: Timer | None = None

    def tell_soon(self) -> None:
        if self.told and not self._timer:
            self._timer = self._clock.call_at(self._clock.now() + EVERY_MS, self._tell)

    def stop(self) -> None:
        self.told = {}
        if self._timer:
            self._timer.cancel()

    def _tell(self) -> None:
        self._timer, sums = None, self._sums()
        stale = [link for link, told in self.told.items() if told != sums]
        self.told |= dict.fromkeys(stale, sums)
        for link in stale:
            link.send(Sums(sums))
