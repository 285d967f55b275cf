"""A round whose deck leans on what the class, or one table's children, missed."""

import asyncio
from collections.abc import Collection, Iterable
from functools import partial

from potion_server.learning.history import load_history, recent, table_rounds
from potion_server.learning.practice import MOST_NUMBERS, Weights, focus_within, missed_numbers, worst_first
from potion_server.learning.tally import Tally, read_tally
from potion_server.protocol.report import Practice
from potion_server.reports.scope import Scope
from potion_server.room import commands
from potion_server.room.room import Room
from potion_server.room.roster import Roster
from potion_server.storage.store import Store
from potion_server.words.refusal import Refusal
from potion_server.words.texts import say


def children_at(roster: Roster, table: int) -> set[int]:
    seats = (player for player in roster.seated if player.table == table)
    return {child.id for player in seats for child in (player, roster.partner_of(player)) if child}


def previews(tally: Tally, roster: Roster, language: str) -> list[Practice]:
    """What `start_practice` would do for the class, and then for each table."""
    decks = {table: roster.settings_at(table).numbers for table in roster.tables}
    planned = [_describe(None, missed_numbers(tally), decks.values(), language)]
    for table, numbers in decks.items():
        planned.append(
            _describe(table, missed_numbers(tally, children_at(roster, table)), [numbers], language)
        )
    return planned


async def start_practice(
    room: Room, store: Store, table: int | None, scope: Scope, language: str
) -> Practice:
    """Goes by the latest lessons unless the scope names others. With nothing missed, it plays as usual."""
    await commands.check_lesson(room)
    roster, tables = room.roster, commands.tables_meant(room, table)
    # Tables are made of those who are here, so the whole class would later arrive at a single one.
    if not any(room.attendance.seats[p.id].connected for p in roster.seated if p.table in tables):
        raise Refusal("nobody_to_practise", 409)
    history = await store.read(partial(load_history, room_id=roster.id))
    rounds = table_rounds(scope.select(history) if scope.is_given else recent(history))
    tally = await read_tally(store, roster.id, rounds, roster.children)
    missed = await asyncio.to_thread(
        missed_numbers, tally, None if table is None else children_at(roster, table)
    )
    started = await commands.start(room, table, missed)
    return _describe(table, missed, [room.roster.settings_at(number).numbers for number in started], language)


def _describe(
    table: int | None, missed: Weights, decks: Iterable[Collection[int]], language: str
) -> Practice:
    from babel.lists import format_list  # slow to import

    focuses = [focus_within(missed, deck) for deck in decks]
    numbers = [number for number in worst_first(missed) if any(number in focus for focus in focuses)]
    if numbers:
        outcome, named = "leans" if all(focuses) else "leans_at_some", numbers
    else:
        outcome = "outside_level" if missed else "nothing_missed"
        named = worst_first(missed)[:MOST_NUMBERS]
    listed = format_list([str(number) for number in named], locale=language)
    return Practice(table, numbers, say(language, f"report.practice.{outcome}", numbers=listed))
