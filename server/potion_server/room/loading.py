"""Takes a room from the store and brings its rounds back."""

import asyncio
from functools import partial

from sqlalchemy import Connection

from potion_engine import events as ev
from potion_engine.moves import Verdict
from potion_server.room.room import Room, World
from potion_server.storage import nodes, rooms, rounds
from potion_server.storage.lease import SoleLease
from potion_server.table.table import Table


async def load_room(world: World, lease: SoleLease, code: str) -> Room | None:
    found = await world.store.read(partial(rooms.find_room, code=code))
    if found is None:
        return None
    restarted = await lease.follows_a_restart(found)

    def take(connection: Connection) -> tuple[rooms.RoomRecord, dict[int, dict[str, Verdict]]]:
        nodes.change_owner(connection, found.id, found.epoch, lease.node)
        # Read again: the last owner may have written until this moment.
        record = rooms.find_room(connection, code)
        assert record
        return record, rounds.load_verdicts(connection, found.id)

    def read(connection: Connection) -> tuple[list[rooms.Player], list[Table]]:
        tables = []
        for number, (round_id, history) in rounds.load_shown_rounds(connection, found.id).items():
            tables.append(Table(number, found.settings, world.rng))
            tables[-1].ledger.restore(round_id, history)
        return rooms.load_players(connection, found.id), tables

    record, verdicts = await world.store.write(take)
    players, tables = await world.store.read(read)
    for table in tables:
        if table.in_play:
            _stop_the_clock(table, pause=restarted)
    room = Room(world, record, players, verdicts, tables)
    # An empty order is done once its host has stored all that, so nobody sees the round as it was before.
    await asyncio.gather(
        *(host.order(lambda *_: None) for host in room.hosts.values()), return_exceptions=True
    )
    return room


def _stop_the_clock(table: Table, pause: bool) -> None:
    """As of the last event, so that the time away is not counted as play.

    After a restart a round waits for the teacher. After a takeover, or being put away, only for its children.
    """
    state = table.ledger.state
    if pause and state.phase == "playing":
        table.ledger.record(ev.Paused(), state.changed_at)
    for child in state.present_children:
        table.ledger.record(ev.PresenceChanged(child, present=False), state.changed_at)
