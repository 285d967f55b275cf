"""Moves a SQLite table to new pages, a few rows at a time, while it is in use.

SQLite overwrites a deleted row, but not the copies that it left behind when it moved the row between pages.
Those go only when their page is freed. VACUUM would free them all, and stop every class while it ran. So a
twin of the table is filled, and kept in step by triggers; it takes the table's place; and the old one is
emptied and dropped.
"""

import sqlite3
from collections.abc import Callable
from functools import partial

from potion_server.storage.schema import metadata

# The tables that hold names. A class's row can hold two decks.
ROWS_AT_ONCE = {"players": 500, "rooms": 100}
_CHANGES = ("INSERT", "UPDATE", "DELETE")

# One short transaction, with foreign keys off. It returns the step that follows, if any.
Step = Callable[[sqlite3.Connection], "Step | None"]


def rewriting(table: str) -> Step:
    return partial(_drop_twin, table=table, then=partial(_make_twin, table=table))


def giving_up(table: str) -> Step:
    """Frees the space that a rewrite took before it failed."""
    return partial(_drop_twin, table=table, then=None)


def dropping_twins() -> list[str]:
    """Statements that undo a rewrite which was under way, for a file that no server is using."""
    return [
        statement
        for table in ROWS_AT_ONCE
        for statement in (*_dropping_triggers(table), f"DROP TABLE IF EXISTS {table}_twin")
    ]


def _make_twin(connection: sqlite3.Connection, table: str) -> Step:
    (made_by,) = connection.execute("SELECT sql FROM sqlite_master WHERE name = ?", [table]).fetchone()
    connection.execute(f"CREATE TABLE {table}_twin ({made_by.partition('(')[2]}")
    same_key = " AND ".join(f"{key.name} = OLD.{key.name}" for key in metadata.tables[table].primary_key)
    remove = f"DELETE FROM {table}_twin WHERE {same_key};"
    add = f"INSERT INTO {table}_twin SELECT * FROM {table} WHERE rowid = NEW.rowid;"
    for change, follow in zip(_CHANGES, (add, remove + add, remove), strict=True):
        connection.execute(f"CREATE TRIGGER {table}_{change} AFTER {change} ON {table} BEGIN {follow} END")
    # Later rows come by the triggers.
    (until,) = connection.execute(f"SELECT coalesce(max(rowid), 0) FROM {table}").fetchone()
    return partial(_fill_twin, table=table, after=0, until=until)


def _fill_twin(connection: sqlite3.Connection, table: str, after: int, until: int) -> Step:
    between = f"FROM {table} WHERE rowid > ? AND rowid <= ?"
    next_rows = f"SELECT rowid AS n {between} ORDER BY rowid LIMIT {ROWS_AT_ONCE[table]}"
    (last,) = connection.execute(f"SELECT max(n) FROM ({next_rows})", [after, until]).fetchone()
    if last is None:
        return _swap(connection, table)
    connection.execute(f"INSERT OR IGNORE INTO {table}_twin SELECT * {between}", [after, last])
    return partial(_fill_twin, table=table, after=last, until=until)


def _swap(connection: sqlite3.Connection, table: str) -> Step:
    for statement in _dropping_triggers(table):
        connection.execute(statement)
    for old, new in ((table, f"{table}_old"), (f"{table}_twin", table), (f"{table}_old", f"{table}_twin")):
        connection.execute(f"ALTER TABLE {old} RENAME TO {new}")
    return giving_up(table)


def _drop_twin(connection: sqlite3.Connection, table: str, then: Step | None) -> Step | None:
    for statement in _dropping_triggers(table):
        connection.execute(statement)
    twin = f"{table}_twin"
    if connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [twin]).fetchall():
        some = f"SELECT rowid FROM {twin} ORDER BY rowid LIMIT {ROWS_AT_ONCE[table]}"
        if connection.execute(f"DELETE FROM {twin} WHERE rowid IN ({some})").rowcount == ROWS_AT_ONCE[table]:
            return partial(_drop_twin, table=table, then=then)
        connection.execute(f"DROP TABLE {twin}")
    return then


def _dropping_triggers(table: str) -> list[str]:
    return [f"DROP TRIGGER IF EXISTS {table}_{change}" for change in _CHANGES]
