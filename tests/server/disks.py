"""Disks that will not be written to, and what lies on them."""

import sqlite3
from contextlib import contextmanager

from sqlalchemy import event

NO_ROOM_TO_GROW, NO_ROOM_AT_ALL = "max_page_count=1", "query_only=ON"


@contextmanager
def spoilt(server, pragma):
    engine = server.services.store.database.engine

    def spoil(connection, *_):
        connection.execute(f"PRAGMA {pragma}")

    event.listen(engine, "checkout", spoil)
    try:
        yield
    finally:
        event.remove(engine, "checkout", spoil)
        server.services.store.database.reconnect()


@contextmanager
def full_for(server, table):
    """A disk with room for some writes, but not for this table's."""
    engine = server.services.store.database.engine

    def refuse(_cursor, statement, *_):
        if statement.startswith(f"INSERT INTO {table} "):
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error

    for name in ("do_execute", "do_executemany"):
        event.listen(engine, name, refuse)
    try:
        yield
    finally:
        for name in ("do_execute", "do_executemany"):
            event.remove(engine, name, refuse)


def files_holding(folder, text):
    return [path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]
