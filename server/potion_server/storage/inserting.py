"""The inserts of every commit, as ready SQL. SQLAlchemy is slower to bind a row than SQLite to store it."""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Connection, Table

Row = tuple[object, ...]

ROWS_AT_ONCE = 100  # an old SQLite takes 999 values


class Insert:
    """A row has a value for each column, in the table's order, but for an id that the database gives.

    With `replacing`, it takes the place of any row with its key. With `of_a_player`, it begins with a room
    and a player, and is dropped if there is no such player.
    """

    def __init__(self, table: Table, replacing: bool = False, of_a_player: bool = False) -> None:
        names = [f'"{each.name}"' for each in table.c if each is not table.autoincrement_column]
        key = [f'"{each.name}"' for each in table.primary_key]
        self._head = f"INSERT INTO {table.name} ({', '.join(names)}) "
        self._tail = ""
        if of_a_player:
            self._head += "SELECT * FROM ("
            self._tail += (
                ") AS given WHERE EXISTS (SELECT 1 FROM players WHERE room_id = column1 AND id = column2)"
            )
        if replacing:
            changes = (f"{name} = excluded.{name}" for name in names if name not in key)
            self._tail += f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {', '.join(changes)}"
        self._key_length = len(key) if replacing else 0

    def run(self, connection: Connection, rows: Sequence[Row]) -> None:
        """Many rows to a statement. For each statement this thread waits its turn behind a busy loop."""
        if self._key_length:
            # PostgreSQL will not replace a row twice in one statement.
            rows = list({row[: self._key_length]: row for row in rows}.values())
        mark = "?" if connection.dialect.name == "sqlite" else "%s"
        for first in range(0, len(rows), ROWS_AT_ONCE):
            some = rows[first : first + ROWS_AT_ONCE]
            values = ", ".join([f"({', '.join([mark] * len(some[0]))})"] * len(some))
            connection.exec_driver_sql(f"{self._head}VALUES {values}{self._tail}", tuple(chain(*some)))
