"""How often simulated children earn a present, and meet the week's goal: `python -m bench.presents`.

Classes from `harness.pupils` play a school year on the real engine, with no server. A child is slow or quick
by their right answers in the year: the lowest and the highest tenth of those who try. On any day one child in
twenty is away.
"""

import argparse
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from statistics import fmean, median

import msgspec

from harness.pupils import Pupil, new_class
from harness.simulated_race import race
from harness.ten_minutes import Lesson, Table
from potion_engine import events as ev
from potion_engine.desk import Desk, credited, taught
from potion_engine.wardrobe import DESIGN_OF
from potion_engine.week import DAY_MS, Today, Week, week_on
from potion_server.learning.evidence import answers_in, evidence_in
from potion_server.protocol.settings import Settings

WEEKS, AWAY, A_MONTH, A_TABLE, ROUNDS = 38, 0.05, 20, 4, 2
LONGEST_WAIT = 5
A_MONDAY = 4 * DAY_MS


@dataclass
class Child:
    pupil: Pupil
    desk: Desk = field(default_factory=Desk)
    rights: int = 0
    presents: list[int] = field(default_factory=list)  # in all, after each lesson that they came to

    @property
    def waits(self):
        """In lessons: between those that gave a present, and from the last of them to the year's end."""
        gave = [n for n, (before, after) in enumerate(pairwise([0, *self.presents])) if after > before]
        return [later - earlier for earlier, later in pairwise([0, *gave, len(self.presents) - 1])]


def ten_minutes(lesson):
    return lesson.play()


def printed_races(lesson):
    """Two rounds at the first level, at tables drawn by lot, with no tasks."""
    children, rng = lesson.rng.sample([*lesson.pupils], len(lesson.pupils)), lesson.rng
    for first in [*range(0, len(children), A_TABLE)] * ROUNDS:
        started = Settings(pairs_only=True, time_limit_ms=600_000).new_round(rng)
        lesson.races.append(played := race(started, Table(children[first : first + A_TABLE], lesson)))
        events = [event for _, event in played]
        for child, attempt in evidence_in(events, lesson.day):
            lesson.desks[child] = taught(lesson.desks[child], attempt)
        for child, right in answers_in(events):
            lesson.desks[child] = credited(lesson.desks[child], right, lesson.day)
    return lesson


def year_of(seed, size, days, play):
    """The children afterwards, and each week as it ended."""
    rng, week, weeks, lessons = Random(seed), Week(), [], 0
    children = {id: Child(pupil) for id, pupil in new_class(rng).items() if id <= size}
    for day in range(7 * WEEKS):
        if day % 7 in days and (here := [id for id in children if rng.random() >= AWAY]):
            lessons += 1
            pupils, desks = ({id: getattr(children[id], part) for id in here} for part in ("pupil", "desk"))
            lesson = play(Lesson(pupils, desks, lessons, rng))
            events = (event for played in lesson.races for _, event in played)
            raced = Counter(each.player for each in events if isinstance(each, ev.Brewed | ev.CameLate))
            rights = raced + Counter(id for id, _, attempt in lesson.first_tries if attempt.right)
            for id, desk in desks.items():
                children[id].desk, children[id].rights = desk, children[id].rights + rights[id]
                children[id].presents.append(desk.presents)
            sums = raced.total() + sum(desk.done_in(lessons) for desk in desks.values())
            week = week_on(Today(A_MONDAY + day * DAY_MS, lessons, size, play is ten_minutes), week, sums)
        if day % 7 == 5:
            weeks.append(week)
        for child in children.values():
            child.pupil.sleep()
    return [*children.values()], weeks


def figures(years):
    everyone = [child for children, _ in years for child in children]
    trying = sorted((each for each in everyone if each.pupil.kind != "tapper"), key=lambda each: each.rights)
    tenth = max(1, len(trying) // 10)
    slow, quick = trying[:tenth], trying[-tenth:]
    tappers = [each.presents[-1] for each in everyone if each.pupil.kind == "tapper"]
    waits = [wait for child in slow for wait in child.waits]
    weeks = [week for _, weeks in years for week in weeks]
    return {
        "have a present from their first lesson": f"{fmean(c.presents[0] > 0 for c in trying):.0%}",
        "a slow child's lessons between presents: median; longest": f"{median(waits):.0f}; {max(waits)}",
        "presents in the year: fewest; median; most": "; ".join(
            f"{of(child.presents[-1] for child in trying):.0f}" for of in (min, median, max)
        ),
        f"the most after {A_MONTH} lessons, of {len(DESIGN_OF)}": max(
            c.presents[A_MONTH - 1] for c in trying
        ),
        "the most that a random tapper has": max(tappers, default=""),
        "shelves finished, of 15: slow; quick": "; ".join(
            f"{median(len(child.desk.book.finished) for child in some):.0f}" for some in (slow, quick)
        ),
        "weeks whose goal is met": f"{fmean(week.done >= week.goal for week in weeks):.0%}",
        "the largest desk, in bytes": max(len(msgspec.json.encode(child.desk)) for child in everyone),
    }, (
        max(waits) <= LONGEST_WAIT
        and all(child.presents[0] for child in trying)
        and max(tappers, default=0) <= min(child.presents[-1] for child in trying)
        and max(child.presents[-1] for child in trying) < len(DESIGN_OF)
    )


WAYS = {
    "ten minutes, daily": (28, range(5), ten_minutes),
    "twice a week": (28, (0, 3), ten_minutes),
    "three children, twice a week": (3, (0, 3), ten_minutes),
    "printed races only, twice a week": (28, (0, 3), printed_races),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.classes)
    columns, met = zip(
        *(figures([year_of(seed, *way) for seed in seeds]) for way in WAYS.values()), strict=True
    )
    print(f"| | {' | '.join(WAYS)} |\n|{' --- |' * (len(WAYS) + 1)}")
    for measure in columns[0]:
        print(f"| {measure} | {' | '.join(str(column[measure]) for column in columns)} |")
    # A race alone gives its slowest child next to no answers, so the targets are for lessons with tasks.
    if not all(met[:-1]):
        raise SystemExit("A target is missed.")


if __name__ == "__main__":
    main()
