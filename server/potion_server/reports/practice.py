"""A round whose deck leans on what the class, or one table's children, missed."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from msgspec import Struct

from potion_engine.decks import LEVELS
from potion_server.reports.history import load_history, recent, table_rounds
from potion_server.reports.scope import Scope
from potion_server.reports.tally import Tally, by_number, read_tally
from potion_server.room import commands, lessons
from potion_server.room.room import Room
from potion_server.table.seat import Seat
from potion_server.table.table import Table
from potion_server.words.refusal import Refusal
from potion_server.words.texts import say

MOST_NUMBERS = 3
# Counted as right for every number, so that one slip in one attempt does not outweigh ten in thirty.
BENEFIT_OF_DOUBT = 5

Weights = dict[int, float]


class Practice(Struct):
    """What a practice round leans on, at one table or with `table` None at all."""

    table: int | None
    numbers: list[int]
    message: str


def missed_numbers(tally: Tally, children: Collection[int] | None = None) -> Weights:
    """For each number that these children, or any, have missed: roughly how often."""
    theirs = [results for who, results in tally.items() if children is None or set(who) & set(children)]
    return {
        number: counts.misses / (counts.attempts + BENEFIT_OF_DOUBT)
        for number, counts in by_number(theirs).items()
        if counts.misses
    }


def focus_within(missed: Weights, level: str) -> Weights:
    """The few most missed. A deck that leant on every number would lean on none."""
    worst = [number for number in _worst_first(missed) if number in LEVELS[level].numbers][:MOST_NUMBERS]
    return {number: missed[number] for number in worst if missed[number] >= missed[worst[0]] / 2}


def children_in(seats: Iterable[Seat]) -> set[int]:
    return {id for seat in seats for id in (seat.player.id, seat.player.partner) if id is not None}


def previews(
    tally: Tally, tables: Mapping[int, tuple[str, Collection[int]]], language: str
) -> list[Practice]:
    """What `start_practice` would do for the class, then for each table with its level and children."""
    planned = [_describe(None, missed_numbers(tally), [level for level, _ in tables.values()], language)]
    for table, (level, children) in tables.items():
        planned.append(_describe(table, missed_numbers(tally, children), [level], language))
    return planned


async def start_practice(room: Room, table: int | None, scope: Scope, language: str) -> Practice:
    """Goes by the latest lessons unless the scope names others. With nothing missed, it plays as usual."""
    await lessons.open_for_teacher(room)
    hosts = list(room.hosts.values()) if table is None else [room.host_of(table)]
    seats = [seat for seat in room.seats.values() if seat.host in hosts]
    # Tables are made of those who are here, so the whole class would later arrive at a single one.
    if not any(seat.connected for seat in seats):
        raise Refusal("nobody_to_practise", 409)
    store, room_id = room.world.store, room.record.id
    history = await store.read(partial(load_history, room_id=room_id))
    rounds = table_rounds(scope.select(history) if scope.is_given else recent(history))
    children = {id for id, player in room.players.items() if not player.teacher}
    tally = await read_tally(store, room_id, rounds, children)
    missed = missed_numbers(tally, None if table is None else children_in(seats))
    levels = []

    def focus(at: Table) -> Weights:
        if not at.in_play:
            levels.append(at.settings.level)
        return focus_within(missed, at.settings.level)

    await commands.start(room, table, focus)
    return _describe(table, missed, levels, language)


def _describe(table: int | None, missed: Weights, levels: Iterable[str], language: str) -> Practice:
    from babel.lists import format_list  # slow to import

    focuses = [focus_within(missed, level) for level in levels]
    numbers = [number for number in _worst_first(missed) if any(number in focus for focus in focuses)]
    if numbers:
        outcome, named = "leans" if all(focuses) else "leans_at_some", numbers
    else:
        outcome = "outside_level" if missed else "nothing_missed"
        named = _worst_first(missed)[:MOST_NUMBERS]
    listed = format_list([str(number) for number in named], locale=language)
    return Practice(table, numbers, say(language, f"report.practice.{outcome}", numbers=listed))


def _worst_first(missed: Weights) -> list[int]:
    return sorted(missed, key=lambda number: -missed[number])
