"""Sets this process up to carry thousands of sockets."""

import asyncio
import gc
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress

from potion_server.runtime.worker import stop_workers

# How long a report's thread can keep the loop, or a commit, waiting for the interpreter. The default is 5 ms.
THREAD_TURN_S = 0.001
OPEN_FILES = (65_536, 10_240)  # the second is all that some macOS versions allow


def run(main: Coroutine[object, object, None]) -> None:
    _allow_many_files()
    gc.disable()  # already for the imports, which it slows; `garbage.Collector` takes over
    sys.setswitchinterval(THREAD_TURN_S)
    try:
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_fastest_loop()) as runner:
            runner.run(main)
    finally:
        stop_workers()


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
    if sys.platform == "win32":
        from potion_server.runtime import windows_loop

        return windows_loop.new_event_loop
    with suppress(ImportError):
        import uvloop

        return uvloop.new_event_loop
    return None
