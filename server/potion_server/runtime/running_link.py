"""How a second start finds the page of the server that is running.

The server leaves its sign-in link beside its database, and holds a lock for as long as the link works. The
system frees the lock of a server that was killed, so no old link is ever followed.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout


@contextmanager
def offering(database: Path, link: str) -> Iterator[None]:
    with ExitStack() as holding:
        with suppress(OSError):  # a full disk must not stop the lesson
            with open(_file(database), "w", encoding="utf-8", opener=_for_its_owner) as file:
                file.write(link)
            holding.enter_context(_lock(database))
        yield


def offered(database: Path) -> str | None:
    """None while no server is ready: one may be starting or stopping."""
    try:
        with _lock(database).acquire(timeout=0):
            return None
    except Timeout:
        return _file(database).read_text(encoding="utf-8")


def _file(database: Path) -> Path:
    return Path(f"{database}.link")


def _lock(database: Path) -> BaseFileLock:
    return FileLock(f"{_file(database)}.lock")


def _for_its_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
