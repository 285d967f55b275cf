"""Rounds and lessons, begun and ended: at one table or at all."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from potion_engine.fact_levels import FactLevel
from potion_engine.flow import Command
from potion_engine.suiting import level_for
from potion_server.learning.practice import Lean
from potion_server.room.changes import lessons, seating
from potion_server.room.room import Room, in_turn
from potion_server.room.roster import Roster
from potion_server.table.orders import Obey, Order, Start
from potion_server.words.refusal import Refusal

# A usual class's tables. Shuffling and storing a hundred decks in one go would hold up other classes.
TABLES_AT_ONCE = 8

# What a table practises. It is asked once the children are seated for the start.
Planner = Callable[[Roster, int], Lean]


@in_turn
async def start(room: Room, table: int | None = None, practice: Planner | None = None) -> list[int]:
    """Returns the tables that started. With `practice`, each leans on what that says."""
    await begin_lesson_if_due(room)
    roster = room.roster
    if table is not None:
        roster.check_table(table)
    # Only one table's start in the routine's race belongs to it. Any other plays what the teacher chose.
    if roster.routine and (roster.routine.stage != "race" or (table is None and not roster.in_play)):
        roster = replace(roster, routine=None)
    return await start_rounds(room, roster, table, practice)


async def start_rounds(
    room: Room, roster: Roster, table: int | None = None, practice: Planner | None = None
) -> list[int]:
    """For a job that is running in its turn. `roster` is stored first."""
    roster = seating.for_a_start(roster, room.attendance.absent, table)
    if table is None and not roster.in_play:
        roster = replace(roster, counted_from=room.clock.next_version(), paused=False)
    await room.save(roster)
    roster, now, meant = room.roster, room.clock.unix_ms(), tables_meant(room, table)
    occupied = {player.table for player in roster.seated}
    if any(roster.settings_at(number).is_auto for number in meant):
        await room.tutor.catch_up()
    orders = {}
    for number in [number for number in meant if number in occupied] or meant:
        settings = roster.settings_at(number)
        rounds_before = room.counts.rounds[number, settings.game]
        lean = practice(roster, number) if practice else Lean()
        if lean.facts:
            usual = lean.beside or tuple(_suited(room, number).all_facts)
            orders[number] = Start(roster.lesson, now, rounds_before, suited=FactLevel(lean.facts, (usual,)))
        else:
            suited = _suited(room, number) if settings.is_auto else None
            orders[number] = Start(roster.lesson, now, rounds_before, lean.numbers, suited)
    return await _order_all(room, orders)


@in_turn
async def command(room: Room, do: Command, table: int | None = None) -> None:
    """For the whole class, a pause stops the warm-up too, and needs no round."""
    reaches_tasks = table is None and do != "deal" and room.roster.has_warm_up
    was_paused = room.record.paused
    if changes_tasks := reaches_tasks and was_paused != (do == "pause"):
        await room.save(replace(room.roster, paused=not was_paused))
    if room.roster.in_play or not reaches_tasks or (do == "end" and not was_paused):
        orders = dict.fromkeys(tables_meant(room, table), Obey(do))
        await _order_all(room, orders, may_be_nowhere=changes_tasks)


@in_turn
async def new_lesson(room: Room) -> None:
    await end_all_rounds(room)
    await _begin_lesson(room)


async def end_all_rounds(room: Room) -> None:
    in_play = [number for number, host in room.hosts.items() if host.snapshot.in_play]
    # A round may end by itself before the order reaches it.
    await _order_all(room, dict.fromkeys(in_play, Obey("end")), may_be_nowhere=True)


async def begin_lesson_if_due(room: Room) -> None:
    """For a job that is running in its turn."""
    if _is_lesson_due(room):
        if room.record.routine:
            await end_all_rounds(room)  # nobody goes back to yesterday's ten minutes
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


def _suited(room: Room, table: int) -> FactLevel:
    """To those who are here."""
    at_it = [child for child in room.roster.seated_children if child.table == table]
    here = [child for child in at_it if room.attendance.seats[child.id].connected] or at_it
    return level_for([(room.tutor.desk_of(child.id).knowledge, child.step) for child in here])


async def _order_all(room: Room, orders: Mapping[int, Order], may_be_nowhere: bool = False) -> list[int]:
    """Returns where it was done. It is refused if that is nowhere, or if a table could not store it."""
    outcomes: dict[int, BaseException | None] = {}
    numbers = list(orders)
    for first in range(0, len(numbers), TABLES_AT_ONCE):
        some = numbers[first : first + TABLES_AT_ONCE]
        given = (room.hosts[number].order(orders[number]) for number in some)
        outcomes.update(zip(some, await asyncio.gather(*given, return_exceptions=True), strict=True))
    done = [number for number, error in outcomes.items() if error is None]
    for error in filter(None, outcomes.values()):
        if not isinstance(error, Refusal) or error.status == 503:
            raise error
        if not done and not (may_be_nowhere and error.status == 409):
            raise error
    return done
