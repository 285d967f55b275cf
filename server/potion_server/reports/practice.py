"""A round whose deck leans on what the class, or one table's children, missed."""

from collections.abc import Sequence

from sqlalchemy import Connection

from potion_engine.decks import all_levels
from potion_engine.fact_levels import FactLevel
from potion_server.learning.history import RECENT_LESSONS
from potion_server.learning.lessons import load_lessons
from potion_server.learning.practice import (
    MOST_FACTS,
    MOST_NUMBERS,
    Lean,
    Weights,
    focus_within,
    missed_facts,
    missed_numbers,
    results_of,
    worst_first,
)
from potion_server.learning.tally import Tally, read_tally
from potion_server.protocol.report import Practice
from potion_server.reports.scope import Scope
from potion_server.room import commands
from potion_server.room.room import Room
from potion_server.room.roster import Roster
from potion_server.storage.store import Store
from potion_server.words.lists import listed
from potion_server.words.refusal import Refusal
from potion_server.words.texts import say


def children_at(roster: Roster, table: int) -> set[int]:
    seats = (player for player in roster.seated if player.table == table)
    return {child.id for player in seats for child in (player, roster.partner_of(player)) if child}


def previews(tally: Tally, roster: Roster, language: str) -> list[Practice]:
    """What `start_practice` would do for the class, and then for each table."""
    by_facts = {table: _by_facts(tally, roster, table) for table in roster.tables}
    planned = []
    for table in (None, *roster.tables):
        missed, meant = _missed(tally, roster, table), [table] if table else roster.tables
        leans = [by_facts[number] or _by_numbers(missed, roster, number) for number in meant]
        planned.append(_describe(table, missed, leans, language))
        if not roster.seated_children and any(by_facts.values()):
            planned[-1] = Practice(table, planned[-1].numbers, say(language, "report.practice.once_seated"))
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

    def read(connection: Connection) -> Tally:
        covered = (scope if scope.is_given else Scope(last=RECENT_LESSONS)).select(
            load_lessons(connection, roster)
        )
        return read_tally(connection, roster.id, covered, roster.children).tally

    async with store.long_read:
        tally = await store.read(read)
    missed = _missed(tally, roster, table)

    def plan(seated: Roster, number: int) -> Lean:
        return _by_facts(tally, seated, number) or _by_numbers(missed, seated, number)

    started = await commands.start(room, table, plan)
    return _describe(table, missed, [plan(room.roster, number) for number in started], language)


def _missed(tally: Tally, roster: Roster, table: int | None) -> Weights:
    return missed_numbers(results_of(tally, None if table is None else children_at(roster, table)))


def _by_facts(tally: Tally, roster: Roster, table: int) -> Lean | None:
    """Those of the table's own children, since another table's may be far beyond them."""
    settings, theirs = roster.settings_at(table), results_of(tally, children_at(roster, table) or None)
    level = all_levels().get(settings.level)
    own, beside = (level.facts, tuple(level.all_facts)) if isinstance(level, FactLevel) else ((), ())
    if settings.deck or not (own or settings.is_auto or any(results.by_fact for results in theirs)):
        return None
    return Lean(facts=facts, beside=beside) if (facts := missed_facts(theirs, own)) else None


def _by_numbers(missed: Weights, roster: Roster, table: int) -> Lean:
    return Lean(focus_within(missed, roster.settings_at(table).numbers)) if missed else Lean()


def _describe(table: int | None, missed: Weights, leans: Sequence[Lean], language: str) -> Practice:
    numbers = [number for number in worst_first(missed) if any(number in lean.numbers for lean in leans)]
    # Each table's first, then each table's second.
    places = (lean.facts[place : place + 1] for place in range(MOST_FACTS) for lean in leans)
    facts = list(dict.fromkeys(fact for place in places for fact in place))
    named: Sequence[object]
    if facts:
        outcome = "leans" if len({lean.facts for lean in leans}) == 1 else "each_its_own"
        named = [fact.equation.expression for fact in facts[:MOST_FACTS]]
        numbers = list(dict.fromkeys([*numbers, *(fact.result for fact in facts)]))
    elif numbers:
        outcome, named = "leans" if all(lean.numbers for lean in leans) else "leans_at_some", numbers
    else:
        outcome, named = "outside_level" if missed else "nothing_missed", worst_first(missed)[:MOST_NUMBERS]
    message = say(language, f"report.practice.{outcome}", numbers=listed(language, named))
    return Practice(table, numbers, message, [*map(str, facts)])
