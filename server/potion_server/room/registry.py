"""The rooms in memory. One is loaded when it is first asked for, and put away when nobody uses it."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from potion_server.protocol.settings import Settings
from potion_server.room.commands import check_lesson
from potion_server.room.loading import load_room
from potion_server.room.room import Room
from potion_server.runtime.clock import Clock, sleep
from potion_server.storage import rooms
from potion_server.storage.lease import SoleLease
from potion_server.storage.nodes import NotHere
from potion_server.storage.store import Store
from potion_server.words.refusal import Refusal

PUT_AWAY_AFTER_MS = 60_000
_CODE = re.compile(r"[0-9]{6}")


class Registry:
    def __init__(self, store: Store, lease: SoleLease, clock: Clock, rng: Random) -> None:
        self.loaded: dict[str, Room] = {}
        self._store = store
        self._clock = clock
        self._rng = rng
        self._lease = lease
        self._busy: dict[str, asyncio.Task[Any]] = {}  # rooms on their way in or out
        self._closing = False
        self._sweeper = asyncio.create_task(self._sweep(), name="sweeper")

    @property
    def is_open(self) -> bool:
        return self._lease.holds and not self._closing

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

    async def erase(self, room: Room) -> None:
        async def erase() -> None:
            self.loaded.pop(room.record.code, None)
            await room.close(Refusal("no_such_room", 404))
            await self._store.write(partial(rooms.erase_room, room_id=room.record.id))
            await self._store.scrub()

        if room.closed:
            raise room.closed
        await self._alone(room.record.code, erase)

    def abandon_all(self) -> None:
        for room in self.loaded.values():
            room.abandon()

    async def close(self) -> None:
        """Stores and announces what is in hand, and then hands every room over."""
        self._closing = True
        self._sweeper.cancel()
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
            # A tablet that was left on must be sent to the door before the class comes in.
            for room in [room for room in self.loaded.values() if room.attendance.holders]:
                with suppress(Refusal):
                    await check_lesson(room)
