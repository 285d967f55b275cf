"""Rounds and lessons, begun and ended: at one table or at all."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from potion_engine.flow import Command
from potion_server.learning.practice import Weights, focus_within
from potion_server.room.changes import lessons, seating
from potion_server.room.room import Room, in_turn
from potion_server.table.orders import Obey, Order, Start
from potion_server.words.refusal import Refusal

# A usual class's tables. Shuffling and storing a hundred decks in one go would hold up other classes.
TABLES_AT_ONCE = 8


@in_turn
async def start(room: Room, table: int | None = None, missed: Weights | None = None) -> list[int]:
    """Returns the tables that started. With `missed`, each leans on those numbers that its deck has."""
    await begin_lesson_if_due(room)
    roster = seating.for_a_start(room.roster, room.attendance.absent, table)
    if table is None and not roster.in_play:
        roster = replace(roster, counted_from=room.clock.next_version())
    await room.save(roster)
    roster, now, meant = room.roster, room.clock.unix_ms(), tables_meant(room, table)
    occupied = {player.table for player in roster.seated}
    orders = {}
    for number in [number for number in meant if number in occupied] or meant:
        settings = roster.settings_at(number)
        rounds_before = room.counts.rounds[number, settings.game]
        orders[number] = Start(
            roster.lesson, now, rounds_before, focus_within(missed or {}, settings.numbers)
        )
    return await _order_all(room, orders)


@in_turn
async def command(room: Room, do: Command, table: int | None = None) -> None:
    await _order_all(room, dict.fromkeys(tables_meant(room, table), Obey(do)))


@in_turn
async def new_lesson(room: Room) -> None:
    for host in room.hosts.values():
        if host.snapshot.in_play:
            await host.order(Obey("end"))
    await _begin_lesson(room)


async def begin_lesson_if_due(room: Room) -> None:
    """For a job that is running in its turn."""
    if _is_lesson_due(room):
        await _begin_lesson(room)
        for player in room.attendance.seats:
            room.attendance.turn_down(player)


async def check_lesson(room: Room) -> None:
    # Any job redraws all the room's pages, so none is queued for nothing.
    if _is_lesson_due(room):
        await room.ask(partial(begin_lesson_if_due, room))


def _is_lesson_due(room: Room) -> bool:
    return lessons.is_lesson_over(room.roster, room.clock.unix_ms(), bool(room.attendance.holders))


async def _begin_lesson(room: Room) -> None:
    await room.save(lessons.next_lesson(room.roster, room.clock.next_version()))
    for player in room.attendance.seats:
        room.attendance.evict(player, Refusal("new_lesson", 409))


def tables_meant(room: Room, table: int | None) -> list[int]:
    if table is None:
        return list(room.hosts)
    room.roster.check_table(table)
    return [table]


async def _order_all(room: Room, orders: Mapping[int, Order]) -> list[int]:
    """Returns where it was done. It is refused if that is nowhere, or if a table could not store it."""
    outcomes: dict[int, BaseException | None] = {}
    numbers = list(orders)
    for first in range(0, len(numbers), TABLES_AT_ONCE):
        some = numbers[first : first + TABLES_AT_ONCE]
        given = (room.hosts[number].order(orders[number]) for number in some)
        outcomes.update(zip(some, await asyncio.gather(*given, return_exceptions=True), strict=True))
    done = [number for number, error in outcomes.items() if error is None]
    for error in filter(None, outcomes.values()):
        if not isinstance(error, Refusal) or error.status == 503 or not done:
            raise error
    return done
