"""What the server remembers about itself from one start to the next."""

from sqlalchemy import Connection, select, text

from potion_server.storage.schema import preferences

# One statement, because nodes that start together save the same name. SQLite and PostgreSQL spell it alike.
_SAVE = text(
    "INSERT INTO preferences (name, value) VALUES (:name, :value) "
    "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
)


def load_preferences(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(preferences))}


def save_preference(connection: Connection, name: str, value: str) -> None:
    connection.execute(_SAVE, {"name": name, "value": value})
