"""How often the report says what is not so, and finds what is: `python -m bench.report_findings`.

Classes of 28 simulated children play five lessons on the real engine, and the real report is read after the
first and the fifth. The children differ in speed, as in `bench.simulated_class`, but all err at one rate.
In the rows with a hard number, they err twice as often on one from 5 to 10. A lesson is two rounds of `to-10`
at tables of four, or else the ten minutes, with tasks, corks and a race at each table's own level.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import combinations, count
from random import Random
from typing import NamedTuple

from sqlalchemy import create_engine

from bench.simulated_class import Children, new_class, steady
from harness.pupils import TASK_SHARE_OF_USUAL
from harness.results import Row, print_table, report
from harness.simulated_race import race
from harness.ten_minutes import Lesson
from harness.term import store_lesson
from potion_engine.desk import Desk
from potion_engine.seating import seat_in_order, table_sizes
from potion_engine.tasks import answer_of
from potion_server.protocol.pictures import PICTURES
from potion_server.protocol.settings import Settings
from potion_server.reports.report import build_report
from potion_server.reports.scope import Scope
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player, RoomRecord, create_room, save_room
from potion_server.storage.schema import metadata

LESSONS, ROUNDS_A_LESSON, DAY_MS = 5, 2, 86_400_000
MOST_FALSE, LEAST_FOUND = 0.05, 0.8
CLAIMS = ("a hardest number", "a hard fact or recipe", "a trend", "a weak child", "a red cell of a child's")


class Setting(NamedTuple):
    with_tasks: bool
    errs: float
    has_hard_number: bool = False

    def __str__(self):
        return f"{'the ten minutes' if self.with_tasks else 'rounds alone'}, {self.errs:.0%} wrong"


class Erring(NamedTuple):
    usual: float
    hard_number: int | None

    def on(self, number, rng):
        return rng.random() < self.usual * (2 if number == self.hard_number else 1)


@dataclass
class EqualChildren(Children):
    erring: Erring

    def errs(self, child, brew):
        return self.erring.on(brew.potion.number, self.rng)


@dataclass
class EqualPupil:
    """What a `Lesson` asks of a pupil."""

    usual_ms: float
    erring: Erring
    kind: str = "equal"

    def mean_ms(self, fact):
        return self.usual_ms * TASK_SHARE_OF_USUAL

    def answer(self, task, rng):
        right = answer_of(task)
        others = [
            hand for hand in combinations((card.id for card in task.cards), len(right)) if hand != right
        ]
        cards = rng.choice(others) if self.erring.on(task.fact.result, rng) else right
        return cards, round(self.mean_ms(task.fact) * steady(rng))

    def race(self, fact, rng):
        return not self.erring.on(fact.result, rng), round(self.usual_ms * steady(rng))


def rounds_alone(usual_ms, erring, rng):
    plan = seat_in_order(list(usual_ms), table_sizes(len(usual_ms), "auto"), rng)
    tables = [
        {child: usual_ms[child] for child in plan if plan[child] == table} for table in set(plan.values())
    ]
    return [
        race(Settings().new_round(rng), EqualChildren(table, rng, steady, erring))
        for table in tables * ROUNDS_A_LESSON
    ]


def claims_in(made):
    kinds = {finding.kind for finding in made.findings}
    return (
        "hardest" in kinds,
        bool(kinds & {"hard_facts", "taking", "missing_numbers", "three_cards"}),
        any(child.trend for child in made.players),
        any(child.weak or child.weak_in_tasks for child in made.players),
        any(cell.weak for child in made.players for cell in child.numbers),
    )


def one_class(setting, seed):
    """What its reports said, by the number of lessons."""
    rng, ids, said = Random(f"{setting} {setting.has_hard_number} {seed}"), count(1), Counter()
    usual_ms = new_class(rng)
    erring = Erring(setting.errs, rng.randint(5, 10) if setting.has_hard_number else None)
    pupils = {child: EqualPupil(ms, erring) for child, ms in usual_ms.items()}
    desks, children = dict.fromkeys(pupils, Desk()), [Player(id, "", PICTURES[id]) for id in pupils]
    with create_engine("sqlite://").begin() as connection:
        metadata.create_all(connection)
        room = create_room(connection, RoomRecord("", Settings(), 0))
        save_room(connection, room, children)
        for day in range(1, LESSONS + 1):
            lesson = Lesson(pupils, desks, day, rng)
            if setting.with_tasks:
                lesson.play()
            else:
                lesson.races = rounds_alone(usual_ms, erring, rng)
            store_lesson(connection, room, lesson, day * DAY_MS, ids)
            if day in (1, LESSONS):
                made = build_report(connection, Roster.of(room, children), Scope(), "en").report
                said.update(
                    (day, claim) for claim, is_made in zip(CLAIMS, claims_in(made), strict=True) if is_made
                )
                said[day, "found"] += any(
                    f.kind == "hardest" and erring.hard_number in f.numbers for f in made.findings
                )
    return said


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--classes", type=int, default=200, help="fewer for the rows that are slow or need no more"
    )
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    equal = [Setting(False, 0.1), Setting(False, 0.3), Setting(True, 0.2)]
    unequal = [Setting(False, 0.1, True), Setting(True, 0.1, True)]
    classes = {setting: options.classes // (2 if setting.with_tasks else 1) for setting in equal}
    classes |= dict.fromkeys(unequal, options.classes // 4)
    with ProcessPoolExecutor(options.processes) as pool:
        said = {
            setting: sum(pool.map(partial(one_class, setting), range(classes[setting])), Counter())
            for setting in classes
        }

    def share(setting, day, claim):
        return said[setting][day, claim] / classes[setting]

    cases = [(setting, day) for setting in equal for day in (1, LESSONS)]
    print_table(
        ("equal children", "lessons", "classes", *CLAIMS),
        [(*case, classes[case[0]], *(f"{share(*case, claim):.1%}" for claim in CLAIMS)) for case in cases],
    )
    worst = {claim: max(share(*case, claim) for case in cases) for claim in CLAIMS}
    found = {setting: share(setting, LESSONS, "found") for setting in unequal}
    report(
        [
            Row(f"{claim}, at worst", f"{n:.1%}", f"at most {MOST_FALSE:.0%}", n <= MOST_FALSE)
            for claim, n in worst.items()
        ]
        + [
            Row(
                f"a hard number is found: {setting}, {classes[setting]} classes",
                f"{n:.1%}",
                f"at least {LEAST_FOUND:.0%}",
                n >= LEAST_FOUND,
            )
            for setting, n in found.items()
        ]
    )


if __name__ == "__main__":
    main()
