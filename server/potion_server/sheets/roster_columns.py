"""Finds the header of a class list, and in it the columns that hold the children's names."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from potion_server.sheets import roster_words as known
from potion_server.sheets.roster_cells import is_data
from potion_server.sheets.table import Row, Table, fold, quotable, words
from potion_server.words.refusal import Refusal

_HEADER_WITHIN_ROWS = 40
# A title such as "Students", or a merged "Name" over "First" and "Last", stands this near the true header.
_TITLE_ROWS = 6
_LONGEST_HEADING = 80


class Holds(Enum):
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    WHOLE = auto()
    PLAIN = auto()
    NICKNAME = auto()
    CHILD = auto()  # headed just "Student": a name, or perhaps an id


_HEADINGS = {
    Holds.GIVEN: known.GIVEN,
    Holds.FAMILY: known.FAMILY,
    Holds.SECOND_FAMILY: known.SECOND_FAMILY,
    Holds.WHOLE: known.WHOLE,
    Holds.PLAIN: known.PLAIN,
    Holds.NICKNAME: known.NICKNAME,
}
_PART = "|".join(sorted(known.GIVEN | known.FAMILY | known.PLAIN | known.PATRONYMIC))
_SEVERAL_PARTS = re.compile(f"({_PART})(({'|'.join(known.JOINING)})?({_PART})){{1,3}}")


@dataclass(frozen=True)
class NameColumns:
    header: Row
    name: int  # the given name if there are family columns, else the whole name
    family: tuple[int, ...]
    roles: tuple[int, ...]
    statuses: tuple[int, ...]


def is_name_heading(cell: str) -> bool:
    return _holds(cell) is not None


def find_columns(table: Table) -> NameColumns | None:
    header = _header(table)
    if header is None:
        return None
    below = [row for row in table.rows if row.number > header.number]
    columns = _name_columns(header, below)
    family = columns.get(Holds.FAMILY, [])
    if Holds.GIVEN in columns:
        names = columns[Holds.GIVEN]
        family = family or columns.get(Holds.PLAIN) or columns.get(Holds.WHOLE, [])
    else:
        choices = [Holds.WHOLE, Holds.PLAIN, Holds.CHILD, Holds.NICKNAME, Holds.FAMILY]
        if family:
            choices = [Holds.PLAIN, Holds.NICKNAME, *choices]
        chosen = next((holds for holds in choices if holds in columns), None)
        if chosen is None:
            raise Refusal("roster_no_name_column")
        names = columns[chosen]
        family = family if chosen in (Holds.PLAIN, Holds.NICKNAME) else []
    if any(row.cell(other) not in ("", row.cell(names[0])) for other in names[1:] for row in below):
        raise Refusal("roster_column_twice", row=header.number, column=quotable(header.cell(names[0])))
    return NameColumns(
        header,
        name=names[0],
        family=(*family[:2], *columns.get(Holds.SECOND_FAMILY, [])[:1]) if family else (),
        roles=_headed(header, known.ROLE),
        statuses=_headed(header, known.STATUS),
    )


def _header(table: Table) -> Row | None:
    def merit(row: Row) -> tuple[bool, bool, bool]:
        held = {_holds(cell) for cell in row.filled} - {None}
        return len(held - {Holds.CHILD}) > 1, not row.filled[0].endswith(":"), len(row.filled) > 1

    rows = table.rows[:_HEADER_WITHIN_ROWS]
    found = [index for index, row in enumerate(rows) if _may_be_header(row, rows)]
    return max((rows[index] for index in found if index <= found[0] + _TITLE_ROWS), key=merit, default=None)


def _may_be_header(row: Row, rows: tuple[Row, ...]) -> bool:
    held = {_holds(cell) for cell in row.filled} - {None}
    if held == {Holds.CHILD} and not is_name_heading(row.filled[0]):
        # "Student" is also what a role column says, but then it says so again, or has no name below.
        column = next(index for index, cell in enumerate(row.cells) if is_name_heading(cell))
        below = {fold(other.cell(column)) for other in rows if other.number > row.number}
        return bool(below) and below.isdisjoint(known.CHILD | known.ADULT)
    return bool(held)


def _name_columns(header: Row, below: list[Row]) -> dict[Holds, list[int]]:
    """Without those that hold numbers or addresses. "Student name" wins over a bare "Name"."""
    columns: dict[Holds, list[int]] = {}
    for index, heading in enumerate(header.cells):
        if holds := _holds(heading):
            cells = [cell for row in below[:_HEADER_WITHIN_ROWS] if (cell := row.cell(index))]
            if not cells or not all(map(is_data, cells)):
                columns.setdefault(holds, []).append(index)
    filled = {
        holds: kept
        for holds, indexes in columns.items()
        if (kept := [index for index in indexes if any(row.cell(index) for row in below)])
    }
    return {
        holds: [index for index in indexes if known.CHILD.intersection(words(header.cell(index)))] or indexes
        for holds, indexes in (filled or columns).items()
    }


def _headed(header: Row, spellings: frozenset[str]) -> tuple[int, ...]:
    return tuple(index for index, cell in enumerate(header.cells) if fold(cell) in spellings)[:2]


def _holds(heading: str) -> Holds | None:
    if not 0 < len(heading) <= _LONGEST_HEADING:
        return None
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    if known.ADULT.intersection(words(spaced)):
        return None
    # As it stands; without a remark in brackets; the first half of a heading in two languages.
    for reading in dict.fromkeys((spaced, spaced.partition("(")[0], spaced.partition("/")[0])):
        all_words = words(reading)
        rest = "".join(word for word in all_words if word not in known.CHILD and word not in known.FILLERS)
        rest = re.sub("^(student|pupil|child)s?(?=.)", "", rest)
        for holds, spellings in _HEADINGS.items():
            if rest in spellings:
                return holds
        if _SEVERAL_PARTS.fullmatch(rest):
            return Holds.WHOLE
        # "Student 3" and "Pupil A" are children, and "Student #" is a number.
        if not rest and known.CHILD.intersection(all_words) and not re.search(r"[\d#№]| [A-Z]$", heading):
            return Holds.CHILD
    return None
