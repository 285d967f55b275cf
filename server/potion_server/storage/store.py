"""Reads and grouped commits, off the event loop."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError

from potion_server.refusal import Refusal
from potion_server.storage.database import Database

T = TypeVar("T")
Work = Callable[[Connection], T]

_log = logging.getLogger(__name__)
_TROUBLES = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "disk_read_only",
    sqlite3.SQLITE_CANTOPEN: "disk_read_only",
}


class DiskTrouble(Refusal):
    """Nothing was stored. The same write may work once the disk is mended."""

    def __init__(self, error: BaseException | None) -> None:
        super().__init__(_TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "disk_error"), 503)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.trouble: str | None = None  # why the latest commit failed, if it did
        self._writer = ThreadPoolExecutor(1, "store-write")
        self._readers = ThreadPoolExecutor(3, "store-read")
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def read(self, work: Work[T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._transact, work)

    async def write(self, work: Work[T]) -> T:
        """Returns once the work is on the disk. What arrives during one commit shares the next."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_all_waiting())
        return await done

    async def scrub(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writer, self.database.scrub)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()

    async def _commit_all_waiting(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            works = [work for work, _ in group]
            outcomes = await asyncio.get_running_loop().run_in_executor(self._writer, self._commit, works)
            for (_, done), outcome in zip(group, outcomes, strict=True):
                settle(done, outcome)
        self._committing = None

    def _commit(self, works: list[Work[Any]]) -> list[Any]:
        """Each work's result, or its exception."""
        try:
            results = self._transact(lambda connection: [work(connection) for work in works])
        except DiskTrouble as trouble:
            if self.trouble != trouble.code:
                _log.error("%s (%s)", trouble, trouble.__cause__)
            self.trouble = trouble.code
            return [trouble] * len(works)
        except Exception as error:
            # One table's bad write must not fail the others in its group.
            return [error] if len(works) == 1 else [self._commit([work])[0] for work in works]
        self.trouble = None
        return results

    def _transact(self, work: Work[T]) -> T:
        try:
            with self.database.engine.begin() as connection:
                return work(connection)
        except IntegrityError:
            raise
        except DBAPIError as error:
            # A connection that was opened read-only stays so after the disk is mended.
            self.database.engine.dispose()
            raise DiskTrouble(error.orig) from error.orig


def settle(future: asyncio.Future[Any], outcome: object) -> None:
    """Gives a future its result or its exception, unless its waiter has gone."""
    if future.done():
        return
    if isinstance(outcome, Exception):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
