import asyncio
import time
from dataclasses import dataclass

from potion_server.runtime.clock import Gap

AUTUMN_MORNING_MS = 1_790_000_000_000


@dataclass(eq=False)
class _Timer:
    due_ms: float
    callback: object
    timers: set
    real: asyncio.Handle | None = None

    def cancel(self):
        self.timers.discard(self)
        if self.real:
            self.real.cancel()

    def fire(self):
        self.cancel()
        self.callback()


class MovableClock:
    """Stands still unless advanced. With `running` it also keeps real time, as a real browser needs."""

    def __init__(self, running=False):
        self._running = running
        self._began = time.perf_counter()
        self._skipped_ms = 0
        self._timers = set()
        self.last_gap = None

    def now_ms(self):
        return self._skipped_ms + (int((time.perf_counter() - self._began) * 1000) if self._running else 0)

    def unix_ms(self):
        return AUTUMN_MORNING_MS + self.now_ms()

    def call_later(self, delay_ms, callback):
        timer = _Timer(self.now_ms() + delay_ms, callback, self._timers)
        self._timers.add(timer)
        self._arm(timer)
        return timer

    def advance(self, ms):
        """Time that passes, in one jump: a timer that is set because of it counts from the new time."""
        self._skipped_ms += ms
        for timer in sorted(self._timers, key=lambda timer: timer.due_ms):
            self._arm(timer)

    def sleep(self, ms):
        """As when the laptop's lid is shut."""
        self.last_gap = Gap(self.now_ms(), self.now_ms() + ms)
        self.advance(ms)

    def _arm(self, timer):
        if timer.real:
            timer.real.cancel()
        left_ms = timer.due_ms - self.now_ms()
        loop = asyncio.get_running_loop()
        if left_ms <= 0:
            timer.real = loop.call_soon(timer.fire)
        elif self._running:
            timer.real = loop.call_later(left_ms / 1000, timer.fire)
