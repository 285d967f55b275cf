"""Takes what is left of deleted rows out of the database's files, without holding up a commit."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import cast

from sqlalchemy import Connection, text
from sqlalchemy.exc import OperationalError

from potion_server.storage.database import Database, old_copies
from potion_server.storage.lease import LEASE_MS
from potion_server.storage.nodes import any_room_in_use
from potion_server.storage.rewriting import Step, giving_up, rewriting
from potion_server.storage.store import Store

# The server's own reads end within this. They are in other threads, so it runs on real time.
TRIES, BETWEEN_TRIES_S = 25, 0.02
# While a reader keeps the log from being emptied, it may grow by this much: some commit will have to copy it.
MOST_PAGES_IN_LOG = 1000
# PostgreSQL locks a table while it rewrites it, so one larger than this waits until no class is in use.
QUICKLY_REWRITTEN_BYTES = 2_000_000
LOCK_WITHIN_MS = 20

# Legacy renaming leaves other tables' references as they are. No statement may wait for a reader.
_PRAGMAS = {"foreign_keys": ("OFF", "ON"), "legacy_alter_table": ("ON", "OFF"), "busy_timeout": (0, 5000)}
_LOCK_NOT_AVAILABLE = "55P03"
_ANY_OLDER_READER = text(
    "SELECT 1 FROM (SELECT backend_xmin FROM pg_stat_activity"
    " WHERE datname IS NULL OR datname = current_database()"
    " UNION ALL SELECT xmin FROM pg_replication_slots) AS readers (oldest)"
    " WHERE age(oldest) > age(CAST(CAST(:since AS xid8) AS xid))"
)


class HeldUp(Exception):
    """Something else is using the database, such as a backup. The same work can be tried later."""


class SqliteScrubber:
    def __init__(self, store: Store, database: Database) -> None:
        self._store = store
        self._database = database

    async def make_room(self) -> None:
        """To be awaited before each slice of long work."""
        await _persist(partial(self._store.beside_commits, self._is_log_short))

    async def rewrite(self, table: str) -> None:
        try:
            await self._take_steps(rewriting(table))
        except sqlite3.Error:
            with suppress(sqlite3.Error, HeldUp):
                await self._take_steps(giving_up(table))
            raise

    async def remove_the_rest(self) -> None:
        """The log's old pages, and the copies that upgrades and restores have kept."""

        async def is_log_empty() -> bool:
            await self.make_room()
            return await self._store.between_commits(self._empty_log)

        for copy in old_copies(self._database.path):
            await self._store.beside_commits(partial(copy.unlink, missing_ok=True))
        await _persist(is_log_empty)

    async def _take_steps(self, step: Step | None) -> None:
        while step:
            await self.make_room()
            step = await self._store.between_commits(partial(self._take, step))

    def _take(self, step: Step) -> Step | None:
        with self._connection() as connection, connection:
            connection.execute("BEGIN")
            return step(connection)

    def _is_log_short(self) -> bool:
        with self._connection() as connection:
            busy, pages, copied = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        return not busy and pages - copied < MOST_PAGES_IN_LOG

    def _empty_log(self) -> bool:
        with self._connection() as connection:
            busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with closing(self._database.engine.raw_connection()) as pooled:
            connection = cast(sqlite3.Connection, pooled.driver_connection)
            try:
                for name, (meanwhile, _) in _PRAGMAS.items():
                    connection.execute(f"PRAGMA {name}={meanwhile}")
                yield connection
            finally:
                for name, (_, usual) in _PRAGMAS.items():
                    connection.execute(f"PRAGMA {name}={usual}")


class PostgresScrubber:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def make_room(self) -> None:
        pass

    async def rewrite(self, table: str) -> None:
        """A plain VACUUM frees a dead row's space, but leaves its bytes in the file."""
        since = await self._store.read(_next_transaction)
        await _persist(partial(self._store.read, partial(_vacuum_fully, table=table, since=since)))

    async def remove_the_rest(self) -> None:
        """PostgreSQL's log is its administrator's."""


def scrubber_of(store: Store) -> SqliteScrubber | PostgresScrubber:
    database = store.database
    return SqliteScrubber(store, database) if isinstance(database, Database) else PostgresScrubber(store)


async def _persist(succeeds: Callable[[], Awaitable[bool]]) -> None:
    for _ in range(TRIES):
        if await succeeds():
            return
        await asyncio.sleep(BETWEEN_TRIES_S)
    raise HeldUp


def _next_transaction(connection: Connection) -> str:
    return str(connection.scalar(text("SELECT CAST(pg_snapshot_xmax(pg_current_snapshot()) AS text)")))


def _vacuum_fully(connection: Connection, table: str, since: str) -> bool:
    size = connection.scalar(text("SELECT pg_total_relation_size(:table)"), {"table": table})
    if size > QUICKLY_REWRITTEN_BYTES and any_room_in_use(connection, LEASE_MS):
        raise HeldUp
    # A row that some snapshot can still see would be copied into the new file.
    if connection.execute(_ANY_OLDER_READER, {"since": since}).first():
        return False
    connection.exec_driver_sql(f"SET lock_timeout = {LOCK_WITHIN_MS}")
    try:
        connection.exec_driver_sql(f"VACUUM FULL {table}")
    except OperationalError as error:
        if getattr(error.orig, "sqlstate", None) != _LOCK_NOT_AVAILABLE:
            raise
        return False
    finally:
        if not connection.invalidated:
            connection.exec_driver_sql("RESET lock_timeout")
    return True
