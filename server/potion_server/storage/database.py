"""The SQLite file: checking, upgrading and copying it."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from potion_server.storage.migrating import known_formats, upgrade
from potion_server.words.refusal import Refusal

FILE_NAME = "potion-rush.sqlite3"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """An open database, which no other server can open meanwhile."""

    shared = False

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path.parent)
        self._lock = FileLock(f"{path}.lock", thread_local=False)
        self.engine = self.reading = _connect(path)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(timeout=0)
            self._bring_up_to_date()
        except BaseException as error:
            self.close()
            if isinstance(error, Timeout):
                raise Refusal("already_running", path=path.parent) from None
            if isinstance(error, OSError | sqlite3.Error | DBAPIError):
                raise Refusal(
                    "cannot_open_database", path=path, cause=getattr(error, "orig", error)
                ) from None
            raise

    def close(self) -> None:
        self.engine.dispose()
        self._lock.release()

    def reconnect(self) -> None:
        self.engine.dispose()

    def scrub(self) -> None:
        """Removes what is left of deleted rows: the log's old pages, and copies taken before upgrades."""
        with closing(self.engine.raw_connection()) as connection:
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for stored_format in known_formats():
            self._copy_of(stored_format).unlink(missing_ok=True)

    def _copy_of(self, stored_format: str) -> Path:
        return self.path.with_name(f"{self.path.stem}.format-{stored_format}{self.path.suffix}")

    def _bring_up_to_date(self) -> None:
        found = checked_format(self.path)
        if found == known_formats()[-1]:
            return
        if found:
            copy_database(self.path, self._copy_of(found))
        with self.engine.begin() as connection:
            upgrade(connection)


def copy_database(source: Path, target: Path) -> None:
    """A whole and consistent copy, even while a server writes. `target` appears only once it is complete."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        with closing(_read_only(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up(source: Path, target: Path) -> None:
    if target.exists():
        raise Refusal("backup_exists", path=target)
    try:
        if checked_format(source) is None:
            raise Refusal("no_database", path=source)
        copy_database(source, target)
    except (OSError, sqlite3.Error) as error:
        raise Refusal("backup_failed", path=target, cause=error) from None


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)


def checked_format(path: Path) -> str | None:
    """The file's format, or None if it holds nothing yet. It is opened read-only, so it stays as it was."""
    if not path.exists():
        return None
    try:
        with closing(_read_only(path)) as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Refusal("database_damaged", path=path)
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not tables:
                return None
            if not {"alembic_version", "rooms"} <= tables:
                raise Refusal("not_our_database", path=path)
            (found,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
            raise Refusal("database_damaged", path=path) from None
        raise
    if found not in known_formats():
        raise Refusal("database_too_new", path=path)
    return str(found)


def _connect(path: Path) -> Engine:
    # With parameters hidden, no error or log line can hold a child's name.
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {pragma}")

    # Left to itself, sqlite3 begins no transaction for a read or for a change of schema.
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    return engine
