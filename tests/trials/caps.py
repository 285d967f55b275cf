"""The caps on time and memory that fuzzing runs under, and its tally."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import psutil

from harness.results import Row, at_least, none_of

TIME_CAP_S = 20
MEMORY_CAP_MB = 500


@dataclass
class Tally:
    name: str
    taken: int = 0
    refused: int = 0
    slowest_s: float = 0
    peak_mb: float = 0
    faults: list = field(default_factory=list)

    @asynccontextmanager
    async def attempt(self, what):
        """Any exception is a fault of that input, and so is running out of time."""
        began = time.perf_counter()
        try:
            async with asyncio.timeout(TIME_CAP_S):
                yield
        except Exception as error:
            self.faults.append(f"{type(error).__name__}: {error}: {what!r:.600}")
        self.slowest_s = max(self.slowest_s, time.perf_counter() - began)

    @asynccontextmanager
    async def memory_capped(self, *pids, cap_mb=MEMORY_CAP_MB):
        """Kills any of these processes, which the caller started, if it grows past the cap."""

        async def watch(process):
            with suppress(psutil.NoSuchProcess):
                while (used_mb := process.memory_info().rss / 2**20) <= cap_mb:
                    self.peak_mb = max(self.peak_mb, used_mb)
                    await asyncio.sleep(0.02)
                self.faults.append(f"it grew to {used_mb:.0f} MB")
                process.kill()

        watching = [asyncio.create_task(watch(psutil.Process(pid))) for pid in pids]
        try:
            yield
        finally:
            for task in watching:
                task.cancel()

    def rows(self):
        return [
            at_least(f"{self.name}: inputs taken", self.taken, 1),
            at_least(f"{self.name}: inputs refused", self.refused, 1),
            Row(
                f"{self.name}: slowest try; most memory",
                f"{self.slowest_s:.2f} s; {self.peak_mb:.0f} MB",
                f"{TIME_CAP_S} s; {MEMORY_CAP_MB} MB",
            ),
            none_of(f"{self.name}: crashes, hangs and 5xx", self.faults),
        ]
