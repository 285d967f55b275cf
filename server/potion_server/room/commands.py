"""The dealer's commands and the room's settings, for one table or for all."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from potion_engine.flow import Command
from potion_server.room.lessons import begin_lesson_if_idle
from potion_server.room.room import Room, in_turn
from potion_server.room.tables import back_to_lobby, evened, without_the_absent
from potion_server.storage.rounds import RoundRecord
from potion_server.table.host import Host
from potion_server.table.table import Table
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal

# For a table's settings and players, how much to lean on each number.
Focus = Callable[[Table], Mapping[int, float]]


@in_turn
async def start(room: Room, table: int | None = None, focus: Focus | None = None) -> None:
    await begin_lesson_if_idle(room)
    if table is None and not room.in_play and not room.record.hand_seated:
        await room.save(evened(without_the_absent(room), room.record.settings.table_size))
    else:
        await room.save()

    def begin(table: Table, at: int) -> None:
        settings, weights = table.settings, focus(table) if focus else None
        level = None if settings.deck and not weights else settings.level
        now = room.world.clock.unix_ms()
        record = RoundRecord(room.clock.next_version(), room.record.lesson, settings.game, level, now)
        table.start(record, settings.new_round(room.world.rng, weights), at)

    await _order_all(_hosts(room, table), begin)


@in_turn
async def command(room: Room, do: Command, table: int | None = None) -> None:
    await _order_all(_hosts(room, table), lambda table, at: table.obey(do, at))


@in_turn
async def change_room(
    room: Room, name: str | None = None, locked: bool | None = None, settings: Mapping[str, Any] | None = None
) -> None:
    record = room.record
    wanted = record.settings.changed(settings or {})
    for own in record.table_settings.values():
        wanted.at_table(own)
    changes = {
        "name": record.name if name is None else clean_name(name),
        "locked": record.locked if locked is None else locked,
        "settings": wanted,
    }
    players = None
    if wanted.table_size != record.settings.table_size:
        changes["hand_seated"] = False
        if not room.in_play:
            await back_to_lobby(room, list(room.hosts))
            players = evened(room.players, wanted.table_size)
    await room.save(players, **changes)


@in_turn
async def change_table(room: Room, table: int, own: dict[str, Any]) -> None:
    room.host_of(table)
    room.record.settings.at_table(own)
    await room.save(table_settings={**room.record.table_settings, table: own})


def _hosts(room: Room, table: int | None) -> list[Host]:
    return list(room.hosts.values()) if table is None else [room.host_of(table)]


async def _order_all(hosts: Iterable[Host], carry_out: Callable[[Table, int], None]) -> None:
    """Done wherever it can be. It is refused if that is nowhere, or if a table could not store it."""
    outcomes = await asyncio.gather(*(host.order(carry_out) for host in hosts), return_exceptions=True)
    errors = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
    for error in errors:
        if not isinstance(error, Refusal) or error.status == 503 or len(errors) == len(outcomes):
            raise error
