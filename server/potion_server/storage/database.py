"""The SQLite file: checking, upgrading and copying it."""

import os
import sqlite3
import sys
from contextlib import closing, suppress
from glob import escape
from pathlib import Path, PurePath
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import ConnectionPoolEntry

from potion_server.storage.migrating import known_formats, upgrade
from potion_server.storage.rewriting import dropping_twins
from potion_server.words.refusal import Refusal

FILE_NAME = "potion-rush.sqlite3"
# Opening the file takes a little space. This much is kept back, for a start on a disk that has filled up.
RESERVE_BYTES = 262_144
_OLD_COPIES = ("format-[0-9]*", "replaced-[0-9]*", "restoring")
_STEPS_BETWEEN_SYNCS = 100_000  # a few megabytes of rows
# Without `fullfsync`, macOS leaves a commit in the drive's cache.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """An open database, which no other server can open meanwhile."""

    shared = False

    def __init__(self, path: Path) -> None:
        if is_on_a_share(path) or is_on_a_share(path.resolve()):
            raise Refusal("network_share", path=path.parent)
        self.path = self.location = path
        self.name = str(path.parent)
        self._lock = lock_of(path)
        self.engine = self.reading = _connect(path)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(timeout=0)
            self._open()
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
        self.reconnect()
        self._lock.release()

    def reconnect(self) -> None:
        # The new pool comes first, or another thread could give a connection back to the old one unseen.
        old = self.engine.pool
        self.engine.dispose(close=False)
        old.dispose()

    def _open(self) -> None:
        reserve = Path(f"{self.path}.reserve")
        reserve.unlink(missing_ok=True)
        found = checked_format(self.path)
        if found is None:
            self.path.touch(mode=0o600)  # SQLite gives its log the same mode
        elif found != known_formats()[-1]:
            copy_database(self.path, old_copy(self.path, f"format-{found}"))
        if found != known_formats()[-1]:
            upgrade_file(self.path)
        with self.engine.connect() as connection:
            connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").close()
        with suppress(OSError):
            reserve.write_bytes(os.urandom(RESERVE_BYTES))  # a disk that compresses would keep no zeros


def is_on_a_share(path: PurePath) -> bool:
    """On Windows, where a mapped drive resolves to its share. SQLite's log does not work on one."""
    return path.drive.startswith("\\\\") and not path.drive.endswith(":")


def lock_of(path: Path) -> BaseFileLock:
    return FileLock(f"{path}.lock", thread_local=False)


def old_copy(path: Path, label: str) -> Path:
    """The place for a copy that the program takes by itself."""
    return path.with_name(f"{path.stem}.{label}{path.suffix}")


def old_copies(path: Path) -> list[Path]:
    """All of those, with their logs and with any that were left half made."""
    patterns = (f"{escape(path.stem)}.{label}{escape(path.suffix)}*" for label in _OLD_COPIES)
    return [copy for pattern in patterns for copy in path.parent.glob(pattern)]


def upgrade_file(path: Path) -> None:
    engine = _connect(path)
    try:
        with engine.begin() as connection:
            for statement in dropping_twins():
                connection.exec_driver_sql(statement)
            upgrade(connection)
    finally:
        engine.dispose()


def copy_database(source: Path, target: Path) -> None:
    """A whole and consistent copy, even while a server writes. `target` appears only once it is complete.

    Rows are copied and not pages, so it holds nothing that was deleted. Only its owner can read it.
    """
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600, exist_ok=False)
        with partial.open("r+b") as written:
            with closing(_read_only(source)) as original:
                # Synced all at once, a large copy would keep the disk from the server's commits.
                original.set_progress_handler(lambda: os.fsync(written.fileno()), _STEPS_BETWEEN_SYNCS)
                original.execute("VACUUM INTO ?", [str(partial)])
            with closing(sqlite3.connect(partial)) as copy:
                copy.executescript(";".join(["PRAGMA secure_delete=ON", *dropping_twins()]))
            _flush_to_the_drive(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _flush_to_the_drive(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def connect_to_read(path: Path) -> Engine:
    return create_engine(
        URL.create("sqlite", database=str(path)), creator=lambda: _read_only(path), hide_parameters=True
    )


def _read_only(path: Path) -> sqlite3.Connection:
    uri = path.as_uri()
    if is_on_a_share(path):  # a backup may be, and SQLite takes no host in a URI
        uri = uri.replace("file://", "file:////", 1)
    return sqlite3.connect(f"{uri}?mode=ro", uri=True, check_same_thread=False)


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
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "do_connect")
    def note_pool(_dialect: Any, entry: ConnectionPoolEntry, *_: Any) -> None:
        entry.info["pool"] = engine.pool

    # `dispose` passes over a connection that is in use, which would then hold the file open.
    @event.listens_for(engine, "checkin")
    def close_if_left_behind(_: Any, entry: ConnectionPoolEntry) -> None:
        if entry.info.get("pool") is not engine.pool:
            entry.close()

    # Left to itself, sqlite3 begins no transaction for a read or for a change of schema.
    # A listener for "begin" would do the same, and take as long as the rest of a small commit.
    def begin(dbapi_connection: Any) -> None:
        dbapi_connection.execute("BEGIN")

    engine.dialect.do_begin = begin  # type: ignore[method-assign]
    return engine
