"""What the server remembers about itself from one start to the next."""

from sqlalchemy import Connection, delete, insert, select

from potion_server.storage.schema import preferences


def load_preferences(connection: Connection) -> dict[str, str]:
    return {row.name: row.value for row in connection.execute(select(preferences))}


def save_preference(connection: Connection, name: str, value: str) -> None:
    connection.execute(delete(preferences).where(preferences.c.name == name))
    connection.execute(insert(preferences).values(name=name, value=value))
