"""A game on the teacher's own device, in a room that is kept for it."""

import asyncio
from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec

from potion_engine.slow import SLOW
from potion_server.protocol.requests import RoomChange
from potion_server.protocol.settings import Settings
from potion_server.room import admitting, commands
from potion_server.room.changes.children import erase
from potion_server.room.changes.settings import change_room
from potion_server.room.registry import Registry
from potion_server.storage.rooms import demo_room_code
from potion_server.storage.store import Store
from potion_server.words.refusal import Refusal


class Demo:
    def __init__(self, registry: Registry, store: Store) -> None:
        self._registry = registry
        self._store = store
        self._one_at_a_time = asyncio.Lock()

    async def begin(self, teacher: int, chosen: Mapping[str, Any], shared: bool) -> str:
        """Returns the path of the child's page. A shared tablet's game starts once its children are in."""
        wanted = {**chosen, "table_size": None, "children_start": True}
        if shared:
            wanted["game"] = SLOW.name
        else:
            wanted["bots"] = chosen.get("bots") or ["gentle"]
        # There is nobody to deal by hand.
        wanted["deal_every_ms"] = chosen.get("deal_every_ms") or Settings().deal_every_ms
        settings = Settings().changed(wanted)

        async with self._one_at_a_time:
            code = await self._store.read(partial(demo_room_code, teacher=teacher))
            room = await self._registry.find(
                code or await self._registry.create(teacher, "", settings, demo=True)
            )
            if room is None:
                raise Refusal("no_such_room", 404)
            path = f"/join/{room.record.code}"
            await commands.new_lesson(room)
            for player in room.roster.players:
                await room.change(erase, player)
            await room.change(change_room, RoomChange(settings=msgspec.to_builtins(settings)))
            if shared:
                return f"{path}?shared=1"
            _, token = await admitting.reserve_seat(room, teacher=False)
            await commands.start(room)
            return f"{path}#seat={token}"
