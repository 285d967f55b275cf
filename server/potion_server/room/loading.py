"""Takes a room from the store and brings its rounds back."""

import asyncio
from functools import partial
from random import Random

from sqlalchemy import Connection

from potion_engine.moves import Verdict
from potion_server.room.room import Room
from potion_server.room.roster import Roster
from potion_server.runtime.clock import Clock
from potion_server.storage import nodes, rooms, rounds
from potion_server.storage.counts import load_counts
from potion_server.storage.lease import SoleLease
from potion_server.storage.store import Store
from potion_server.table.orders import CatchUp
from potion_server.table.table import Table


async def load_room(code: str, store: Store, lease: SoleLease, clock: Clock, rng: Random) -> Room | None:
    found = await store.read(partial(rooms.find_room, code=code))
    if found is None:
        return None
    # After a restart a round waits for the teacher. After a takeover or a put-away, only for its children.
    restarted = await lease.follows_a_restart(found)

    def take(connection: Connection) -> tuple[rooms.RoomRecord, dict[int, dict[str, Verdict]]]:
        nodes.change_owner(connection, found.id, found.epoch, lease.node)
        # Read again: the last owner may have written until this moment.
        record = rooms.find_room(connection, code)
        assert record
        return record, rounds.load_verdicts(connection, found.id)

    def read(connection: Connection) -> tuple[list[rooms.Player], dict[int, Table]]:
        tables = {
            number: Table.reopened(rng, round_id, history, pause=restarted)
            for number, (round_id, history) in rounds.load_shown_rounds(connection, found.id).items()
        }
        return rooms.load_players(connection, found.id), tables

    record, verdicts = await store.write(take)
    players, tables = await store.read(read)
    counts = await store.read(partial(load_counts, room=record))
    room = Room(Roster.of(record, players), verdicts, tables, counts, store, clock, rng)
    # Nobody must see a round as it was before it was reopened.
    await asyncio.gather(*(host.order(CatchUp()) for host in room.hosts.values()), return_exceptions=True)
    return room
