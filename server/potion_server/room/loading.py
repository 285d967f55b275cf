"""Takes a room from the store and brings its rounds back."""

import asyncio
from dataclasses import replace
from functools import partial
from random import Random

from sqlalchemy import Connection

from potion_server.room.room import Room
from potion_server.room.roster import Roster
from potion_server.room.routine import keep_time
from potion_server.runtime.clock import Clock
from potion_server.storage import nodes, rooms, rounds
from potion_server.storage.counts import load_counts
from potion_server.storage.desks import load_desks
from potion_server.storage.lease import SoleLease
from potion_server.storage.store import Store
from potion_server.storage.verdicts import load_verdicts, trim_verdicts
from potion_server.table.orders import CatchUp
from potion_server.table.table import Table


async def load_room(code: str, store: Store, lease: SoleLease, clock: Clock, rng: Random) -> Room | None:
    found = await store.read(partial(rooms.find_room, code=code))
    if found is None:
        return None
    # After a restart a round waits for the teacher. After a takeover or a put-away, only for its children.
    restarted = await lease.follows_a_restart(found)

    def take(connection: Connection) -> rooms.RoomRecord:
        nodes.change_owner(connection, found.id, found.epoch, lease.node)
        # Read again: the last owner may have written until this moment.
        record = rooms.find_room(connection, code)
        assert record
        if restarted and record.routine and record.routine.stage != "finale":
            record = replace(record, paused=True)
            rooms.save_room(connection, record)
        return record

    def read(connection: Connection) -> tuple[list[rooms.Player], dict[int, Table]]:
        tables = {
            number: Table.reopened(rng, round_id, history, pause=restarted)
            for number, (round_id, history) in rounds.load_shown_rounds(connection, found.id).items()
        }
        return rooms.load_players(connection, found.id), tables

    record = await store.write(take)
    players, tables = await store.read(read)
    counts = await store.read(partial(load_counts, room=record))
    verdicts = await store.read(
        lambda connection: {player.id: load_verdicts(connection, found.id, player.id) for player in players}
    )
    for player, recent in verdicts.items():
        if recent.forgotten:
            await trim_verdicts(store, found.id, player)
    desks = await store.read(partial(load_desks, room_id=record.id))
    room = Room(Roster.of(record, players), verdicts, tables, counts, desks, store, clock, rng, keep_time)
    # Nobody must see a round as it was before it was reopened.
    await asyncio.gather(*(host.order(CatchUp()) for host in room.hosts.values()), return_exceptions=True)
    return room


def stored_roster(connection: Connection, code: str) -> Roster | None:
    """The class without its rounds in play. Unlike loading it, this writes nothing."""
    record = rooms.find_room(connection, code)
    if record is None:
        return None
    roster = Roster.of(record, rooms.load_players(connection, record.id))
    tables = sorted({player.table for player in roster.seated if player.table} or {1})
    return replace(roster, tables=dict.fromkeys(tables, "lobby"))
