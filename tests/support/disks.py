"""Disks that will not be written to, and what lies on them.

These patch the engine, since one of its listeners cannot be removed while another thread is calling it.
"""

import sqlite3
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

NO_ROOM_TO_GROW, NO_ROOM_AT_ALL = "max_page_count=1", "query_only=ON"


@contextmanager
def spoilt(server, pragma):
    """SQLite itself refuses to write."""
    database = server.services.store.database
    connect, mended = database.engine.raw_connection, False

    def spoil():
        connection = connect()
        if not mended:  # a thread that was already in here must not spoil a fresh connection
            connection.driver_connection.execute(f"PRAGMA {pragma}")
        return connection

    try:
        with patch.object(database.engine, "raw_connection", spoil):
            yield
    finally:
        mended = True
        database.reconnect()


@contextmanager
def full_for(server, table):
    """A disk with room for some writes, but not for this table's."""
    dialect = server.services.store.database.engine.dialect

    def refuse(execute, cursor, statement, *rest):
        if statement.startswith(f"INSERT INTO {table} "):
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error
        execute(cursor, statement, *rest)

    refusing = {name: partial(refuse, getattr(dialect, name)) for name in ("do_execute", "do_executemany")}
    with patch.multiple(dialect, **refusing):
        yield


def files_holding(folder, text):
    return [path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]
