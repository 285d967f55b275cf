"""One click for a small group: those who are at one step sit together, and race on its facts."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import count

from potion_engine.path import STEPS
from potion_engine.seating import table_sizes
from potion_server.learning.growth import read_places
from potion_server.learning.needs import Group, groups_among
from potion_server.learning.practice import Lean
from potion_server.protocol.report import Practice
from potion_server.reports.progress import present_children
from potion_server.reports.report import name_of
from potion_server.room import commands
from potion_server.room.changes import tablets
from potion_server.room.room import Room, in_turn
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.storage.store import Store
from potion_server.words.lists import listed
from potion_server.words.refusal import Refusal
from potion_server.words.texts import say


async def start_group_practice(room: Room, store: Store, step: str, language: str) -> Practice:
    if step not in STEPS:
        raise Refusal("bad_choice", setting="step", choices=", ".join(STEPS))
    roster = room.roster
    places = await store.read(partial(read_places, room_id=roster.id, children=present_children(roster)))
    group = next((group for group in groups_among(places) if group.step == step), None)
    if group is None:
        raise Refusal("nobody_at_step", 409)
    table, playing = await _start(room, group)
    message = say(
        language,
        "report.practice.group",
        children=listed(language, (name_of((child,), room.roster.children, language) for child in playing)),
        facts=listed(language, (fact.equation.expression for fact in group.facts)),
    )
    numbers = list(dict.fromkeys(fact.result for fact in group.facts))
    return Practice(table, numbers, message, [*map(str, group.facts)])


@in_turn
async def _start(room: Room, group: Group) -> tuple[int, list[int]]:
    """Returns their first table, and the children who play. The rest of the class goes on as it was."""
    await commands.begin_lesson_if_due(room)
    roster = room.roster
    theirs = (seat for seat in roster.seated_children if {seat.id, seat.partner} & set(group.children))
    here = [seat for seat in theirs if room.attendance.seats[seat.id].connected]
    if not here:
        raise Refusal("group_not_here", 409)
    free = [seat for seat in here if not roster.is_in_play(seat.table)]
    if not free:
        raise Refusal("group_in_play", 409)
    if roster.routine and roster.routine.stage == "finale":
        roster = replace(roster, routine=None)
    roster, tables = _seated_apart(roster, free)
    lean = Lean(facts=tuple(group.facts), beside=STEPS[group.step].facts)
    await room.save(roster)
    for table in tables:
        await commands.start_rounds(room, room.roster, table, lambda *_: lean)
    return tables[0], [id for seat in free for id in (seat.id, seat.partner) if id in roster.children]


def _seated_apart(roster: Roster, seats: Collection[Player]) -> tuple[Roster, list[int]]:
    """At new tables, for today only. Whoever shares a tablet with one of them comes too."""
    taken = {*roster.tables, *roster.homes, *roster.table_settings}
    numbers = (number for number in count(1) if number not in taken)
    sizes = zip(table_sizes(len(seats), roster.settings.table_size), numbers, strict=False)
    places = [number for size, number in sizes for _ in range(size)]
    moved = {
        mate.id: replace(mate, table=table, placed=True, beside=mate.beside if mate.same_tablet else None)
        for seat, table in zip(seats, places, strict=True)
        for mate in tablets.with_mates(roster, seat)
        if mate.seated_at and not roster.is_in_play(mate.table)
    }
    left = [roster.players[id].table for id in moved]
    tables = sorted({child.table for child in moved.values() if child.table})
    return roster.with_players(*moved.values()).back_in_lobby(left), tables
