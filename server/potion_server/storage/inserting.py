"""The inserts of every commit, as ready SQL. SQLAlchemy is slower to bind a row than SQLite to store it."""

from collections.abc import Sequence

from sqlalchemy import Connection, Table

Row = tuple[object, ...]


class Insert:
    """A row has a value for each column, in the table's order, but for an id that the database gives.

    With `replacing`, it takes the place of any row with its key. With `of_a_player`, it begins with a room
    and a player, and is dropped if there is no such player.
    """

    def __init__(self, table: Table, replacing: bool = False, of_a_player: bool = False) -> None:
        columns = [each for each in table.c if each is not table.autoincrement_column]
        names = [f'"{each.name}"' for each in columns]
        sql = f"INSERT INTO {table.name} ({', '.join(names)}) "
        if of_a_player:
            sql += f"SELECT room_id, id{', ?' * (len(names) - 2)} FROM players WHERE room_id = ? AND id = ?"
        else:
            sql += f"VALUES ({', '.join('?' * len(names))})"
        if replacing:
            key = [f'"{each.name}"' for each in table.primary_key]
            changes = (f"{name} = excluded.{name}" for name in names if name not in key)
            sql += f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {', '.join(changes)}"
        self._sql = {"sqlite": sql, "postgresql": sql.replace("?", "%s")}
        self._of_a_player = of_a_player

    def run(self, connection: Connection, rows: Sequence[Row]) -> None:
        if rows:
            bound = [row[2:] + row[:2] for row in rows] if self._of_a_player else rows
            connection.exec_driver_sql(self._sql[connection.dialect.name], bound)
