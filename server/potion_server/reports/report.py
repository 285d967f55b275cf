"""A class's report, in the shape that `report.json` has."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from statistics import median
from typing import Any

from msgspec import Struct

from potion_server.reports.findings import Finding, findings
from potion_server.reports.history import ClassRound, lessons_in, load_history, table_rounds
from potion_server.reports.practice import Practice, children_in, previews
from potion_server.reports.scope import Scope
from potion_server.reports.tally import Counts, Results, Tally, Who, by_number, read_tally, total
from potion_server.room.room import Room
from potion_server.storage.rooms import Player
from potion_server.words.texts import say


class Figures(Struct, kw_only=True):
    attempts: int
    right: int
    wrong: int
    wrong_by_kind: dict[str, int]
    missed: int
    after_glow: int
    median_ms: int | None
    slow_median_ms: int | None


class NumberFigures(Figures):
    number: int


class LessonFigures(Figures):
    lesson: int


class Bond(Struct):
    number: int
    cards: tuple[int, ...]
    times: int


class Standing(Figures, kw_only=True):
    name: str
    points: int
    brewed: int
    late: int
    numbers: list[NumberFigures]


class Learner(Standing, kw_only=True):
    bonds: list[Bond]
    lessons: list[LessonFigures]


class Child(Learner, kw_only=True):
    id: int
    picture: str


class Pair(Learner, kw_only=True):
    ids: Who
    pictures: list[str]


class LessonEntry(Struct):
    id: int
    started_at: int


class RoundEntry(Struct):
    id: int
    lesson: int
    number: int
    started_at: int
    tables: list[int]
    covered: bool


class Report(Struct):
    code: str
    name: str
    findings: list[Finding]
    everyone: Standing
    players: list[Child]
    pairs: list[Pair]
    practice: list[Practice]
    tables: dict[int, list[int]]
    lessons: list[LessonEntry]
    rounds: list[RoundEntry]


async def build_report(room: Room, scope: Scope, language: str) -> Report:
    store, record = room.world.store, room.record
    history = await store.read(partial(load_history, room_id=record.id))
    covered = await asyncio.to_thread(scope.select, history)
    children = {id: player for id, player in room.players.items() if not player.teacher}
    tables = {
        number: (
            room.settings_at(number).level,
            children_in(s for s in room.seats.values() if s.host is host),
        )
        for number, host in room.hosts.items()
    }
    tally = await read_tally(store, record.id, table_rounds(covered), children)

    def assemble() -> Report:
        names = {who: _name(who, children, language) for who in {*tally, *((id,) for id in children)}}
        return Report(
            code=record.code,
            name=record.name,
            findings=findings(tally, names, language),
            everyone=Standing(**_standing(say(language, "report.everyone"), list(tally.values()))),
            players=_children(tally, children, names),
            pairs=[
                Pair(ids=who, pictures=[children[id].picture for id in who], **_learner(names[who], results))
                for who, results in sorted(tally.items())
                if len(who) > 1
            ],
            practice=previews(tally, tables, language),
            tables={number: sorted(seated & children.keys()) for number, (_, seated) in tables.items()},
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
    bonds = [Bond(sum(cards), cards, times) for cards, times in results.bonds.items()]
    return {
        **_standing(name, [results]),
        "bonds": sorted(bonds, key=lambda bond: (bond.number, len(bond.cards), bond.cards)),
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
