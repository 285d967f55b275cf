"""Facts, steps and growth as rows of the report's files. They are as they stand now, whatever is covered."""

from collections.abc import Iterable, Iterator, Mapping

from potion_engine.learner import Standing
from potion_engine.path import PATH
from potion_engine.strands import FACTS
from potion_server.protocol.progress import ChildProgress, Progress
from potion_server.reports.scope import Scope
from potion_server.sheets.writer import Cell
from potion_server.words.levels import level_name
from potion_server.words.texts import say

Row = list[Cell]

PROGRESS_COLUMNS = (
    "step",
    "working_on",
    "secure_count",
    "learning_count",
    "next_facts",
    "secure_facts",
    "learning_facts",
)
_STANDINGS: tuple[Standing, ...] = ("secure", "learning")


def progress_cells(child: ChildProgress | None, language: str) -> Row:
    """Under `PROGRESS_COLUMNS`."""
    if child is None or not (child.facts or child.placed):
        return [None] * len(PROGRESS_COLUMNS)
    secure, learning = (
        [name for name, each in child.facts.items() if each == wanted] for wanted in _STANDINGS
    )
    working_on = (
        level_name(language, child.working_on) if child.working_on else say(language, "report.path.finished")
    )
    steps = (level_name(language, child.step), working_on) if child.placed else (None, None)
    return [
        *steps,
        len(secure),
        len(learning),
        *map(_written, (child.next_facts, secure, learning)),
    ]


def fact_rows(progress: Progress, names: Mapping[int, str], language: str) -> Iterator[Row]:
    words = {standing: say(language, f"report.facts.{standing}") for standing in _STANDINGS}
    headings = (
        say(language, f"report.column.{column}")
        for column in ("fact", "step_of_fact", "secure_for", "learning_for")
    )
    yield [*headings, *(names[child.id] for child in progress.players)]
    for step in PATH:
        for fact in step.facts:
            standings = [child.facts.get(str(fact)) for child in progress.players]
            counts = (standings.count(standing) for standing in _STANDINGS)
            cells = (standing and words[standing] for standing in standings)
            yield [fact.equation.expression, level_name(language, step.id), *counts, *cells]


def step_rows(progress: Progress, names: Mapping[int, str], language: str) -> Iterator[Row]:
    yield [
        say(language, f"report.column.{column}")
        for column in ("step_of_fact", "children", "names", "next_facts")
    ]
    groups = {group.step: group for group in progress.groups}

    def row(title: str, ids: list[int], facts: Iterable[str] = ()) -> Row:
        return [title, len(ids), ", ".join(names[id] for id in ids) or None, _written(facts)]

    for step in PATH:
        group = groups.get(step.id)
        yield row(level_name(language, step.id), *((group.players, group.facts) if group else ([], [])))
    yield row(
        say(language, "report.path.finished"),
        [child.id for child in progress.players if child.placed and not child.working_on],
    )
    yield row(
        say(language, "report.path.unplaced"), [child.id for child in progress.players if not child.placed]
    )


def growth_rows(progress: Progress, names: Mapping[int, str], scope: Scope, language: str) -> Iterator[Row]:
    headings = (say(language, f"report.column.{column}") for column in ("lesson", "class_mean"))
    yield [*headings, *(names[child.id] for child in progress.players)]
    lines = [progress.growth, *(child.growth for child in progress.players)]
    columns = [{point.at: point.secure for point in line} for line in lines]
    for at in sorted({at for column in columns for at in column}):
        yield [f"{scope.local_time(at):%Y-%m-%d %H:%M}", *(column.get(at) for column in columns)]


def _written(names: Iterable[str]) -> str | None:
    """With a true minus sign, since a spreadsheet would read "7-3" as a date."""
    return ", ".join(FACTS[name].equation.expression for name in names) or None
