"""Adds up lessons for each child or pair: by number, by recipe, by fact and by lesson."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection

from potion_engine.facts import Fact
from potion_engine.strands import FACTS
from potion_server.learning.attempts import Who, attempts_in
from potion_server.learning.chance import Score
from potion_server.learning.counts import Counts, Outcome, total
from potion_server.learning.lessons import Lesson, read_afresh
from potion_server.learning.played import Found, Played, Posed, happening_in, is_sound, played_in
from potion_server.learning.summary import played_from
from potion_server.protocol.report import LessonFigures
from potion_server.storage.summaries import load_summaries

# Tasks move on with a child, so older ones say nothing of what is hard for them now.
LESSONS_OF_TASKS = 10

# A potion's op and card count. One card goes with a given number.
Shape = tuple[str, int]


def score_of(counts: Counts) -> Score:
    return Score(counts.right, counts.attempts)


@dataclass
class Results:
    """Of one child or pair."""

    points: int = 0
    brewed: int = 0
    late: int = 0
    lessons: list[LessonFigures] = field(default_factory=list)
    overall: Counts = field(default_factory=Counts)
    by_number: defaultdict[int, Counts] = field(default_factory=lambda: defaultdict(Counts))
    # By a potion's op and card count, and the outcome.
    by_shape: Counter[tuple[str, int, str]] = field(default_factory=Counter)
    missed_potions: Counter[Posed] = field(default_factory=Counter)
    bonds: dict[Found, int] = field(default_factory=dict)
    # First tries at tasks, in the latest lessons only.
    by_fact: dict[Fact, Score] = field(default_factory=dict)

    @cached_property
    def races(self) -> Score:
        return score_of(self.overall)

    @cached_property
    def tasks(self) -> Score:
        lessons = self.lessons
        return Score(sum([each.tasks_right for each in lessons]), sum([each.tasks for each in lessons]))

    @cached_property
    def on_number(self) -> dict[int, Score]:
        return {number: score_of(counts) for number, counts in self.by_number.items()}

    def on_shapes(self, is_meant: Callable[[Shape], bool]) -> Score:
        outcomes = Counter[str]()
        for (op, cards, outcome), times in self.by_shape.items():
            outcomes[outcome] += times if is_meant((op, cards)) else 0
        return Score(outcomes["fast"] + outcomes["slow"], outcomes.total() - outcomes["glow"])


Tally = dict[Who, Results]


class Counted(NamedTuple):
    tally: Tally
    malformed: list[Lesson]  # these were counted afresh, and want summing up again


def by_number(results: Iterable[Results]) -> dict[int, Counts]:
    groups = defaultdict(list)
    for each in results:
        for number, counts in each.by_number.items():
            groups[number].append(counts)
    return {number: total(groups[number]) for number in sorted(groups)}


def read_tally(
    connection: Connection, room_id: int, lessons: Sequence[Lesson], children: Collection[int]
) -> Counted:
    """Seats that hold anyone but `children` are left out."""
    summed = {lesson.id: lesson.summary for lesson in lessons if lesson.summary}
    found: dict[Who, dict[int, Played | None]] = defaultdict(dict)
    for child in children if summed else ():
        for id, _, data in load_summaries(connection, room_id, child, summed):
            if id in summed:
                found[child,][id] = played_from(data)
    for id, summary in summed.items():
        for pair, played in summary.pairs:
            found[pair][id] = played

    def count_afresh(some: Sequence[Lesson]) -> None:
        for lesson, rounds, tries in read_afresh(connection, room_id, some):
            for own in found.values():
                own.pop(lesson.id, None)
            attempts = (attempts_in(played.game, events) for played, events in rounds)
            for who, played in played_in(attempts, tries).items():
                found[who][lesson.id] = played

    lately = {lesson.id for lesson in lessons[-LESSONS_OF_TASKS:]}
    unsound: set[int] = set()

    def add_up() -> Tally:
        theirs = (who for who in found if all(id in children for id in who))
        return {who: _results(found[who], lately, unsound) for who in theirs}

    count_afresh([lesson for lesson in lessons if not lesson.summary])
    tally = add_up()
    if malformed := [lesson for lesson in lessons if lesson.id in unsound]:
        count_afresh(malformed)
        tally = add_up()
    return Counted(tally, malformed)


def _results(lessons: dict[int, Played | None], lately: Collection[int], unsound: set[int]) -> Results:
    """A year's report spends most of its time here."""
    results = Results()
    times_ms: defaultdict[str, list[int]] = defaultdict(list)
    for id, played in sorted(lessons.items()):
        if played is None or not is_sound(played):
            unsound.add(id)
            continue
        for word, took_ms in zip(played.happened.split(" "), played.times_ms, strict=False):
            times_ms[word].append(took_ms)
        results.points += played.points
        results.brewed += played.brewed
        results.late += played.late
        if played.times_ms or played.figures.tasks:
            played.figures.lesson = id
            results.lessons.append(played.figures)
    for word in _count_happenings(results, times_ms):
        unsound.update(id for id, played in lessons.items() if played and word in played.happened.split(" "))
    results.by_fact = _by_fact([played for id in lately if (played := lessons.get(id))])
    return results


def _count_happenings(results: Results, times_ms: Mapping[str, list[int]]) -> list[str]:
    """Returns the words that are malformed."""
    malformed = []
    cells: defaultdict[tuple[int | None, Outcome], list[int]] = defaultdict(list)
    shapes, bonds, missed = defaultdict[tuple[str, int, str], int](int), results.bonds, results.missed_potions
    for word, times in times_ms.items():
        if (happening := happening_in(word)) is None:
            malformed.append(word)
            continue
        outcome, posed, bond = happening
        if posed is None:
            cells[None, outcome] += times
            continue
        number, op, cards, _ = posed
        cells[number, outcome] += times
        shapes[op, cards, outcome] += len(times)
        if bond:
            bonds[bond] = bonds.get(bond, 0) + len(times)
        elif outcome != "glow":
            missed[posed] = missed.get(posed, 0) + len(times)
    results.by_shape.update(shapes)
    for (on_number, outcome), times in cells.items():
        times.sort()  # runs that are in order make each later median quick
        results.overall.add(outcome, times)
        if on_number is not None:
            results.by_number[on_number].add(outcome, times)
    results.overall.fast_times_ms.sort()
    return malformed


def _by_fact(lessons: Sequence[Played]) -> dict[Fact, Score]:
    right = " ".join(played.tasks_right for played in lessons).split()
    wrong = " ".join(played.tasks_wrong for played in lessons).split()
    misses, tries = Counter(wrong), Counter(right + wrong)
    return {FACTS[name]: Score(n - misses.get(name, 0), n) for name, n in tries.items() if name in FACTS}
