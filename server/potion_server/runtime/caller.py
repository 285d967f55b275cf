"""Long work that changes nothing is given up when whoever asked for it has gone."""

import asyncio
from collections.abc import Callable, Coroutine
from contextvars import ContextVar
from typing import Any, TypeVar

from potion_server.words.refusal import Refusal

T = TypeVar("T")

# Set for each request. It returns once the caller has gone, and throws away any body that is still unread.
until_caller_leaves: ContextVar[Callable[[], Coroutine[Any, Any, None]]] = ContextVar("until_caller_leaves")


async def while_wanted(work: Coroutine[Any, Any, T]) -> T:
    until_gone = until_caller_leaves.get(None)
    if until_gone is None:
        return await work
    working, leaving = asyncio.create_task(work), asyncio.create_task(until_gone())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Refusal("worker_failed", 408)
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
