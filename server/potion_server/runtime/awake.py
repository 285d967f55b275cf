"""Keeps the laptop and its screen awake while children are connected. The screen may be the projector's."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from potion_server.runtime.clock import Clock, sleep

LOOK_EVERY_MS = 5000
# A laptop that nobody has touched all lesson would else sleep at once when the Wi-Fi drops for a moment.
LINGER_MS = 120_000

_log = logging.getLogger(__name__)


async def stay_awake(clock: Clock, tablets: Callable[[], int]) -> None:
    """Until it is cancelled."""
    hold = ExitStack()
    held_until_ms: int | None = None
    # The system may be slow to answer, and wakepy must be released by the thread that took it.
    thread = ThreadPoolExecutor(1, "awake")
    try:
        while True:
            if tablets():
                if held_until_ms is None:
                    thread.submit(_take, hold)
                held_until_ms = clock.now_ms() + LINGER_MS
            elif held_until_ms is not None and clock.now_ms() >= held_until_ms:
                thread.submit(hold.close)
                held_until_ms = None
            await sleep(clock, LOOK_EVERY_MS)
    finally:
        await asyncio.wrap_future(thread.submit(hold.close))
        thread.shutdown()


def _take(hold: ExitStack) -> None:
    from wakepy import keep  # slow to import

    mode = hold.enter_context(keep.presenting(on_fail="pass"))
    if mode.active:
        _log.info("Keeping this computer awake, by %s", mode.active_method)
        hold.callback(_log.info, "This computer may sleep again")
    else:
        _log.info("This computer offers no way to keep it awake")
