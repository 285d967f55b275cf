"""A class's report, as `report.json` has it."""

from msgspec import Struct

from potion_engine.recipes import Equation


class Finding(Struct):
    kind: str
    attempts: int
    text: str


class Practice(Struct):
    """What a practice round leans on, at one table or with `table` None at all."""

    table: int | None
    numbers: list[int]
    message: str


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
    numbers: list[NumberFigures]


class Learner(Standing, kw_only=True):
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
