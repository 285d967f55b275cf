"""The rooms in memory. One is loaded when it is first asked for, and put away when nobody uses it."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from potion_engine import events as ev
from potion_server.clock import sleep
from potion_server.play.room import Room, World
from potion_server.play.table import Table
from potion_server.refusal import Refusal
from potion_server.settings import Settings
from potion_server.storage import rooms, rounds

PUT_AWAY_AFTER_MS = 60_000
_CODE = re.compile(r"[0-9]{6}")


class Registry:
    def __init__(self, world: World) -> None:
        self.loaded: dict[str, Room] = {}
        self._world = world
        self._busy: dict[str, asyncio.Task[Any]] = {}  # rooms on their way in or out
        self._put_away_in_play: set[str] = set()
        self._sweeper = asyncio.create_task(self._sweep(), name="sweeper")

    async def create(self, name: str, settings: Settings, practice: bool = False) -> Room:
        wanted = rooms.RoomRecord(name, settings, self._world.clock.unix_ms(), practice=practice)
        record = await self._world.store.write(partial(rooms.create_room, record=wanted))
        return self.loaded.get(record.code) or self.loaded.setdefault(record.code, Room(self._world, record))

    async def find(self, code: str) -> Room | None:
        while code in self._busy:
            await asyncio.wait([self._busy[code]])
        if code not in self.loaded and _CODE.fullmatch(code):
            await self._alone(code, partial(self._load, code))
        if room := self.loaded.get(code):
            room.used_ms = self._world.clock.now_ms()
        return room

    async def get(self, code: str) -> Room:
        if room := await self.find(code):
            return room
        raise Refusal("no_such_room", 404)

    async def erase(self, code: str) -> None:
        room = await self.get(code)

        async def erase() -> None:
            await self.loaded.pop(code).close(Refusal("no_such_room", 404))
            await self._world.store.write(partial(rooms.erase_room, room_id=room.record.id))
            await self._world.store.scrub()

        await self._alone(code, erase)

    async def close(self) -> None:
        self._sweeper.cancel()
        await asyncio.gather(*self._busy.values(), return_exceptions=True)
        await asyncio.gather(*(room.close() for room in self.loaded.values()))

    async def _alone(self, code: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Does the work while `find` waits, and finishes it even if the caller goes away."""

        async def then_free() -> None:
            try:
                await work()
            finally:
                del self._busy[code]

        task = self._busy[code] = asyncio.create_task(then_free())
        await asyncio.shield(task)

    async def _load(self, code: str) -> None:
        world = self._world
        found = await world.store.read(partial(rooms.find_room, code=code))
        if found is None:
            return
        record = replace(found, epoch=found.epoch + 1)

        def read(connection: Connection) -> tuple[list[rooms.Player], list[Table]]:
            tables = []
            for number, (round_id, history) in rounds.load_shown_rounds(connection, record.id).items():
                tables.append(Table(number, record.settings, world.rng))
                tables[-1].ledger.restore(round_id, history)
            return rooms.load_players(connection, record.id), tables

        players, tables = await world.store.read(read)
        # After a restart a round waits for the teacher. One that was only put away waits for its children.
        if code not in self._put_away_in_play:
            for table in tables:
                if table.ledger.state.phase == "playing":
                    table.ledger.record(ev.Paused(), table.ledger.state.changed_at)
        await world.store.write(partial(rooms.save_room, record=record))
        verdicts = await world.store.write(partial(rounds.load_verdicts, room_id=record.id))
        room = Room(world, record, players, verdicts, tables)
        # An empty order is done once its host has stored the pause, so nobody sees the round running.
        await asyncio.gather(*(h.order(lambda *_: None) for h in room.hosts.values()), return_exceptions=True)
        self.loaded[code] = room
        self._put_away_in_play.discard(code)

    async def _sweep(self) -> None:
        clock = self._world.clock
        while True:
            await sleep(clock, PUT_AWAY_AFTER_MS / 2)
            for code, room in list(self.loaded.items()):
                in_use = room.holders or room.requests or room.watchers or room.closed or code in self._busy
                halted = any(host.trouble for host in room.hosts.values())
                if not in_use and not halted and clock.now_ms() - room.used_ms >= PUT_AWAY_AFTER_MS:
                    if room.in_play:
                        self._put_away_in_play.add(code)
                    await self._alone(code, self.loaded.pop(code).close)
