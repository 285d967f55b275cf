"""The few copies of a SQLite database that the server keeps by itself, in a folder beside it."""

import asyncio
import logging
import os
import re
import shutil
import sqlite3
import sys
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import partial
from glob import escape
from pathlib import Path
from typing import Literal

from msgspec.structs import replace
from sqlalchemy import Connection, func, select

from potion_server.protocol.keeping import KeptCopy
from potion_server.runtime.clock import Clock, sleep
from potion_server.storage.database import copy_database
from potion_server.storage.erasing import Erased
from potion_server.storage.schema import players, rooms
from potion_server.storage.store import DiskTrouble, Store
from potion_server.words.refusal import Refusal

Why = Literal["daily", "replaced"]

FOLDER = "copies"
DAILY_KEPT = 5
# By age and not by number: of several restores in a row, it is the first that replaced the real work.
REPLACED_KEPT_MS = 7 * 24 * 60 * 60 * 1000
LOOK_EVERY_MS = 10 * 60 * 1000
# Play does not move a class's `active_at`, so a lesson may have gone on for this long after it.
LONGEST_LESSON_MS = 6 * 60 * 60 * 1000
# A copy must never take the space that a lesson needs.
LEFT_FREE_BYTES = 200_000_000
FREED_AT_ONCE_BYTES = 8_000_000

_WHEN = "%Y-%m-%d_%H-%M-%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d)_(daily|replaced)")
_log = logging.getLogger(__name__)


class Copies:
    def __init__(self, store: Store, live: Path, clock: Clock) -> None:
        # Held while a copy is made, changed or restored, or an erasure could miss one.
        self.lock = asyncio.Lock()
        self._store = store
        self.live = live
        self._folder = live.parent / FOLDER
        self._clock = clock

    def listed(self) -> list[KeptCopy]:
        """The latest first."""
        found = []
        for path in self._folder.glob("*"):
            if (name := _NAME.search(path.name)) and path == self._path(name[0]):
                with suppress(ValueError):
                    at = int(datetime.strptime(name[1], _WHEN).timestamp() * 1000)
                    found.append(KeptCopy(name[0], at, "daily" if name[2] == "daily" else "replaced"))
        return sorted(found, key=lambda copy: (copy.at, copy.id), reverse=True)

    def path_of(self, id: str) -> Path:
        if id not in (copy.id for copy in self.listed()):
            raise Refusal("no_such_copy", 404)
        return self._path(id)

    async def keep_daily(self) -> None:
        """One at each start and one each midnight, but only one a day, and none for days without a lesson."""
        looked_on = None
        while True:
            if looked_on != (today := _local(self._clock.unix_ms()).date()):
                try:
                    await self._make_if_due()
                    looked_on = today
                except (OSError, sqlite3.Error, DiskTrouble) as error:
                    _log.warning("Today's copy could not be made (%s)", type(error).__name__)
            await sleep(self._clock, LOOK_EVERY_MS)

    def make(self, why: Why) -> str:
        """For a thread, with the lock held. Returns the copy's id."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        others, at = self.listed(), self._clock.unix_ms()
        while self._path(id := f"{_local(at):{_WHEN}}_{why}").exists():
            at += 1000
        copy_database(self.live, self._path(id))
        if why == "daily":
            surplus = [copy for copy in others if copy.why == "daily"][DAILY_KEPT - 1 :]
            surplus += (copy for copy in others if copy.why == "replaced" and copy.at < at - REPLACED_KEPT_MS)
            for old in surplus:
                self._path(old.id).unlink()
        return id

    async def described(self) -> list[KeptCopy]:
        async with self.lock:
            return await self._store.beside_commits(
                lambda: [replace(copy, played_at=_last_played(self._path(copy.id))) for copy in self.listed()]
            )

    async def erase(self, erased: Collection[Erased]) -> None:
        async with self.lock:
            for half_made in self._folder.glob(f"{escape(self.live.stem)}_*.partial*"):
                half_made.unlink()
            for copy in self.listed() if erased else ():
                await self._store.beside_commits(partial(_erase_from, self._path(copy.id), erased))

    def _path(self, id: str) -> Path:
        return self._folder / f"{self.live.stem}_{id}{self.live.suffix}"

    async def _make_if_due(self) -> None:
        async with self.lock:
            active_at = await self._store.read(_last_used)
            latest = next((copy.at for copy in self.listed() if copy.why == "daily"), None)
            now = self._clock.unix_ms()
            if active_at is None or (latest and _is_enough(latest, active_at, now)):
                return
            if shutil.disk_usage(self.live).free < self.live.stat().st_size + LEFT_FREE_BYTES:
                _log.warning("Today's copy was not made, since the disk is nearly full")
                return
            await self._store.beside_commits(partial(self.make, "daily"))


def _local(unix_ms: int) -> datetime:
    return datetime.fromtimestamp(unix_ms // 1000)


def _is_enough(copied_at: int, active_at: int, now: int) -> bool:
    is_todays = _local(copied_at).date() == _local(now).date()
    return is_todays or active_at + LONGEST_LESSON_MS < copied_at <= now


def _last_used(connection: Connection) -> int | None:
    """None with no child at all: copies of a new, empty database would push out those that matter."""
    with_children = rooms.c.id.in_(select(players.c.room_id)) & ~rooms.c.practice
    latest: int | None = connection.scalar(select(func.max(rooms.c.active_at)).where(with_children))
    return latest


def _last_played(copy: Path) -> int | None:
    times = "SELECT max(started_at) AS at FROM rounds UNION ALL SELECT max(at) FROM first_tries"
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{copy.as_uri()}?mode=ro", uri=True)) as connection,
    ):
        latest: int | None = connection.execute(f"SELECT max(at) FROM ({times})").fetchone()[0]
        return latest
    return None


def _erase_from(copy: Path, erased: Collection[Erased]) -> None:
    """A copy that cannot be changed is deleted."""
    try:
        with closing(sqlite3.connect(copy)) as connection, connection:
            if sum(_delete(connection, each) for each in erased):
                # Stray bytes of the rows may be left. This says so, even after a crash.
                connection.execute("PRAGMA user_version = 1")
            (has_strays,) = connection.execute("PRAGMA user_version").fetchone()
        if has_strays:
            with _freed_in_steps(copy):
                copy_database(copy, copy)
            with closing(sqlite3.connect(copy)) as connection:
                connection.execute("PRAGMA user_version = 0")
    except (sqlite3.Error, OSError):
        for path in (copy, Path(f"{copy}-journal")):
            path.unlink(missing_ok=True)


@contextmanager
def _freed_in_steps(replaced: Path) -> Iterator[None]:
    """Freed all at once, a large file would keep the disk from the server's commits."""
    if sys.platform == "win32":  # which cannot replace a file that is open
        yield
        return
    with replaced.open("r+b") as old:
        yield
        left = os.fstat(old.fileno())
        if left.st_nlink == 0:  # or else it is still somebody's backup, under another name
            for size in reversed(range(0, left.st_size, FREED_AT_ONCE_BYTES)):
                old.truncate(size)
                os.fsync(old.fileno())


