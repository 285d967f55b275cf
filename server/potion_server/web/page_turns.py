"""Shares the server among teachers' pages and projectors, whose updates are large and costly."""

import asyncio
import time
from collections.abc import Callable

UPDATES_PER_SECOND = 60
# A page that hears nothing for 8 seconds takes the server for lost.
LONGEST_WAIT_S = 4.0


class PageTurns:
    """One queue for the pages of all rooms. It is empty until a school's worth of them are open."""

    def __init__(self) -> None:
        self._free_at = 0.0
        self._drawing = asyncio.Lock()

    async def draw(self, make: Callable[[], str]) -> str:
        """One page at a time, and then as long again for the tables, however many pages ask at once."""
        async with self._drawing:
            began = time.perf_counter()
            text = make()
            await asyncio.sleep(time.perf_counter() - began)
        return text

    def take(self, now_s: float) -> float:
        """How long to wait for the turn."""
        wait_s = min(max(0.0, self._free_at - now_s), LONGEST_WAIT_S)
        self._free_at = now_s + wait_s + 1 / UPDATES_PER_SECOND
        return wait_s
