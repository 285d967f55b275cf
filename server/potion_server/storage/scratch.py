"""A private folder for a backup or a class file on its way in or out."""

import shutil
import tempfile
from pathlib import Path

from potion_server.storage.location import Location
from potion_server.words.refusal import Refusal


def new_scratch(database: Location) -> Path:
    """Beside a SQLite file, so that children's names stay in the data folder. The caller removes it."""
    try:
        if isinstance(database, Path):
            (beside := _folder(database)).mkdir(mode=0o700, exist_ok=True)
            return Path(tempfile.mkdtemp(dir=beside))
        return Path(tempfile.mkdtemp(prefix="potion-rush-"))
    except OSError as error:
        raise no_room_to_work(error) from None


def remove_scratch(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def clear_scratch(database: Path) -> None:
    """What a crash has left. It is for a server that is starting."""
    remove_scratch(_folder(database))


def no_room_to_work(error: BaseException) -> Refusal:
    return Refusal(
        "no_room_to_work", 507, cause=getattr(error, "strerror", None) or getattr(error, "orig", error)
    )


def _folder(database: Path) -> Path:
    return Path(f"{database}.scratch")
