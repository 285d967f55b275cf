"""A report as CSV and as a workbook. A cell with no data is empty, never 0."""

from collections.abc import Iterator
from typing import NamedTuple

from potion_engine.cards import TAKE
from potion_engine.recipes import RECIPES
from potion_server.learning.counts import WRONG_KINDS
from potion_server.protocol.progress import Progress
from potion_server.protocol.report import Child, Figures, Learner, LessonFigures, Report, Standing
from potion_server.reports.progress_rows import (
    PROGRESS_COLUMNS,
    Row,
    fact_rows,
    growth_rows,
    progress_cells,
    step_rows,
)
from potion_server.reports.scope import Scope
from potion_server.sheets.writer import write_csv, write_xlsx
from potion_server.words.bidi import for_spreadsheets
from potion_server.words.texts import say


class Contents(NamedTuple):
    report: Report
    progress: Progress
    scope: Scope
    language: str


def report_csv(contents: Contents) -> bytes:
    return write_csv(_children(contents.report, contents.progress, contents.language), contents.language)


def report_xlsx(contents: Contents) -> bytes:
    report, progress, scope, language = contents
    names = {child.id: child.name for child in report.players}
    sheets = {
        "children": _children(report, progress, language),
        "heat_map": _heat_map(report, language),
        "numbers": _numbers(report, language),
        "bonds": _bonds(report, language),
        "lessons": _lessons(report, scope, language),
        "summary": _summary(report, scope, language),
        "facts": fact_rows(progress, names, language),
        "steps": step_rows(progress, names, language),
        "growth": growth_rows(progress, names, scope, language),
    }
    return write_xlsx({say(language, f"report.sheet.{name}"): rows for name, rows in sheets.items()})


def file_stem(report: Report, scope: Scope) -> str:
    return "-".join(["report", report.code, *dict.fromkeys(_days_covered(report, scope))])


def _days_covered(report: Report, scope: Scope) -> list[str]:
    """The first and the last, if any."""
    starts = [each.started_at for each in report.rounds if each.covered]
    tasks_alone = {*report.covered_lessons} - {each.lesson for each in report.rounds}
    starts += (each.started_at for each in report.lessons if each.id in tasks_alone)
    starts.sort()
    return [f"{scope.local_time(at):%Y-%m-%d}" for at in starts[:1] + starts[-1:]]


def _learners(report: Report) -> list[Learner]:
    return [*report.players, *report.pairs]


def _headings(language: str, *columns: str) -> Row:
    return [say(language, f"report.column.{column}") for column in columns]


def _figure_headings(language: str) -> Row:
    return [
        *_headings(language, "attempts", "right", "percent", "wrong"),
        *(say(language, f"report.kind.{kind}") for kind in WRONG_KINDS),
        *_headings(language, "missed", "after_glow", "median_s", "slow_median_s"),
    ]


def _figure_cells(figures: Figures) -> Row:
    return [
        figures.attempts,
        figures.right,
        _percent(figures),
        figures.wrong,
        *(figures.wrong_by_kind[kind] for kind in WRONG_KINDS),
        figures.missed,
        figures.after_glow,
        _seconds(figures.median_ms),
        _seconds(figures.slow_median_ms),
    ]


def _if_raced(figures: Figures, cells: Row) -> Row:
    return cells if figures.attempts or figures.after_glow else [None] * len(cells)


def _task_cells(figures: Standing | LessonFigures) -> Row:
    return [figures.tasks, figures.tasks_right] if figures.tasks else [None, None]


def _rounded(dividend: int, divisor: int) -> int:
    """Halves round up, as on the page. `round` would take them to the even number."""
    return (2 * dividend + divisor) // (2 * divisor)


def _seconds(ms: int | None) -> float | None:
    return None if ms is None else _rounded(ms, 100) / 10


def _percent(figures: Figures | None) -> int | None:
    return _rounded(100 * figures.right, figures.attempts) if figures and figures.attempts else None


def _under_each_number(report: Report, standing: Standing) -> list[Figures | None]:
    own = {figures.number: figures for figures in standing.numbers}
    return [own.get(figures.number) for figures in report.everyone.numbers]


def _children(report: Report, progress: Progress, language: str) -> Iterator[Row]:
    # Two columns for a number, since a spreadsheet would read "3/4" as a date.
    header = _headings(language, "name", "points", "brewed", "late") + _figure_headings(language)
    for figures in report.everyone.numbers:
        header.append(say(language, "report.column.right_at", number=figures.number))
        header.append(say(language, "report.column.attempts_at", number=figures.number))
    yield header + _headings(language, "tasks", "tasks_right", *PROGRESS_COLUMNS)
    known = {child.id: child for child in progress.players}
    for learner in _learners(report):
        row: Row = [learner.points, learner.brewed, learner.late, *_figure_cells(learner)]
        for cell in _under_each_number(report, learner):
            row += [cell.right, cell.attempts] if cell and cell.attempts else [None, None]
        child = known.get(learner.id) if isinstance(learner, Child) else None
        yield [
            learner.name,
            *_if_raced(learner, row),
            *_task_cells(learner),
            *progress_cells(child, language),
        ]


def _heat_map(report: Report, language: str) -> Iterator[Row]:
    yield [*_headings(language, "name"), *(figures.number for figures in report.everyone.numbers)]
    for standing in (report.everyone, *_learners(report)):
        yield [standing.name, *map(_percent, _under_each_number(report, standing))]


def _numbers(report: Report, language: str) -> Iterator[Row]:
    yield _headings(language, "name", "number") + _figure_headings(language)
    for standing in (report.everyone, *_learners(report)):
        for figures in standing.numbers:
            yield [standing.name, figures.number, *_figure_cells(figures)]


def _bonds(report: Report, language: str) -> Iterator[Row]:
    signs = {bond.equation.sign for learner in _learners(report) for bond in learner.bonds}
    heading = "bond_or_taking" if RECIPES[TAKE].sign in signs else "bond"
    yield _headings(language, "name", "number", heading, "times")
    for learner in _learners(report):
        for bond in learner.bonds:
            yield [learner.name, bond.number, bond.equation.expression, bond.times]


def _lessons(report: Report, scope: Scope, language: str) -> Iterator[Row]:
    began = {lesson.id: f"{scope.local_time(lesson.started_at):%Y-%m-%d %H:%M}" for lesson in report.lessons}
    yield (
        _headings(language, "name", "lesson")
        + _figure_headings(language)
        + _headings(language, "tasks", "tasks_right")
    )
    for learner in _learners(report):
        for figures in learner.lessons:
            yield [
                learner.name,
                began[figures.lesson],
                *_if_raced(figures, _figure_cells(figures)),
                *_task_cells(figures),
            ]


def _summary(report: Report, scope: Scope, language: str) -> Iterator[Row]:
    yield [report.name or report.code]
    if days := _days_covered(report, scope):
        rounds = sum(each.covered for each in report.rounds)
        yield [say(language, "report.covers", first=days[0], last=days[1], rounds=rounds)]
    for finding in report.findings:
        yield [for_spreadsheets(finding.text)]
