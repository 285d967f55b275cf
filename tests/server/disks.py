"""Disks that will not be written to, and what lies on them."""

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
        engine.dispose()


def files_holding(folder, text):
    return [path.name for path in folder.iterdir() if path.is_file() and text.encode() in path.read_bytes()]
