"""Class lists without a header: pasted lines, a line of names with commas, or cells copied from a sheet."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import dropwhile

from potion_server.sheets import roster_words as known
from potion_server.sheets.namesakes import Listed
from potion_server.sheets.roster_cells import (
    bare_name,
    could_be_name,
    has_marker,
    is_data,
    is_not_a_child,
    is_title,
)
from potion_server.sheets.table import Row, Table, fold
from potion_server.words.refusal import Refusal

_LAST_TWO = re.compile(r" (?:and|&|и|und|et) ")
_PATRONYMIC = re.compile(r".+(вич|вна|ична|ьич)", re.IGNORECASE)
_SAMPLE_ROWS = 60


def read_pasted(table: Table) -> list[Listed]:
    rows = _without_titles(table.rows)
    if not rows or _is_foreign_header(rows):
        raise Refusal("roster_no_name_column")
    rows = [replace(row, cells=tuple(cell and bare_name(cell) for cell in row.cells)) for row in rows]
    rows = [row for row in rows if row.filled and not _is_remark(row)]
    if _is_running_text(rows, table.delimiter):
        return [Listed(row.number, name) for row in rows for name in _names_along(row)]
    if all(len(row.filled) == 1 for row in rows) or _has_commas_in_names(rows, table.delimiter):
        return _one_a_line(rows)
    return _from_columns(rows)


def _without_titles(rows: tuple[Row, ...]) -> list[Row]:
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
    headings = [fold(cell) in known.OTHER_HEADINGS and not re.search(r"[\d:]", cell) for cell in row.filled]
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


def _is_remark(row: Row) -> bool:
    texts = [cell for cell in row.filled if not is_data(cell)]
    return bool(texts) and (is_not_a_child(texts[0]) or (len(texts) > 1 and _is_role(texts[-1])))


def _is_role(cell: str) -> bool:
    return fold(cell) in known.ADULT & known.ADULT_OPENINGS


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
