"""Puts a class's report together."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import median
from typing import Any

from potion_server.learning.attempts import Who
from potion_server.learning.history import ClassRound, lessons_in, load_history, table_rounds
from potion_server.learning.tally import Counts, Results, Tally, by_number, read_tally, total
from potion_server.protocol.report import (
    Bond,
    Child,
    LessonEntry,
    LessonFigures,
    NumberFigures,
    Report,
    RoundEntry,
    SharedSeat,
    Standing,
)
from potion_server.reports.findings import findings
from potion_server.reports.practice import children_at, previews
from potion_server.reports.scope import Scope
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.storage.store import Store
from potion_server.words.texts import say


async def build_report(roster: Roster, store: Store, scope: Scope, language: str) -> Report:
    history = await store.read(partial(load_history, room_id=roster.id))
    covered, children = await asyncio.to_thread(scope.select, history), roster.children
    tally = await read_tally(store, roster.id, table_rounds(covered), children)

    def assemble() -> Report:
        names = {who: _name(who, children, language) for who in {*tally, *((id,) for id in children)}}
        return Report(
            code=roster.code,
            name=roster.name,
            findings=findings(tally, names, language),
            everyone=Standing(**_standing(say(language, "report.everyone"), list(tally.values()))),
            players=_children(tally, children, names),
            pairs=[
                SharedSeat(
                    ids=who, pictures=[children[id].picture for id in who], **_learner(names[who], results)
                )
                for who, results in sorted(tally.items())
                if len(who) > 1
            ],
            practice=previews(tally, roster, language),
            tables={
                number: sorted(children_at(roster, number) & children.keys()) for number in roster.tables
            },
            lessons=[LessonEntry(*lesson) for lesson in lessons_in(history)],
            rounds=_round_entries(history, covered),
        )

    return await asyncio.to_thread(assemble)


def _name(who: Who, children: Mapping[int, Player], language: str) -> str:
    first, *others = (children[id].name or say(language, f"picture.{children[id].picture}") for id in who)
    return say(language, "common.pair", first=first, second=others[0]) if others else first


def _children(tally: Tally, children: Mapping[int, Player], names: Mapping[Who, str]) -> list[Child]:
    listed = []
    for id, child in sorted(children.items()):
        results = tally.get((id,), Results())
        if results.by_lesson or not child.removed:
            listed.append(Child(id=id, picture=child.picture, **_learner(names[id,], results)))
    return listed


def _figures(counts: Counts) -> dict[str, Any]:
    return {
        "attempts": counts.attempts,
        "right": counts.right,
        "wrong": counts.wrong,
        "wrong_by_kind": counts.wrong_by_kind,
        "missed": counts.missed,
        "after_glow": counts.after_glow,
        "median_ms": round(median(counts.fast_times_ms)) if counts.fast_times_ms else None,
        "slow_median_ms": round(median(counts.slow_times_ms)) if counts.slow_times_ms else None,
    }


def _standing(name: str, results: Sequence[Results]) -> dict[str, Any]:
    return {
        "name": name,
        "points": sum(each.points for each in results),
        "brewed": sum(each.brewed for each in results),
        "late": sum(each.late for each in results),
        **_figures(total(each.overall for each in results)),
        "numbers": [
            NumberFigures(number, **_figures(counts)) for number, counts in by_number(results).items()
        ],
    }


def _learner(name: str, results: Results) -> dict[str, Any]:
    bonds = [Bond(bond.result, bond.terms, times, bond) for bond, times in results.bonds.items()]
    return {
        **_standing(name, [results]),
        "bonds": sorted(
            bonds, key=lambda bond: (bond.number, bond.equation.sign, len(bond.cards), bond.cards)
        ),
        "lessons": [
            LessonFigures(id, **_figures(counts)) for id, counts in sorted(results.by_lesson.items())
        ],
    }


def _round_entries(history: Sequence[ClassRound], covered: Sequence[ClassRound]) -> list[RoundEntry]:
    covered_ids = {each.id for each in covered}
    return [
        RoundEntry(
            each.id,
            each.lesson,
            each.number,
            each.started_at,
            tables=sorted(part.table for part in each.parts),
            covered=each.id in covered_ids,
        )
        for each in history
    ]
