"""A second process for work that takes seconds, such as reading a workbook.

In a thread, such work would hold the interpreter's lock against every table.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import TypeVar

from potion_server.words.refusal import Refusal

T = TypeVar("T")

NICENESS = 15


async def in_worker(function: Callable[..., T], *arguments: object) -> T:
    """The function, its arguments and its result must be picklable."""
    try:
        return await asyncio.get_running_loop().run_in_executor(_pool(), function, *arguments)
    except BrokenProcessPool:
        _pool.cache_clear()
        raise Refusal("worker_failed", 503) from None


def stop_workers() -> None:
    """At once, since waiting for a long job would hold up Ctrl-C."""
    for child in multiprocessing.active_children():
        child.terminate()


@cache
def _pool() -> ProcessPoolExecutor:
    # Processes start only as they are needed. A fork would inherit the database's lock and the sockets.
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"), initializer=_settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)
