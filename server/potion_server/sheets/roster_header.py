"""Finds the header of a class list, which may stand under a title and take two rows."""

from dataclasses import replace

from potion_server.sheets import roster_words as known
from potion_server.sheets.roster_headings import (
    Holds,
    holds_of,
    is_an_adults,
    is_name_heading,
    is_other_heading,
)
from potion_server.sheets.table import Row, Table, fold, words

_HEADER_WITHIN_ROWS = 40
# A title such as "Students", or a merged "Name" over "First" and "Last", stands this near the true header.
_TITLE_ROWS = 6


def find_header(table: Table) -> Row | None:
    """Of two rows, the lower, with what the upper says of each column."""

    def merit(index: int) -> tuple[bool, bool, bool]:
        row = rows[index]
        return len(_held(row) - {Holds.CHILD}) > 1, not row.filled[0].endswith(":"), len(row.filled) > 1

    rows = table.rows[:_HEADER_WITHIN_ROWS]
    first = next((index for index, row in enumerate(rows) if _may_be_header(row, rows)), None)
    if first is None:
        return None
    near = range(first, min(first + _TITLE_ROWS + 1, len(rows)))
    best = max((index for index in near if _may_be_header(rows[index], rows)), key=merit)
    if best + 1 < len(rows) and _continues(rows[best], rows[best + 1]):
        best += 1
    # A lone cell at the left is a title, and heads no column.
    above = [row for row in rows[max(0, best - _TITLE_ROWS) : best] if any(row.cells[1:])]
    return _joined(above[-1], rows[best]) if above else rows[best]


def _held(row: Row) -> set[Holds]:
    return {holds for cell in row.filled if (holds := holds_of(cell))}


def _may_be_header(row: Row, rows: tuple[Row, ...]) -> bool:
    held = _held(row)
    headings = [cell for cell in row.filled if is_name_heading(cell)] if held else []
    if len(headings) == 1 and headings[0] in known.ALSO_NAMES:
        return any(is_other_heading(cell) for cell in row.filled)
    if held == {Holds.CHILD} and not is_name_heading(row.filled[0]):
        # "Student" is also what a role column says, but then it says so again, or has no name below.
        column = row.cells.index(headings[0])
        others = {fold(other.cell(column)) for other in rows if other.number > row.number}
        return bool(others) and others.isdisjoint(known.CHILD) and others.isdisjoint(known.ADULT)
    return bool(held)


def _continues(upper: Row, lower: Row) -> bool:
    """Whether the row under a header is the header's second line, and not its first child."""
    under_names = [lower.cell(column) for column, cell in enumerate(upper.cells) if is_name_heading(cell)]
    return (
        any(under_names)
        and all(is_name_heading(cell) and cell not in known.ALSO_NAMES for cell in under_names if cell)
        and Holds.CHILD not in _held(lower)
    )


def _joined(upper: Row, lower: Row) -> Row:
    """A merged heading has its text in its first cell, and stands over those to its right."""
    kinds = [holds for cell in lower.cells if (holds := holds_of(cell))]
    is_header_too = bool(_held(upper)) and len(upper.filled) > 1
    if not (is_header_too or len(set(kinds)) < len(kinds)):
        return lower
    cells, over = [], ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        over = upper.cell(column) or over
        cells.append(_under(over, lower.cell(column)) if lower.cell(column) else upper.cell(column))
    joined = replace(lower, cells=tuple(cells))
    return joined if _held(joined) else lower


def _under(over: str, heading: str) -> str:
    both = f"{over} {heading}"
    if not is_name_heading(heading):
        return both if is_an_adults(over) else heading
    is_whose = is_an_adults(over) and ":" not in over
    is_which = holds_of(both) is not None and (
        holds_of(heading) is Holds.PLAIN or holds_of(over) in (None, Holds.CHILD)
    )
    if is_whose or is_which:
        return both
    # "Pupil's details" over one "Surname" tells it from another.
    child = next((word for word in words(over) if word in known.CHILD), "")
    return f"{child} {heading}".strip()
