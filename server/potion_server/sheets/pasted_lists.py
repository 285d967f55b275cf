"""Class lists without a header: pasted lines, a line of names with commas, or cells copied from a sheet."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import dropwhile

from potion_server.protocol.class_lists import LeftOut
from potion_server.sheets import roster_words as known
from potion_server.sheets.enrolment import without_repeats
from potion_server.sheets.namesakes import Listed
from potion_server.sheets.roster_cells import (
    bare_name,
    could_be_name,
    has_marker,
    is_data,
    is_title,
    why_not_a_child,
)
from potion_server.sheets.roster_headings import is_other_heading
from potion_server.sheets.side_by_side import parts_of
from potion_server.sheets.table import Row, Table, fold
from potion_server.words.refusal import Refusal

_LAST_TWO = re.compile(r" (?:and|&|и|und|et) ")
_PATRONYMIC = re.compile(r".+(вич|вна|ична|ьич)", re.IGNORECASE)
_SAMPLE_ROWS = 60


def read_pasted(table: Table) -> list[Listed]:
    if side_by_side := parts_of(list(table.rows)):
        heading, parts = side_by_side
        labels = (
            [Listed(heading.number, cell, left_out="label") for cell in heading.filled] if heading else []
        )
        return [*labels, *(child for part in parts if part for child in _read(part, "", is_part=True))]
    return _read(list(table.rows), table.delimiter)


def read_columns(table: Table, columns: list[int]) -> list[Listed]:
    """Every name in the columns that the teacher chose."""
    heading = heading_row(table)

    def why_not(row: Row, name: str) -> LeftOut | None:
        if heading and row.number <= heading.number:
            return "label"
        return "hidden" if row.hidden else why_not_a_child(name)

    return [
        Listed(row.number, name, left_out=why_not(row, name))
        for column in columns
        for row in table.rows
        if row.cell(column) and not is_data(name := bare_name(row.cell(column)))
    ]


def heading_row(table: Table) -> Row | None:
    """The row that heads the columns, though none of its words means a name."""
    if side_by_side := parts_of(list(table.rows)):
        return side_by_side[0]
    rows = _without_titles(list(table.rows))
    if rows and _is_foreign_header(rows):
        return rows[0]
    titles = table.rows[: len(table.rows) - len(rows)]
    return titles[-1] if titles and len(titles[-1].filled) > 1 else None


def _read(all_rows: list[Row], delimiter: str, *, is_part: bool = False) -> list[Listed]:
    rows = _without_titles(all_rows)
    if not is_part and (not rows or _is_foreign_header(rows)):
        raise Refusal("roster_no_name_column")
    titles = all_rows[: len(all_rows) - len(rows)]
    left_out = [Listed(row.number, row.filled[0], left_out="label") for row in titles]
    kept = []
    for row in (replace(row, cells=tuple(cell and bare_name(cell) for cell in row.cells)) for row in rows):
        if remark := _remark(row):
            left_out.append(remark)
        elif row.filled:
            kept.append(row)
    if is_part and all(is_data(cell) for row in kept for cell in row.filled):
        return left_out
    hidden = {row.number for row in kept if row.hidden}
    children = [
        replace(child, left_out="hidden") if child.row in hidden else child
        for child in _children(kept, delimiter, is_part=is_part)
    ]
    return [*left_out, *without_repeats(children, kept, Row(0, ()))]


def _children(rows: list[Row], delimiter: str, *, is_part: bool) -> list[Listed]:
    if not is_part and _is_running_text(rows, delimiter):
        return [Listed(row.number, name) for row in rows for name in _names_along(row)]
    if all(len(row.filled) == 1 for row in rows) or _has_commas_in_names(rows, delimiter):
        return _one_a_line(rows)
    return _from_columns(rows)


def _without_titles(rows: list[Row]) -> list[Row]:
    def is_marked(row: Row) -> bool:
        return has_marker(" ".join(row.filled[:2]))

    def is_above_the_list(row: Row) -> bool:
        if is_marked(row) or _names_other_columns(row):
            return False
        # Above "1." all is title. Above "2." stands a child whose number was not copied.
        return is_title(row.filled[0]) or row.number < first_numbered

    ones = (row.number for row in rows[:4] if is_marked(row) and re.match(r"1\D", row.filled[0] + " "))
    first_numbered = next(ones, 0) if sum(map(is_marked, rows)) > 1 else 0
    return list(dropwhile(is_above_the_list, rows))


def _names_other_columns(row: Row) -> bool:
    headings = [is_other_heading(cell) for cell in row.filled]
    return 2 * sum(headings) > len(headings) or (any(headings[:1]) and len(headings) > 1 and _all_words(row))


def _all_words(row: Row) -> bool:
    return not any(re.search(r"\d", cell) for cell in row.filled)


def _is_foreign_header(rows: list[Row]) -> bool:
    """Whether the first row heads the others, though with no word for a name that we know."""
    first, below = rows[0], rows[1:_SAMPLE_ROWS]
    if _names_other_columns(first):
        return True
    for index, heading in enumerate(first.cells):
        cells = [cell for row in below if (cell := row.cell(index))]
        if could_be_name(heading) and cells and all(map(is_data, cells)) and _all_words(first):
            return True
    return False


def _remark(row: Row) -> Listed | None:
    """The row as one that is left out, if it is no child's."""
    texts = [cell for cell in row.filled if not is_data(cell)]
    if not texts:
        return None
    why = why_not_a_child(texts[0])
    if not why and len(texts) > 1:
        why = "adult" if _is_role(texts[-1]) else "left" if fold(texts[-1]) in known.PLAINLY_GONE else None
    return Listed(row.number, texts[0], left_out=why) if why else None


