"""A class's report, as `report.json` has it."""

from msgspec import Struct

from potion_engine.recipes import Equation


class Finding(Struct):
    """`players` and `numbers` are those that it names."""

    kind: str
    attempts: int
    text: str
    players: list[int]
    numbers: list[int]


class Practice(Struct, omit_defaults=True):
    """What a practice round leans on, at one table or with `table` None at all."""

    table: int | None
    numbers: list[int]
    message: str
    facts: list[str] = []


class Figures(Struct, kw_only=True):
    """Of races and the slow game. Tasks are counted apart."""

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
    weak: bool  # beyond chance


class LessonFigures(Figures, kw_only=True, gc=False):
    lesson: int
    tasks: int
    tasks_right: int


class Bond(Struct, gc=False):
    """`cards` are the equation's terms, so a given number is among them."""

    number: int
    cards: tuple[int, ...]
    times: int
    equation: Equation


class Standing(Figures, kw_only=True):
    name: str
    points: int
    brewed: int
    late: int
    tasks: int
    tasks_right: int
    numbers: list[NumberFigures]


class Trend(Struct):
    """Attempts in rounds, in the earlier and the later half of a learner's lessons."""

    earlier_right: int
    earlier_attempts: int
    later_right: int
    later_attempts: int


class Learner(Standing, kw_only=True):
    """It is `weak` in rounds, `weak_in_tasks`, or has a `trend`, only if that is beyond chance."""

    weak: bool
    weak_in_tasks: bool
    trend: Trend | None
    bonds: list[Bond]
    lessons: list[LessonFigures]


class Child(Learner, kw_only=True):
    id: int
    picture: str


class SharedSeat(Learner, kw_only=True):
    ids: tuple[int, ...]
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
    pairs: list[SharedSeat]
    practice: list[Practice]
    tables: dict[int, list[int]]
    lessons: list[LessonEntry]
    rounds: list[RoundEntry]
    covered_lessons: list[int]
    archived: bool
