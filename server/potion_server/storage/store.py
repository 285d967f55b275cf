"""Reads and grouped commits, off the event loop."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError

from potion_server.runtime import metrics
from potion_server.storage.database import Database
from potion_server.storage.location import ReadOnlyDatabase
from potion_server.storage.postgres import PostgresDatabase
from potion_server.words.refusal import Refusal

T = TypeVar("T")
Work = Callable[[Connection], T]

# A commit costs far more than a row. While many tables write, the next commit waits this long to gather more.
GATHERING_S = 0.006

_log = logging.getLogger(__name__)
_TROUBLES = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "disk_read_only",
    sqlite3.SQLITE_CANTOPEN: "disk_read_only",
}


class DiskTrouble(Refusal):
    """The database failed, through no fault of the work. The same work may succeed once it is mended."""

    def __init__(self, error: BaseException | None) -> None:
        if isinstance(error, sqlite3.Error):
            super().__init__(_TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "disk_error"), 503)
        else:
            super().__init__("database_away", 503)

    def __reduce__(self) -> tuple[Any, ...]:
        """It may be raised in a worker."""
        return DiskTrouble, (None,), vars(self)


class _Write(NamedTuple):
    work: Callable[..., Any]
    item: object  # None, unless `work` takes a list of items
    done: asyncio.Future[Any]


class Store:
    def __init__(self, database: Database | PostgresDatabase | ReadOnlyDatabase) -> None:
        self.database = database
        self.trouble: str | None = None  # why the latest commit failed, if it did
        self.is_busy: Callable[[], bool] = lambda: False
        # Held while a class's history is counted. Each further thread at that would slow every commit.
        self.long_read = asyncio.Lock()
        self._writer = ThreadPoolExecutor(1, "store-write")
        self._express = ThreadPoolExecutor(1, "store-express")
        self._readers = ThreadPoolExecutor(3, "store-read")
        self._waiting: list[_Write] = []
        self._committing: asyncio.Task[None] | None = None

    async def read(self, work: Work[T]) -> T:
        return await _run(self._readers, self._transact, self.database.reading, work)

    async def write(self, work: Work[T]) -> T:
        """Returns once the work is on the disk. What arrives during one commit shares the next."""
        result: T = await self._queue(work, None)
        return result

    async def write_with_others(self, save_all: Callable[[Connection, list[T]], None], item: T) -> None:
        """Like `write`, but one call of `save_all` gets all of a commit's items, to insert together."""
        await self._queue(save_all, item)

    async def write_at_once(self, work: Work[T]) -> T:
        """In a commit of its own, which does not queue behind the others."""
        return await _run(self._express, self._transact, self.database.engine, work)

    async def write_between_commits(self, work: Work[T]) -> T:
        """One slice of long work, in a commit of its own, so that no other write fails with it."""
        return await _run(self._writer, self._transact, self.database.engine, work)

    async def between_commits(self, function: Callable[[], T]) -> T:
        return await _run(self._writer, function)

    async def beside_commits(self, function: Callable[[], T]) -> T:
        return await _run(self._readers, function)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        for threads in (self._readers, self._express, self._writer):
            threads.shutdown(cancel_futures=True)

    def _queue(self, work: Callable[..., Any], item: object) -> asyncio.Future[Any]:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, item, done))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_all_waiting())
        return done

    async def _commit_all_waiting(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            with metrics.COMMIT_TIME.time():
                outcomes = await _run(self._writer, self._commit, group)
            for write, outcome in zip(group, outcomes, strict=True):
                settle(write.done, outcome)
            if self.is_busy():
                await asyncio.sleep(GATHERING_S)
        self._committing = None

    def _commit(self, group: list[_Write]) -> list[Any]:
        """Each write's result, or its exception."""
        try:
            results = self._transact(self.database.engine, lambda connection: _do_all(connection, group))
        except DiskTrouble as trouble:
            if self.trouble != trouble.code:
                _log.error("%s (%s)", trouble, type(trouble.__cause__).__name__)
            self.trouble = trouble.code
            return [trouble] * len(group)
        except Exception as error:
            # One table's bad write must not fail the others in its group.
            return [error] if len(group) == 1 else [self._commit([write])[0] for write in group]
        self.trouble = None
        return results

    def _transact(self, engine: Engine, work: Work[T]) -> T:
        try:
            with engine.begin() as connection:
                return work(connection)
        except (DataError, IntegrityError, ProgrammingError):
            raise
        except DBAPIError as error:
            trouble = DiskTrouble(error.orig)
            # A connection that was opened read-only stays so after the disk is mended. But on a full disk
            # there may be no room to open another.
            if trouble.code != "disk_full":
                self.database.reconnect()
            raise trouble from error.orig


def settle(future: asyncio.Future[Any], outcome: object) -> None:
    """Gives a future its result or its exception, unless its waiter has gone."""
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)


def _run(threads: Executor, function: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(threads, function, *arguments)


def _do_all(connection: Connection, group: list[_Write]) -> list[Any]:
    items = defaultdict(list)
    for write in group:
        if write.item is not None:
            items[write.work].append(write.item)
    for save_all, together in items.items():
        save_all(connection, together)
    return [write.work(connection) if write.item is None else None for write in group]
