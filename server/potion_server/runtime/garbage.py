"""Collects garbage in short steps.

Python's own schedule walks every table's objects again and again, and stops play each time. So what
survives one look is looked at again only by the rare full collection, and what start-up made, never.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

FIRST_COLLECTION_AFTER_S = 3  # once the server is up
YOUNG_COLLECTION_EVERY_S = 0.05
FULL_COLLECTION_SHARE = 0.001  # of the time
# A full collection stops play for about 50 ms once memory has grown by this many blocks since start-up.
# Past that, it waits until no tablet is connected.
LARGE_HEAP_BLOCKS = 300_000
LONGEST_PUT_OFF_S = 3600
# Counting the blocks walks the whole heap, which takes milliseconds.
COUNT_BLOCKS_EVERY_S = 30


class Collector:
    def __init__(self, tablets: Callable[[], int], now_s: Callable[[], float] = time.perf_counter) -> None:
        self._tablets = tablets
        self._now_s = now_s
        self._full_due_s = now_s()
        self._first_blocks = sys.getallocatedblocks()
        self._large_until_s = now_s()

    def start(self) -> None:
        asyncio.get_running_loop().call_later(FIRST_COLLECTION_AFTER_S, self._begin)

    def collect(self) -> None:
        began = self._now_s()
        if began >= self._full_due_s and not self._can_wait(began):
            gc.collect()
            self._full_due_s = began + (self._now_s() - began) / FULL_COLLECTION_SHARE
        else:
            gc.collect(0)

    def _can_wait(self, now_s: float) -> bool:
        if not self._tablets() or now_s >= self._full_due_s + LONGEST_PUT_OFF_S:
            return False
        if now_s >= self._large_until_s and sys.getallocatedblocks() - self._first_blocks > LARGE_HEAP_BLOCKS:
            self._large_until_s = now_s + COUNT_BLOCKS_EVERY_S
        return now_s < self._large_until_s

    def _begin(self) -> None:
        gc.collect()
        gc.freeze()
        self._keep_collecting()

    def _keep_collecting(self) -> None:
        self.collect()
        asyncio.get_running_loop().call_later(YOUNG_COLLECTION_EVERY_S, self._keep_collecting)
