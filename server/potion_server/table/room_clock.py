"""The time and the view numbers that a room's tables share, so that neither goes back when a child moves."""

from collections.abc import Callable

from potion_server.runtime.clock import Clock, Timer

# Each load of a room starts this far beyond the last one's start: 115 days, or as many views.
# So both also grow across a crash, with no write for each view and no trust in the laptop's date.
EPOCH_SPAN = 10**10


class RoomClock:
    def __init__(self, clock: Clock, epoch: int) -> None:
        self._clock = clock
        self._offset = epoch * EPOCH_SPAN - clock.now_ms()
        self._version = epoch * EPOCH_SPAN

    def now(self) -> int:
        return self._clock.now_ms() + self._offset

    def stood_still_from(self, since: int) -> int | None:
        """When the machine stopped, if it has stopped and come back since that time."""
        gap = self._clock.last_gap
        return gap.began_ms + self._offset if gap and gap.ended_ms + self._offset > since else None

    def unix_ms(self) -> int:
        return self._clock.unix_ms()

    def next_version(self) -> int:
        self._version += 1
        return self._version

    def call_at(self, at: int, callback: Callable[[], object]) -> Timer:
        return self._clock.call_later(max(0, at - self.now()), callback)
