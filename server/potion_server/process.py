"""Sets this process up to carry thousands of sockets."""

import asyncio
import gc
import sys
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress

from potion_server.worker import stop_workers

FIRST_COLLECTION_AFTER_S = 3  # once the server is up
YOUNG_COLLECTION_EVERY_S = 0.05
# Full collections get a thousandth of the time: every half minute for a class, rarer for a school.
FULL_COLLECTION_SHARE = 0.001
# How long a report's thread can keep the loop, or a commit, waiting for the interpreter. The default is 5 ms.
THREAD_TURN_S = 0.001
OPEN_FILES = (65_536, 10_240)  # the second is all that some macOS versions allow


def run(main: Coroutine[object, object, None]) -> None:
    _allow_many_files()
    gc.disable()
    sys.setswitchinterval(THREAD_TURN_S)
    try:
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_fastest_loop()) as runner:
            runner.get_loop().call_later(FIRST_COLLECTION_AFTER_S, _collect_garbage, 0)
            runner.run(main)
    finally:
        stop_workers()


def _collect_garbage(full_due: float) -> None:
    """Python's own schedule walks every table's objects again and again, and stops play for 30 to 700 ms.

    So what survives one look is frozen, and is looked at again only by the rare full collection.
    """
    began = time.perf_counter()
    if began >= full_due:
        gc.unfreeze()
        gc.collect()
        full_due = began + (time.perf_counter() - began) / FULL_COLLECTION_SHARE
    else:
        gc.collect(0)
    gc.freeze()
    asyncio.get_running_loop().call_later(YOUNG_COLLECTION_EVERY_S, _collect_garbage, full_due)


def _allow_many_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in OPEN_FILES:
            with suppress(OSError, ValueError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
                return


def _fastest_loop() -> Callable[[], asyncio.AbstractEventLoop] | None:
    if sys.platform != "win32":
        with suppress(ImportError):
            import uvloop

            return uvloop.new_event_loop
    return None
