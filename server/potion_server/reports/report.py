"""Puts a class's report together."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection

from potion_engine.recipes import Equation
from potion_server.learning.attempts import Who
from potion_server.learning.counts import Counts, total
from potion_server.learning.lessons import Lesson, load_lessons
from potion_server.learning.played import Found
from potion_server.learning.tally import Results, Tally, by_number, read_tally
from potion_server.protocol.report import (
    Bond,
    Child,
    LessonEntry,
    NumberFigures,
    Report,
    RoundEntry,
    SharedSeat,
    Standing,
)
from potion_server.reports.findings import Evidence, findings
from potion_server.reports.hard import hard_things
from potion_server.reports.practice import children_at, previews
from potion_server.reports.progress import present_children
from potion_server.reports.scope import Scope
from potion_server.reports.singling_out import hardly_played, singled_out
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.words.bidi import unmarked
from potion_server.words.texts import say


class Built(NamedTuple):
    report: Report
    malformed: list[Lesson]


def build_report(connection: Connection, roster: Roster, scope: Scope, language: str) -> Built:
    lessons = load_lessons(connection, roster)
    covered = scope.select(lessons)
    tally, malformed = read_tally(connection, roster.id, covered, roster.children)
    return Built(report_on(tally, roster, lessons, covered, language), malformed)


def report_on(
    tally: Tally, roster: Roster, lessons: Sequence[Lesson], covered: Sequence[Lesson], language: str
) -> Report:
    children, everyone = roster.children, tally.values()
    paired = [
        child.id for seat in roster.seated if (mate := roster.partner_of(seat)) for child in (seat, mate)
    ]
    here = present_children(roster)
    # One round may have been at one table, and the other children had no chance to answer.
    is_whole = any(lesson.with_tasks for lesson in covered)
    expected = here.keys() if is_whole else here.keys() & {id for who in tally for id in who}
    evidence = Evidence(
        tally,
        whole=total(results.overall for results in everyone),
        numbers=by_number(everyone),
        hard=hard_things(everyone),
        singled=singled_out(tally),
        idle=hardly_played(tally, expected, paired),
        still_here=here,
        names={who: name_of(who, children, language) for who in {*tally, *((id,) for id in children)}},
    )
    hardest = evidence.hard.in_rounds.keys if evidence.hard.in_rounds else ()
    return Report(
        code=roster.code,
        name=roster.name,
        findings=findings(evidence, language),
        everyone=Standing(
            name=say(language, "report.everyone"),
            **_standing(everyone, evidence.whole, evidence.numbers, hardest),
        ),
        players=[
            Child(id=id, picture=child.picture, **_learner((id,), evidence))
            for id, child in sorted(children.items())
            if not child.removed or tally.get((id,), Results()).lessons
        ],
        pairs=[
            SharedSeat(ids=who, pictures=[children[id].picture for id in who], **_learner(who, evidence))
            for who in sorted(tally)
            if len(who) > 1
        ],
        practice=previews(tally, roster, language),
        tables={number: sorted(children_at(roster, number) & children.keys()) for number in roster.tables},
        lessons=[LessonEntry(each.id, each.started_at) for each in lessons],
        rounds=_round_entries(lessons, covered),
        archived=roster.archived,
        covered_lessons=[lesson.id for lesson in covered],
    )


def name_of(who: Who, children: Mapping[int, Player], language: str) -> str:
    first, *others = (children[id].name or say(language, f"picture.{children[id].picture}") for id in who)
    return unmarked(say(language, "common.pair", first=first, second=others[0])) if others else first


def _standing(
    results: Collection[Results], overall: Counts, numbers: Mapping[int, Counts], weak: Collection[int]
) -> dict[str, Any]:
    return {
        "points": sum(each.points for each in results),
        "brewed": sum(each.brewed for each in results),
        "late": sum(each.late for each in results),
        "tasks": sum(each.tasks.attempts for each in results),
        "tasks_right": sum(each.tasks.right for each in results),
        **overall.figures,
        "numbers": [NumberFigures(n, n in weak, **numbers[n].figures) for n in sorted(numbers)],
    }


def _learner(who: Who, evidence: Evidence) -> dict[str, Any]:
    results, singled = evidence.tally.get(who) or Results(), evidence.singled
    bonds = [
        Bond(bond.result, bond.terms, results.bonds[bond], _equation(bond)) for bond in sorted(results.bonds)
    ]
    weak = [number for number in results.by_number if (who, number) in singled.weak_numbers]
    return {
        "name": evidence.names[who],
        **_standing([results], results.overall, results.by_number, weak),
        "weak": who in singled.weak_in_rounds,
        "weak_in_tasks": who in singled.weak_in_tasks,
        "trend": singled.trends.get(who),
        "bonds": bonds,
        "lessons": results.lessons,
    }


@lru_cache(maxsize=4096)
def _equation(bond: Found) -> Equation:
    return Equation(bond.terms, bond.sign, bond.result)


def _round_entries(lessons: Sequence[Lesson], covered: Sequence[Lesson]) -> list[RoundEntry]:
    covered_ids = {each.id for lesson in covered for each in lesson.rounds}
    return [
        RoundEntry(
            each.id,
            each.lesson,
            each.number,
            each.started_at,
            tables=sorted(part.table for part in each.parts),
            covered=each.id in covered_ids,
        )
        for lesson in lessons
        for each in lesson.rounds
    ]
