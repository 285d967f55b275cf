"""One class as a file: a gzipped SQLite database that holds only that class.

So the migrations open a file from any earlier release, and gzip's checksum finds damage. These take seconds,
and are for a worker.
"""

import gzip
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Connection, Integer, Select, Table, null, select
from sqlalchemy.exc import DBAPIError

from potion_server.storage.database import checked_format, connect_to_read, upgrade_file
from potion_server.storage.location import Location, ReadOnlyDatabase
from potion_server.storage.moving import STORED_IDENTITY
from potion_server.storage.schema import desks, events, first_tries, players, rooms, rounds, summaries
from potion_server.words.refusal import Refusal

MAX_FILE_BYTES = 60 * 1024 * 1024
MAX_UNPACKED_BYTES = 400 * 1024 * 1024
GZIP_START, SQLITE_START = b"\x1f\x8b", b"SQLite format 3\0"
# Beside `rooms` and `players`. Verdicts are left out, since no tablet will ask for them again.
RESULTS = (rounds, events, desks, first_tries, summaries)

_CHUNK_BYTES = 1024 * 1024
_ROWS_AT_ONCE = 5000


def pack(location: Location, room_id: int, folder: Path) -> Path:
    plain, packed = folder / "class.sqlite3", folder / "class.gz"
    upgrade_file(plain)
    with _snapshot(location) as source, closing(sqlite3.connect(plain)) as target, target:
        for table in (rooms, players, *RESULTS):
            names = ", ".join(f'"{column.name}"' for column in table.columns)
            adding = f"INSERT INTO {table.name} ({names}) VALUES ({', '.join('?' * len(table.columns))})"
            for rows in source.execute(_rows_of(table, room_id)).partitions(_ROWS_AT_ONCE):
                target.executemany(adding, map(tuple, rows))
    with plain.open("rb") as read, gzip.GzipFile(packed, "wb", compresslevel=6) as written:
        shutil.copyfileobj(read, written)
    if plain.stat().st_size > MAX_UNPACKED_BYTES or packed.stat().st_size > MAX_FILE_BYTES:
        raise Refusal("class_too_large_for_a_file", 409)
    return packed


def unpack(packed: Path) -> Path:
    """A database of today's format, whose every value is of its column's type."""
    plain = packed.with_name("class.sqlite3")
    _inflate(packed, plain)
    try:
        checked_format(plain)
    except Refusal as refusal:
        causes = {"database_too_new": "class_file_too_new", "not_our_database": "not_a_class_file"}
        raise Refusal(causes.get(refusal.code, "class_file_damaged"), 422) from None
    with closing(sqlite3.connect(plain)) as connection:
        # A trigger or a view would run whatever it holds.
        odd = "SELECT 1 FROM sqlite_master WHERE type NOT IN ('table', 'index') OR sql LIKE 'CREATE VIRTUAL%'"
        if connection.execute(odd).fetchone():
            raise Refusal("not_a_class_file", 422)
    upgrade_file(plain)
    with closing(sqlite3.connect(plain)) as connection:
        if connection.execute("SELECT count(*) FROM rooms").fetchone() != (1,):
            raise Refusal("not_a_class_file", 422)
        for table in (rooms, players, *RESULTS):
            misfits = " OR ".join(map(_misfit, table.columns))
            if connection.execute(f"SELECT 1 FROM {table.name} t WHERE {misfits}").fetchone():
                raise Refusal("class_file_damaged", 422)
    return plain


@contextmanager
def reading(plain: Path) -> Iterator[Connection]:
    engine = connect_to_read(plain)
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError:
        raise Refusal("class_file_damaged", 422) from None
    finally:
        engine.dispose()


def start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(SQLITE_START))


@contextmanager
def _snapshot(location: Location) -> Iterator[Connection]:
    """The class may be playing meanwhile."""
    with closing(ReadOnlyDatabase(location)) as database, database.engine.connect() as connection:
        if database.shared:
            connection.execution_options(isolation_level="REPEATABLE READ")
        else:
            connection.exec_driver_sql("BEGIN")
        yield connection


def _rows_of(table: Table, room_id: int) -> Select[Any]:
    """Without what belongs to this server, or to its tablets."""
    if table is rooms:
        columns = (null() if each.name in ("address", "node") else each for each in rooms.columns)
        return select(*columns).where(rooms.c.id == room_id)
    if table is players:
        own: dict[str, Any] = {"token_digest": null(), "identity": STORED_IDENTITY}
        columns = (own.get(each.name, each) for each in players.columns)
        return select(*columns).where(players.c.room_id == room_id, players.c.room_id == rooms.c.id)
    return select(table).where(table.c.room_id == room_id)


def _inflate(packed: Path, plain: Path) -> None:
    if start_of(packed) == SQLITE_START:
        raise Refusal("backup_is_no_class_file", 422)
    if not start_of(packed).startswith(GZIP_START):
        raise Refusal("not_a_class_file", 422)
    try:
        with gzip.open(packed) as read, plain.open("wb") as written:
            while chunk := read.read(_CHUNK_BYTES):
                if written.tell() + len(chunk) > MAX_UNPACKED_BYTES:
                    raise too_large_a_class_file()
                written.write(chunk)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Refusal("class_file_damaged", 422) from None
    if start_of(plain) != SQLITE_START:
        raise Refusal("not_a_class_file", 422)


def too_large_a_class_file() -> Refusal:
    return Refusal("class_file_too_large", 413, limit=MAX_FILE_BYTES // 2**20)


def _misfit(column: Column[Any]) -> str:
    """SQLite holds anything in any column, and PostgreSQL does not."""
    name = f't."{column.name}"'
    if isinstance(column.type, Boolean):
        fits = f"{name} IN (0, 1)"
    elif isinstance(column.type, Integer):
        most = 2**53 if isinstance(column.type, BigInteger) else 2**30
        fits = f"typeof({name}) = 'integer' AND {name} BETWEEN -{most} AND {most}"
    else:
        fits = f"typeof({name}) = 'text' AND NOT instr(CAST({name} AS BLOB), x'00')"
    return f"NOT ({name} IS NULL OR {fits})" if column.nullable else f"({name} IS NULL OR NOT ({fits}))"
