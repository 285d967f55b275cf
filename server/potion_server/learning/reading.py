"""Reads the database in another process, for work on a class's history that takes seconds."""

from contextlib import closing
from typing import TypeVar

from sqlalchemy.exc import OperationalError

from potion_server.runtime.worker import in_worker
from potion_server.storage.location import Location, ReadOnlyDatabase
from potion_server.storage.store import DiskTrouble, Store, Work

T = TypeVar("T")


async def read_in_worker(store: Store, work: Work[T]) -> T:
    """Like `Store.read`, but the work and its result must be picklable."""
    return await in_worker(_read, store.database.location, work)


def _read(location: Location, work: Work[T]) -> T:
    try:
        with closing(ReadOnlyDatabase(location)) as database, database.reading.begin() as connection:
            return work(connection)
    except OperationalError as error:
        raise DiskTrouble(error.orig) from None
