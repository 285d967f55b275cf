"""The task that finishes erasures: first the names, out of every file, and then an erased class's results."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from sqlalchemy.exc import DBAPIError

from potion_server.runtime.clock import Clock, Timer
from potion_server.storage import erasing
from potion_server.storage.copies import Copies
from potion_server.storage.erasing import Erased, Mark
from potion_server.storage.scrubbing import HeldUp, scrubber_of
from potion_server.storage.store import DiskTrouble, Store

# Sooner than deploy/nginx.conf gives up on a node.
ANSWER_WITHIN_MS = 1500
TRY_AGAIN_AFTER_MS = 5000

_SETBACKS = (HeldUp, DiskTrouble, sqlite3.OperationalError, DBAPIError, OSError)
_log = logging.getLogger(__name__)


class Eraser:
    def __init__(self, store: Store, clock: Clock, copies: Copies | None) -> None:
        self._copies = copies
        self._store = store
        self._clock = clock
        self._scrubber = scrubber_of(store)
        self._deleting: set[Mark] = set()  # stored, but their rows may not be deleted yet
        self._rewritten: set[Mark] = set()
        self._has_news = False
        self._waiting: set[asyncio.Event] = set()
        self._task: asyncio.Task[None] | None = None
        self._retry: Timer | None = None
        self._closed = False

    async def erase(self, deletion: Callable[[], Awaitable[None]], erased: Erased) -> bool:
        """Runs `deletion`, which deletes the names. Returns whether the erasure is pending."""
        tables = ("players", "rooms") if erased.player is None else ("players",)
        mark = erasing.new_mark(*tables, erased=erased)
        self._deleting.add(mark)
        try:
            await self._store.write(partial(erasing.save_mark, mark=mark))
            await deletion()
            if self._store.database.shared:
                # Another node may have taken up the first mark too soon.
                await self._store.write(partial(erasing.save_mark, mark=erasing.new_mark(*tables)))
        finally:
            self._deleting.discard(mark)
            self._work()
        stopped = asyncio.Event()
        self._waiting.add(stopped)
        timer = self._clock.call_later(ANSWER_WITHIN_MS, stopped.set)
        try:
            await stopped.wait()
        finally:
            timer.cancel()
            self._waiting.discard(stopped)
        with suppress(DiskTrouble):
            return await self.is_pending()
        return True

    async def is_pending(self) -> bool:
        return any(await self._store.read(erasing.find_unfinished))

    async def resume(self) -> None:
        """Takes up what an earlier run, or another node, has left."""
        with suppress(DiskTrouble):
            if await self.is_pending():
                self._work()

    async def close(self) -> None:
        self._closed = True
        if self._retry:
            self._retry.cancel()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        self._tell_waiters()

    def _work(self) -> None:
        self._has_news = True
        if self._retry:
            self._retry.cancel()
        if not self._closed and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run(), name="eraser")

    async def _run(self) -> None:
        try:
            while await self._do_next() or self._has_news:
                pass
            if self._deleting:
                return  # that erasure starts the task again, and those who wait get one answer
        except Exception as error:
            if not isinstance(error, _SETBACKS):
                _log.exception("An erasure could not be finished, and will be tried again")
            self._retry = self._clock.call_later(TRY_AGAIN_AFTER_MS, self._work)
        self._tell_waiters()

    async def _do_next(self) -> bool:
        """Returns whether there was anything to do."""
        self._has_news, too_soon = False, set(self._deleting)
        stored, rooms = await self._store.read(erasing.find_unfinished)
        too_soon |= self._deleting
        may_delete = rooms and not too_soon
        if marks := [mark for mark in stored if mark not in too_soon]:
            try:
                await self._scrub(marks)
                return True
            except _SETBACKS:
                # Deleting results may free the space that was lacking.
                if not may_delete:
                    raise
        if may_delete:
            await self._delete_results(rooms[0])
        return bool(may_delete)

    async def _scrub(self, marks: list[Mark]) -> None:
        for table in sorted(
            {table for mark in marks if mark not in self._rewritten for table in mark.tables}
        ):
            await self._scrubber.rewrite(table)
        self._rewritten = set(marks)
        if self._copies:
            await self._copies.erase(await self._store.read(partial(erasing.really_erased, marks=marks)))
        await self._scrubber.remove_the_rest()
        await self._store.write_between_commits(partial(erasing.clear_marks, marks=marks))

    async def _delete_results(self, room_id: int) -> None:
        """Until they are gone, or a newer erasure has names to take out first."""
        some = partial(erasing.delete_some_results, room_id=room_id)
        while not self._has_news:
            await self._scrubber.make_room()
            if not await self._store.write_between_commits(some):
                return

    def _tell_waiters(self) -> None:
        for waiter in self._waiting:
            waiter.set()