def _delete(connection: sqlite3.Connection, erased: Erased) -> bool:
    """Returns whether the copy held any of it. It goes by the copy's own tables, which may be older."""
    columns = "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name = ?"
    of_room, of_child = (
        {name for (name,) in connection.execute(columns, [column])} for column in ("room_id", "player")
    )
    if erased.player is None:
        found = connection.execute("SELECT id FROM rooms WHERE code = ?", [erased.code]).fetchall()
        for table in of_room:
            connection.executemany(f'DELETE FROM "{table}" WHERE room_id = ?', found)
        connection.executemany("DELETE FROM rooms WHERE id = ?", found)
        return bool(found)
    found = connection.execute(
        "SELECT p.room_id, p.id FROM players p JOIN rooms r ON r.id = p.room_id"
        " WHERE (r.code = ? AND p.id = ?) OR (coalesce(p.identity, r.code || ':' || p.id) = ?"
        " AND r.teacher = (SELECT coalesce(max(teacher), r.teacher) FROM rooms WHERE code = ?))",
        [erased.code, erased.player, erased.identity, erased.code],
    ).fetchall()
    for table in of_child:
        connection.executemany(f'DELETE FROM "{table}" WHERE room_id = ? AND player = ?', found)
    for link in ("partner", "beside"):
        connection.executemany(f"UPDATE players SET {link} = NULL WHERE room_id = ? AND {link} = ?", found)
    connection.executemany("DELETE FROM players WHERE room_id = ? AND id = ?", found)
    return bool(found)
