"""The rooms in memory. One is loaded when it is first asked for, and put away when nobody uses it."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from potion_server.protocol.settings import Settings
from potion_server.room.commands import check_lesson
from potion_server.room.handing_over import hand_to_first_teacher
from potion_server.room.loading import load_room
from potion_server.room.room import Room
from potion_server.runtime.clock import Clock, sleep
from potion_server.storage import arriving, erasing, rooms
from potion_server.storage.copies import Copies
from potion_server.storage.eraser import Eraser
from potion_server.storage.lease import SoleLease
from potion_server.storage.nodes import NotHere
from potion_server.storage.schema import FIRST_TEACHER
from potion_server.storage.scratch import clear_scratch
from potion_server.storage.store import DiskTrouble, Store
from potion_server.storage.teachers import removed_among
from potion_server.storage.verdicts import trim_verdicts
from potion_server.words.refusal import Refusal

PUT_AWAY_AFTER_MS = 60_000
# A teacher may be removed on another node, or while their room is on its way in.
LOOK_FOR_REMOVALS_MS = 4000
FORGOTTEN_BEFORE_TRIMMING = 250
_CODE = re.compile(r"[0-9]{6}")


class Registry:
    def __init__(self, store: Store, lease: SoleLease, clock: Clock, rng: Random) -> None:
        self.loaded: dict[str, Room] = {}
        live = store.database.location
        self.copies = Copies(store, live, clock) if isinstance(live, Path) else None
        self.eraser = Eraser(store, clock, self.copies)
        # Held by a restore, and while a class file is written in, which must not run into one.
        self.whole_database = asyncio.Lock()
        self._store = store
        self._clock = clock
        self._rng = rng
        self._lease = lease
        self._busy: dict[str, asyncio.Task[Any]] = {}  # rooms on their way in or out
        self._closing = self._emptied = False
        self._chores = [
            asyncio.create_task(self._sweep(), name="sweeper"),
            asyncio.create_task(self._look_for_removals(), name="lookout"),
            asyncio.create_task(self._give_up_arrivals(), name="arrivals"),
        ]
        if self.copies:
            clear_scratch(self.copies.live)
            self._chores.append(asyncio.create_task(self.copies.keep_daily(), name="copier"))

    @property
    def is_open(self) -> bool:
        return self._lease.holds and not self._closing and not self._emptied

    async def create(self, teacher: int, name: str, settings: Settings, demo: bool = False) -> str:
        """Returns the code. The room has no owner until a node is asked for it."""
        wanted = rooms.RoomRecord(name, settings, self._clock.unix_ms(), teacher=teacher, practice=demo)
        return (await self._store.write(partial(rooms.create_room, record=wanted))).code

    async def find(self, code: str) -> Room | None:
        """Raises NotHere for a room that another node has."""
        while code in self._busy:
            await asyncio.wait([self._busy[code]])
        if not self.is_open:
            raise NotHere
        if (code not in self.loaded or self.loaded[code].closed) and _CODE.fullmatch(code):
            await self._alone(code, partial(self._load, code))
        if room := self.loaded.get(code):
            room.attendance.used_ms = self._clock.now_ms()
        return room

    async def erase(self, room: Room) -> bool:
        """The class is gone at once. Returns whether some of it is still to be taken out of the files."""

        async def delete() -> None:
            # If this cannot be stored, the class plays on as it was.
            await room.ask(lambda: self._store.write(partial(erasing.erase_room, record=room.record)))
            self.loaded.pop(room.record.code, None)
            await room.close(Refusal("no_such_room", 404))

        if room.closed:
            raise room.closed
        code = room.record.code
        return await self.eraser.erase(partial(self._alone, code, delete), erasing.Erased(code))

    async def find_other(self, code: str, teacher: int) -> Room:
        """A second class for one request, which so cannot be passed on to the node that has it."""
        try:
            room = await self.find(code)
        except NotHere:
            raise Refusal("other_class_in_use", 409) from None
        if room is None or room.record.practice or room.record.teacher != teacher:
            raise Refusal("no_such_room", 404)
        return room

    @asynccontextmanager
    async def emptied(self) -> AsyncIterator[None]:
        """No room is in memory meanwhile. Tablets and pages come back by themselves, as after a restart."""
        self._emptied = True
        try:
            await asyncio.gather(*self._busy.values(), return_exceptions=True)
            rooms, self.loaded = self.loaded, {}
            await asyncio.gather(*(room.close(NotHere()) for room in rooms.values()))
            yield
        finally:
            self._emptied = False

    async def follow_removals(self) -> None:
        """Takes the rooms in memory from teachers who have been removed."""
        owners = {room.record.teacher for room in self.loaded.values()} - {FIRST_TEACHER}
        removed = await self._store.read(partial(removed_among, ids=owners)) if owners else set()
        for room in [room for room in self.loaded.values() if room.record.teacher in removed]:
            with suppress(Refusal):  # it is closed, or the next look tries again
                await hand_to_first_teacher(room)

    def abandon_all(self) -> None:
        for room in self.loaded.values():
            room.abandon()

    async def close(self) -> None:
        """Stores and announces what is in hand, and then hands every room over."""
        self._closing = True
        for chore in self._chores:
            chore.cancel()
        await self.eraser.close()
        await asyncio.gather(*self._busy.values(), return_exceptions=True)
        await asyncio.gather(*(room.close(NotHere()) for room in self.loaded.values()))
        await self._lease.end()

    async def _alone(self, code: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Does the work while `find` waits, and finishes it even if the caller goes away."""

        async def then_free() -> None:
            try:
                await work()
            finally:
                del self._busy[code]

        while code in self._busy:
            await asyncio.wait([self._busy[code]])
        task = self._busy[code] = asyncio.create_task(then_free())
        await asyncio.shield(task)

    async def _load(self, code: str) -> None:
        if abandoned := self.loaded.pop(code, None):
            await abandoned.close(NotHere())
        if room := await load_room(code, self._store, self._lease, self._clock, self._rng):
            self.loaded[code] = room
            if not self._lease.holds:
                room.abandon()

    def _is_unused(self, room: Room) -> bool:
        in_use = room.attendance.holders or room.attendance.requests or room.watchers
        # A halted table is paused only in memory.
        halted = not room.closed and any(host.snapshot.trouble for host in room.hosts.values())
        return (
            not in_use and not halted and self._clock.now_ms() - room.attendance.used_ms >= PUT_AWAY_AFTER_MS
        )

    async def _put_away(self, code: str) -> None:
        if code in self.loaded and self._is_unused(self.loaded[code]):
            room = self.loaded.pop(code)
            await room.close(NotHere())
            await self._lease.give_up(room.record)

    async def _sweep(self) -> None:
        while True:
            await sleep(self._clock, PUT_AWAY_AFTER_MS / 2)
            for code in [code for code, room in self.loaded.items() if self._is_unused(room)]:
                await self._alone(code, partial(self._put_away, code))
            await self._check_lessons()
            await self._trim_verdicts()
            if self._store.database.shared:
                await self.eraser.resume()

    async def _check_lessons(self) -> None:
        """A tablet that was left on must be sent to the door before the class comes in."""
        for room in [room for room in self.loaded.values() if room.attendance.holders]:
            with suppress(Refusal):
                await check_lesson(room)

    async def _trim_verdicts(self) -> None:
        """Or a room that is never put away would gather more than one commit should delete."""
        for room in list(self.loaded.values()):
            for seat in list(room.attendance.seats.values()):
                if seat.verdicts.forgotten >= FORGOTTEN_BEFORE_TRIMMING:
                    seat.verdicts.forgotten = 0
                    await trim_verdicts(self._store, room.record.id, seat.player)

    async def _give_up_arrivals(self) -> None:
        """Class files that a crash left half written."""
        with suppress(DiskTrouble):
            if ids := await self._store.read(partial(arriving.left_by_a_crash, now=self._clock.unix_ms())):
                await self._store.write(partial(arriving.give_up, ids=ids))
                await self.eraser.resume()

    async def _look_for_removals(self) -> None:
        while True:
            await sleep(self._clock, LOOK_FOR_REMOVALS_MS)
            with suppress(DiskTrouble):
                await self.follow_removals()
