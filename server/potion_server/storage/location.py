"""Which database the flags mean."""

from pathlib import Path

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from potion_server.storage import database, postgres
from potion_server.storage.database import FILE_NAME, Database
from potion_server.storage.postgres import PostgresDatabase
from potion_server.words.refusal import Refusal

Location = Path | URL


class ReadOnlyDatabase:
    """A server's database, as one of its workers reads it."""

    def __init__(self, location: Location) -> None:
        self.location = location
        self.shared = isinstance(location, URL)
        self.engine = self.reading = (
            postgres.connect_to_read(location)
            if isinstance(location, URL)
            else database.connect_to_read(location)
        )
        self.name = str(self.engine.url)

    def close(self) -> None:
        self.reconnect()

    def reconnect(self) -> None:
        self.engine.dispose()


def locate(data: Path | None, url: str | None) -> Location:
    if not url:
        return (data or platformdirs.user_data_path("potion-rush", appauthor=False)).absolute() / FILE_NAME
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise Refusal("bad_database_url") from None
    if parsed.get_backend_name() in ("postgresql", "postgres"):
        return parsed.set(drivername="postgresql")
    if parsed.get_backend_name() != "sqlite" or parsed.database in (None, "", ":memory:"):
        raise Refusal("bad_database_url")
    return Path(str(parsed.database)).absolute()


def open_database(location: Location) -> Database | PostgresDatabase:
    return Database(location) if isinstance(location, Path) else PostgresDatabase(location)
