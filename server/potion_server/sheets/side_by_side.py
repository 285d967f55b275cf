"""Children who stand in several columns, as on a printed page or under the names of their groups."""

import re
from dataclasses import replace
from itertools import pairwise

from potion_server.sheets import roster_words as known
from potion_server.sheets.roster_cells import bare_name, could_be_name, has_marker
from potion_server.sheets.roster_headings import is_an_adults, is_other_heading
from potion_server.sheets.table import Row, fold, words

_HEADINGS_WITHIN_ROWS = 6
_SAMPLE_ROWS = 60
_MOST_PARTS = 12
_CLASS = re.compile(r'[^\W\d]?\d{1,2}[ º°-]{0,2}[«"]?[^\W\d]?[»"]?')
_NEXT_NUMBER = re.compile(r" (?=\d{1,3}(?:[.)] ?[^\W\d]| [^\W\da-zа-я][^\W\d]))")


def parts_of(rows: list[Row]) -> tuple[Row | None, list[list[Row]]] | None:
    """The row that heads the parts, if one does, and each part's rows. None for a list in one part."""
    rows = _with_typed_columns(rows)
    heading = next((row for row in rows[:_HEADINGS_WITHIN_ROWS] if _heads_groups(row)), None)
    if heading:
        rows = [row for row in rows if row.number > heading.number and not _heads_groups(row)]
    sample = rows[:_SAMPLE_ROWS]
    starts = _numbered(sample) or (_headed(heading) if heading else _of_whole_names(sample))
    if not (rows and 1 < len(starts) <= _MOST_PARTS):
        return None
    first = next((row for row in sample if len(row.filled) > 1), None)
    if not heading and first and not any(" " in cell for cell in first.filled) and _of_whole_names(sample):
        heading, rows = first, [row for row in rows if row.number > first.number]
    # What stands beyond the last part, or under a heading of its own, is not part of a name.
    ends = [*starts[1:], starts[-1] + max(right - left for left, right in pairwise(starts))]
    for other in set(heading.filled_columns).difference(_headed(heading), starts) if heading else ():
        ends = [min(end, other) if start < other else end for start, end in zip(starts, ends, strict=True)]
    return heading, [cut(rows, left, right) for left, right in zip(starts, ends, strict=True)]


def cut(rows: list[Row], left: int, right: int) -> list[Row]:
    parts = (replace(row, cells=row.cells[left:right], typed="") for row in rows)
    return [row for row in parts if any(row.cells)]


def are_families(rows: list[Row], one: int, other: int) -> bool:
    """Whether two columns mostly share a family name, row by row, as a child's and a parent's do."""

    def stems(cell: str) -> set[str]:
        return {word[:5] for word in words(cell) if len(word) > 2}

    pairs = [
        (row.cell(one), row.cell(other)) for row in rows[:_SAMPLE_ROWS] if row.cell(one) and row.cell(other)
    ]
    return 2 * sum(bool(stems(child) & stems(beside)) for child, beside in pairs) > len(pairs)


def _with_typed_columns(rows: list[Row]) -> list[Row]:
    """Text that is copied from a PDF has spaces between its columns."""

    def split(row: Row) -> tuple[str, ...]:
        if has_marker(row.filled[0]):
            return tuple(_NEXT_NUMBER.split(row.filled[0]))
        return tuple(" ".join(part.split()) for part in re.split(" {3,}", row.typed[:1000] or row.filled[0]))

    if any(len(row.filled) > 1 for row in rows):
        return rows
    spread = [replace(row, cells=split(row)) for row in rows]
    return spread if 2 * sum(len(row.cells) > 1 for row in spread) >= len(rows) else rows


def _headed(row: Row) -> list[int]:
    """The columns that a group's name might head: not "№", "Age" or "Notes"."""
    return [
        column
        for column in row.filled_columns
        if row.cell(column) not in ("№", "#") and not is_other_heading(row.cell(column))
    ]


def _heads_groups(row: Row) -> bool:
    """The headings must be of one kind: "Class 2C" beside "Room 4" is a title."""
    cells = [row.cell(column) for column in _headed(row)] if len(row.filled) <= 3 * _MOST_PARTS else []
    if not 1 < len(cells) <= _MOST_PARTS or any(re.search(r": ?\S", cell) for cell in cells):
        return False
    said = [set(words(cell)) for cell in cells]
    return (
        all(each & known.SEXES for each in said)
        or all(
            each and each <= known.GROUP_NAMES | known.GROUPS and each & known.GROUP_NAMES for each in said
        )
        or _are_plurals(cells)
        or all(len(each) > 1 and each & known.ADULT_OPENINGS for each in said)
        or bool(known.GROUPS.intersection(*said))
        or all(_CLASS.fullmatch(cell) and not cell.isdigit() for cell in cells)
    )


def _are_plurals(cells: list[str]) -> bool:
    """As are "Robins" and "Sparrows". James Jones is a child, so two are not enough unless one is known."""
    is_known = any(fold(cell) in known.GROUP_NAMES for cell in cells)
    return all(re.fullmatch(r"[^\W\d]+[sыи]", cell) for cell in cells) and (is_known or len(cells) > 2)


def _columns(rows: list[Row]) -> dict[int, list[str]]:
    columns: dict[int, list[str]] = {}
    for row in rows:
        for column in row.filled_columns:
            columns.setdefault(column, []).append(row.cell(column))
    return dict(sorted(columns.items()))


def _numbered(rows: list[Row]) -> list[int]:
    """The columns in which numbered names begin, if the numbers run on or start again from 1."""
    numbers: dict[int, list[int]] = {}
    for column, cells in _columns(rows).items():
        found = [
            int(number[0])
            for row in rows
            if (number := re.search(r"\d{1,3}", row.cell(column)[:5], re.ASCII))
            and has_marker(both := f"{row.cell(column)} {row.cell(column + 1)}")
            and could_be_name(bare_name(both).split(" ")[0])
        ]
        if 2 * len(found) >= len(cells):
            numbers[column] = found

    def counts_up(run: list[int]) -> bool:
        return run == list(range(1, len(run) + 1))

    runs = list(numbers.values())
    is_one_count = counts_up(sorted(number for run in runs for number in run))
    is_marked = all(any(has_marker(row.cell(column)) for row in rows) for column in numbers)
    return list(numbers) if len(runs) > 1 and (is_marked or is_one_count or all(map(counts_up, runs))) else []


def _of_whole_names(rows: list[Row]) -> list[int]:
    """Two columns of single words are given and family names. Two of whole names are two lots of children."""

    def is_whole(cell: str) -> bool:
        name = bare_name(cell)
        return " " in name and could_be_name(name) and not name.split()[-1][0].islower()

    wide = [row for row in rows if len(row.filled) > 1]
    # A person who types "Vale Ruiz, Ana María" means one name.
    if len(rows) < 2 or not wide or any(", " in row.typed and ", " not in "".join(row.cells) for row in wide):
        return []
    first = wide[0]
    if any(is_other_heading(cell) or is_an_adults(cell) for cell in first.filled):
        return []
    is_heading = not all(map(is_whole, first.filled))
    body = [row for row in rows if row.number >= first.number + is_heading]
    columns = _columns(body)
    whole = [
        column
        for column, cells in columns.items()
        if 4 * sum(map(is_whole, cells)) >= 3 * len(cells) and len(set(cells)) == len(cells)
    ]
    is_all = len(whole) == len(columns) > 1
    return whole if is_all and not any(are_families(body, *pair) for pair in pairwise(whole)) else []
