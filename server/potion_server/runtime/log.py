"""The log. Other threads write it, since a click in a Windows console blocks whoever writes there next."""

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path
from queue import SimpleQueue

# There is this much in each of two files: the present one, and the one before.
FILE_BYTES = 500_000
_FORMAT = logging.Formatter("%(asctime)s %(levelname)s %(message)s")


class _File(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk or a missing folder is reported where it matters, as the database's trouble."""


def file_beside(database: Path) -> Path:
    return database.with_name(f"{database.stem}.log")


@contextmanager
def writing(file: Path | None) -> Iterator[None]:
    """Warnings go to standard error. `file` gets them too, and also each start and stop."""
    console = logging.StreamHandler(sys.stderr)
    console.setLevel(logging.WARNING)
    logging.getLogger("potion_server").setLevel(logging.INFO)
    with ExitStack() as closing:
        closing.enter_context(_through_a_queue(console))
        if file:
            rotating = _File(file, maxBytes=FILE_BYTES, backupCount=1, encoding="utf-8", delay=True)
            closing.enter_context(_through_a_queue(rotating))
        yield


def read(file: Path) -> bytes:
    """Oldest first."""
    return b"".join(part.read_bytes() for part in (Path(f"{file}.1"), file) if part.is_file())


@contextmanager
def _through_a_queue(target: logging.Handler) -> Iterator[None]:
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    handler, listener = QueueHandler(queue), QueueListener(queue, target)
    handler.setLevel(target.level)
    target.setFormatter(_FORMAT)
    listener.start()
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        listener.stop()
        target.close()
