"""Sums up a room's lessons once they are over, so that the teacher does not wait for it later."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context
from weakref import WeakKeyDictionary

from potion_server.learning.summing import lessons_due, sum_lessons
from potion_server.room.roster import Roster
from potion_server.storage.store import Store
from potion_server.words.refusal import Refusal

_log = logging.getLogger(__name__)
# A school's classes all begin a lesson at nine. They take turns, or they would slow down play together.
_turns: WeakKeyDictionary[Store, asyncio.Lock] = WeakKeyDictionary()


class Bookkeeper:
    def __init__(self, store: Store, roster: Callable[[], Roster]) -> None:
        self._store = store
        self._roster = roster
        self._lesson = 1  # those before it have been seen to
        self._task: asyncio.Task[None] | None = None

    def follow(self) -> None:
        """Call it when the room is loaded, and after each change to it."""
        if self._lesson < self._roster().lesson and (self._task is None or self._task.done()):
            # It outlasts the request that happened to start it.
            self._task = asyncio.create_task(self._run(), name="bookkeeper", context=Context())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        while self._lesson < (roster := self._roster()).lesson:
            self._lesson = roster.lesson
            try:
                async with _turns.setdefault(self._store, asyncio.Lock()):
                    due = await lessons_due(self._store, roster)
                    await sum_lessons(self._store, roster, roster.children, due)
            except Refusal:
                pass  # a report counts these lessons afresh, and the next lesson tries again
            except Exception:
                _log.exception("A class's lessons could not be summed up")
