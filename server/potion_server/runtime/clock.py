"""Time, behind an interface so that tests can move it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now_ms(self) -> int:
        """Never goes back, and means nothing outside this process."""

    def unix_ms(self) -> int: ...

    def call_later(self, delay_ms: float, callback: Callable[[], object]) -> Timer: ...


class SystemClock:
    def now_ms(self) -> int:
        # On Windows before Python 3.13, `monotonic` moves in steps of 16 ms.
        return time.perf_counter_ns() // 1_000_000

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
