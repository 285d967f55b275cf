"""Backing up the SQLite file, and putting a backup in its place."""

import shutil
import sqlite3
from itertools import count
from pathlib import Path

from filelock import Timeout
from sqlalchemy.exc import DBAPIError

from potion_server.storage.database import checked_format, copy_database, lock_of, old_copy, upgrade_file
from potion_server.words.refusal import Refusal


def back_up(source: Path, target: Path) -> None:
    if target.exists():
        raise Refusal("backup_exists", path=target)
    try:
        if checked_format(source) is None:
            raise Refusal("no_database", path=source)
        copy_database(source, target)
    except (OSError, sqlite3.Error) as error:
        raise Refusal("backup_failed", path=target, cause=error) from None


def restore(backup: Path, live: Path) -> Path | None:
    """Returns where the database that was there is kept. If it fails, that one is still in its place."""
    ready = old_copy(live, "restoring")
    try:
        _check(backup)
        live.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with lock_of(live).acquire(timeout=0):
            try:
                _unlink_companions(ready)
                copy_database(backup, ready)
                upgrade_file(ready)
                return _put_in_place(ready, live)
            finally:
                ready.unlink(missing_ok=True)
                _unlink_companions(ready)
    except Timeout:
        raise Refusal("restore_while_running", path=live.parent) from None
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise Refusal("restore_failed", path=backup, cause=getattr(error, "orig", error)) from None


def _check(backup: Path) -> None:
    try:
        found = checked_format(backup)
    except Refusal as refusal:
        raise (
            Refusal("backup_damaged", path=backup) if refusal.code == "database_damaged" else refusal
        ) from None
    if found is None:
        raise Refusal("no_backup", path=backup)


def _put_in_place(ready: Path, live: Path) -> Path | None:
    """SQLite would lay the old log over the new database, so it goes with the old one."""
    if not live.exists():
        _unlink_companions(live)
        ready.replace(live)
        return None
    kept = next(path for n in count(1) if not (path := old_copy(live, f"replaced-{n}")).exists())
    log, kept_log = Path(f"{live}-wal"), Path(f"{kept}-wal")
    try:
        _unlink_companions(kept)
        if log.exists():
            shutil.copy(log, kept_log)
        live.replace(kept)
        _unlink_companions(live)
        ready.replace(live)
    except BaseException:
        if not live.exists():
            if kept_log.exists() and not log.exists():
                kept_log.replace(log)
            kept.replace(live)
        if not kept.exists():
            kept_log.unlink(missing_ok=True)
        raise
    return kept


def _unlink_companions(path: Path) -> None:
    for ending in ("-wal", "-shm", "-journal"):
        Path(f"{path}{ending}").unlink(missing_ok=True)