def _is_role(cell: str) -> bool:
    return fold(cell) in known.SIGNERS


def _is_running_text(rows: list[Row], delimiter: str) -> bool:
    """Names one after another: a single line of them, or long lines of uneven length."""
    if not all(could_be_name(cell) or len(cell) == 1 for row in rows for cell in row.filled):
        return False
    widths = [len(row.filled) for row in rows]
    if len(rows) == 1:
        return widths[0] > 1 and not any(map(is_data, rows[0].filled))
    is_prose = delimiter in (",", ";") and all(f"{delimiter} " in row.typed for row in rows[:-1])
    return is_prose and len(set(widths)) > 1 and min(widths[:-1]) > 2


def _names_along(row: Row) -> list[str]:
    *others, last = row.filled
    return [*others, *_LAST_TWO.split(re.sub(r"^(and|&|и) |(?<=\w\w)\.$", "", last))]


def _has_commas_in_names(rows: list[Row], delimiter: str) -> bool:
    """As in "Vale, Uma": a person puts a space after the comma, and a program does not."""
    split = [row for row in rows if len(row.filled) > 1]
    return (
        delimiter == ","
        and all(", " in row.typed and all(map(could_be_name, row.filled)) for row in split)
        and 2 * sum(map(_is_all_name, split)) > len(split)
        and 2 * sum(len(row.filled) > 2 for row in rows) <= len(rows)
    )


def _is_all_name(row: Row) -> bool:
    """Not so "Uma, nut allergy"."""
    return row.typed.islower() or all(map(_is_capitalised, row.filled))


def _one_a_line(rows: list[Row]) -> list[Listed]:
    children = [Listed(row.number, ", ".join(row.filled)) for row in rows if not is_data(row.filled[0])]
    codes = sum(bool(re.fullmatch(r"\w*[-_]?\d{2,}", child.name)) for child in children)
    if 2 * (len(children) - codes) <= len(rows):
        raise Refusal("roster_no_name_column")
    return children


def _from_columns(rows: list[Row]) -> list[Listed]:
    columns = _name_like_columns(rows)
    if not columns:
        raise Refusal("roster_no_name_column")
    if len(columns) >= 3 and _mostly(rows, columns[2], _PATRONYMIC.fullmatch):
        return [Listed(row.number, row.cell(columns[1]), row.cell(columns[0])) for row in rows]
    # Nothing says which of two columns is the given name, so both are kept. With more, one is not a name.
    if columns[1:] not in ([], [columns[0] + 1]):
        raise Refusal("roster_needs_header")
    names = [Listed(row.number, " ".join(map(row.cell, columns)).strip()) for row in rows]
    return [child for child in names if not is_data(child.name)]


def _name_like_columns(rows: list[Row]) -> list[int]:
    sample = rows[:_SAMPLE_ROWS]
    width = max(len(row.cells) for row in sample)
    columns = [index for index in range(width) if _mostly(sample, index, could_be_name)]
    # A class's name repeats down its column, and a note has words in lower case.
    varied = [index for index in columns if 2 * len({row.cell(index) for row in sample}) > len(sample)]
    return [index for index in varied if _mostly(sample, index, _is_capitalised)] or varied


def _is_capitalised(cell: str) -> bool:
    return not cell.split()[-1][0].islower()


def _mostly(rows: list[Row], column: int, test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(row.cell(column) and test(row.cell(column))) for row in rows) > len(rows)
