"""Class lists with a header: the name in each row, and whether it is a child's."""

import re
from dataclasses import replace
from itertools import pairwise

from potion_server.protocol.class_lists import LeftOut
from potion_server.sheets import roster_words as known
from potion_server.sheets.enrolment import not_enrolled, without_repeats
from potion_server.sheets.namesakes import Listed
from potion_server.sheets.roster_cells import bare_name, is_data, is_for_signing, why_not_a_child
from potion_server.sheets.roster_columns import NameColumns, blocks_of, chosen_columns, name_columns
from potion_server.sheets.roster_headings import is_headed, is_id_heading, is_name_heading
from potion_server.sheets.table import Row, Table, fold

_INITIALS = re.compile(r"\b[^\W\d]\. ?[^\W\d]\.")
_NUMBER = re.compile(r"\d{1,9}([.,]\d{1,9})?", re.ASCII)
_FOOT_ROWS = 8


def read_headed(table: Table, header: Row, column: int | None = None) -> list[Listed]:
    """`column` is the teacher's own choice of the one with the names."""
    rows = [row for row in table.rows if row.number > header.number]
    if table.delimiter == "," and len(header.cells) == 1:
        rows = [_rejoined(row) for row in rows]
    if column is not None:
        return _children(header, rows, chosen_columns(header, rows, column))
    return [
        child
        for heading, block in blocks_of(header, rows)
        for child in _children(heading, block, name_columns(heading, block))
    ]


def _rejoined(row: Row) -> Row:
    """Under a lone heading, "Vale, Uma" is one name."""
    parts = [cell for cell in row.filled if not is_data(cell)] if ", " in row.typed else row.filled[:1]
    return replace(row, cells=(", ".join(parts),))


def _children(header: Row, rows: list[Row], columns: NameColumns) -> list[Listed]:
    rows = [row for row in rows if not _is_header_again(row, header, columns)]
    named = [(row, child) for row in rows if (child := _child(row, columns))]
    rows = [row for row, _ in named]
    reasons = (
        _signatures(rows, columns)
        | _top_marks(header, rows, columns)
        | not_enrolled(header, rows, columns.all)
    )
    children = [
        replace(child, left_out="hidden" if row.hidden else reasons.get(row.number, child.left_out))
        for row, child in named
    ]
    if columns.family and columns.family[0] < columns.name:
        children = _without_subheadings(children)
    return without_repeats(children, rows, header)


def _is_header_again(row: Row, header: Row, columns: NameColumns) -> bool:
    """As on each page of a printed list. The header itself may have been joined from two rows."""
    cells = [(row.cell(column), header.cell(column)) for column in columns.all if row.cell(column)]
    return bool(cells) and all(heading.endswith(cell) and is_name_heading(cell) for cell, heading in cells)


def _child(row: Row, columns: NameColumns) -> Listed | None:
    def text(column: int | None) -> str:
        cell = bare_name(row.cell(column))
        return "" if is_data(cell) else cell

    def preferred(column: int | None) -> str:
        return "" if fold(text(column)) in known.NOT_GIVEN else text(column)

    registered = _split(text(columns.name), " ".join(filter(None, map(text, columns.family))))
    name, family = _split(
        preferred(columns.preferred) or registered[0], preferred(columns.preferred_family) or registered[1]
    )
    if not (name or family):
        return None
    return Listed(row.number, name, family, _why_not(row, name, family, columns), " ".join(registered))


def _why_not(row: Row, name: str, family: str, columns: NameColumns) -> LeftOut | None:
    if name and family:
        if name.endswith(":") or family.endswith(":") or fold(f"{name} {family}") in known.LABELS:
            return "label"
        remarked = (why_not_a_child(part) for part in (name, family) if "(" in part)
        return next(filter(None, remarked), None)
    # A label may stand to the left of the name's column: "Teacher:", then her name.
    has_label = any(cell.endswith(":") for cell in row.cells[: columns.name])
    return why_not_a_child(name or family) or ("label" if has_label else None)


def _split(name: str, family: str) -> tuple[str, str]:
    """A column headed "Name" beside one for half of the name may hold the other half, or the whole."""
    given = name.removesuffix(f" {family}").removeprefix(f"{family}, ")
    return given, family.removeprefix(f"{name} ").removesuffix(f" {name}").rstrip(",")


def _signatures(rows: list[Row], columns: NameColumns) -> dict[int, LeftOut]:
    """The rows at the foot in which adults sign."""
    found: dict[int, LeftOut] = {}
    for above, row in pairwise(rows[-_FOOT_ROWS:]):
        if _is_signed(row, rows[0], columns, is_apart=row.number > above.number + 1 or above.number in found):
            found[row.number] = "adult"
    return found


def _is_signed(row: Row, first: Row, columns: NameColumns, *, is_apart: bool) -> bool:
    """By how it differs from the `first` child's row. `is_apart` is for one that follows a gap."""

    def is_signing(cell: str) -> bool:
        return "___" in cell or is_for_signing(cell)

    numbers = [column for column in range(columns.all[0]) if _NUMBER.match(first.cell(column))]
    is_unnumbered = bool(numbers) and not any(_NUMBER.match(row.cell(column)) for column in numbers)
    # In a child's own row, a "Teacher" to the right of her name is a note, or a parent's work.
    is_odd = is_unnumbered or (is_apart and len(row.filled) < len(first.filled))
    cells = row.cells if is_odd else row.cells[: columns.all[-1] + 1]
    if any(
        cell and is_signing(cell) and not is_signing(first.cell(column)) for column, cell in enumerate(cells)
    ):
        return True
    has_title = any(row.cell(column) for column in numbers)
    has_initials = _has_initials(row, columns) and not _has_initials(first, columns)
    return is_apart and is_unnumbered and (has_title or has_initials)


def _has_initials(row: Row, columns: NameColumns) -> bool:
    return any(_INITIALS.search(row.cell(column)) for column in columns.all)


def _top_marks(header: Row, rows: list[Row], columns: NameColumns) -> dict[int, LeftOut]:
    """A "Max Score" is no pupil if it is first or last, and has nothing but marks that nobody beats."""

    def mark(cell: str) -> float:
        return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else -1

    def is_top(row: Row, column: int) -> bool:
        heading = header.cell(column)
        if not fold(heading) or is_id_heading(heading) or is_headed(heading, known.NOT_MARKS | known.NUMBER):
            return False
        return max(0, *(mark(each.cell(column)) for each in rows)) == mark(row.cell(column))

    found: dict[int, LeftOut] = {}
    for row in (*rows[:1], *rows[-1:]):
        names = [cell for column in columns.all if (cell := row.cell(column))]
        others = [column for column in row.filled_columns if column not in columns.all]
        is_so_called = len(names) == 1 and fold(names[0]) in known.TOP_MARKS
        if is_so_called and (columns.family or (others and all(is_top(row, column) for column in others))):
            found[row.number] = "label"
    return found


def _without_subheadings(children: list[Listed]) -> list[Listed]:
    """Gradebooks put rows such as "Topic" under the header, with a word in the first column only."""
    first = next((index for index, child in enumerate(children) if child.name), 0)
    return [*(replace(child, left_out="label") for child in children[:first]), *children[first:]]
