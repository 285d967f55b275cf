"""How far a room's routine has got. The store has it as of the last save, and this adds the time since."""

from collections.abc import Callable

from potion_server.protocol.routine import RoutineView, after, begins_ms
from potion_server.runtime.clock import Timer
from potion_server.storage.rooms import RoomRecord
from potion_server.table.room_clock import RoomClock

# So much of it is played twice after a crash.
SAVE_EVERY_MS = 10_000
TRY_AGAIN_AFTER_MS = 1000


class Stopwatch:
    def __init__(
        self, clock: RoomClock, has_children: Callable[[], bool], on_due: Callable[[], object]
    ) -> None:
        self._clock = clock
        self._has_children = has_children
        self.awaits_children = False
        self._on_due = on_due
        self._saved_ms = 0
        self._running_since: int | None = None
        self._timer: Timer | None = None

    @property
    def slept(self) -> bool:
        return (
            self._running_since is not None and self._clock.stood_still_from(self._running_since) is not None
        )

    @property
    def elapsed_ms(self) -> int:
        """Without any time for which the machine stood still."""
        if self._running_since is None:
            return self._saved_ms
        until = self._clock.now()
        until = self._clock.stood_still_from(self._running_since) or until
        return self._saved_ms + max(0, until - self._running_since)

    def follow(self, record: RoomRecord, as_of: int) -> None:
        """`record` has been stored, with the time that had passed by `as_of`."""
        self.stop()
        routine = record.routine
        self._saved_ms = routine.elapsed_ms if routine else 0
        # A teacher may well press the button first, and hand out the tablets after.
        self.awaits_children = bool(routine and routine.stage == "warm_up" and not self._has_children())
        if routine and routine.stage != "finale" and not record.paused and not self.awaits_children:
            self._running_since = as_of
            left_ms = begins_ms(after(routine.stage), record.settings.routine_ms) - routine.elapsed_ms
            self._timer = self._clock.call_at(as_of + min(left_ms, SAVE_EVERY_MS), self._ring)

    def stop(self) -> None:
        self._running_since, self.awaits_children = None, False
        if self._timer:
            self._timer.cancel()

    def view(self, record: RoomRecord) -> RoutineView | None:
        if record.routine is None:
            return None
        stage, length_ms = record.routine.stage, record.settings.routine_ms
        ends_ms = (begins_ms(after(stage), length_ms), length_ms)
        return RoutineView(
            stage, *(0 if stage == "finale" else max(0, end - self.elapsed_ms) for end in ends_ms)
        )

    def _ring(self) -> None:
        # It goes on ringing until a save answers it.
        self._timer = self._clock.call_at(self._clock.now() + TRY_AGAIN_AFTER_MS, self._ring)
        self._on_due()
