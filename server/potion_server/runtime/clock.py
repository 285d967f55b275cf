"""Time, behind an interface so that tests can move it."""

import asyncio
import sys
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol

# A room reads the clock every 2 seconds, so a longer silence than this means that the machine stood still.
GAP_AFTER_MS = 5000


class Gap(NamedTuple):
    """A time in which nothing ran, as when a laptop sleeps."""

    began_ms: int
    ended_ms: int


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    last_gap: Gap | None  # as of the latest reading

    def now_ms(self) -> int:
        """Never goes back, and means nothing outside this process."""

    def unix_ms(self) -> int: ...

    def call_later(self, delay_ms: float, callback: Callable[[], object]) -> Timer: ...


def _elapsed_ms() -> int:
    """Sleep included, which Python's own monotonic clocks leave out on Linux and macOS."""
    if sys.platform == "linux":
        nanoseconds = time.clock_gettime_ns(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        nanoseconds = time.clock_gettime_ns(time.CLOCK_MONOTONIC)
    else:
        # On Windows before Python 3.13, `monotonic` moves in steps of 16 ms.
        nanoseconds = time.perf_counter_ns()
    return nanoseconds // 1_000_000


class SystemClock:
    def __init__(self, elapsed_ms: Callable[[], int] = _elapsed_ms) -> None:
        self.last_gap: Gap | None = None
        self._elapsed_ms = elapsed_ms
        self._read_ms = elapsed_ms()

    def now_ms(self) -> int:
        before_ms, self._read_ms = self._read_ms, self._elapsed_ms()
        if self._read_ms - before_ms > GAP_AFTER_MS:
            self.last_gap = Gap(before_ms, self._read_ms)
        return self._read_ms

    def unix_ms(self) -> int:
        return time.time_ns() // 1_000_000

    def call_later(self, delay_ms: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(delay_ms / 1000, callback)


async def sleep(clock: Clock, delay_ms: float) -> None:
    woken = asyncio.Event()
    timer = clock.call_later(delay_ms, woken.set)
    try:
        await woken.wait()
    finally:
        timer.cancel()
