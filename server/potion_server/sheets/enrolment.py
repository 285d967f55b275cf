"""What the other columns say of a row: that it is an adult's, a leaver's, or the same child's again."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date

from potion_server.protocol.class_lists import LeftOut
from potion_server.sheets import roster_words as known
from potion_server.sheets.namesakes import Listed
from potion_server.sheets.roster_headings import is_headed, is_id_heading, split_words
from potion_server.sheets.table import Row, fold, used_columns, words

_DATE = re.compile(r"(\d{1,4})[./-](\d{1,2})[./-](\d{1,4})")
_SAMPLE_ROWS = 200

# Why a row is left out, the column that tells, and the test of its cell.
_Sign = tuple[LeftOut, int, Callable[[str], bool]]


def not_enrolled(header: Row, rows: list[Row], names: list[int]) -> dict[int, LeftOut]:
    """By row number. `names` are the columns of names, which say nothing of this."""
    found: dict[int, LeftOut] = {}
    for why, column, test in _signs(header, rows, names):
        for row in rows:
            if (cell := row.cell(column)) and test(cell):
                found.setdefault(row.number, why)
    return found


def without_repeats(children: list[Listed], rows: list[Row], header: Row) -> list[Listed]:
    """A pupil may have a row for each class or contact. Only an id tells those from a namesake's."""
    by_number = {row.number: row for row in rows}
    kept = [(child, by_number[child.row]) for child in children if not child.left_out]
    if len({_name(child) for child, _ in kept}) == len(kept):
        return children
    used = used_columns(row for _, row in kept)
    ids = {column for column in used if is_id_heading(header.cell(column))}
    ids = ids or {column for column in used if _holds_ids(kept, column)}
    seen: set[tuple[int, str, str]] = set()
    repeats = set()
    for child, row in kept:
        marks = {
            (column, cell, _name(child)) for column, cell in enumerate(row.cells) if cell and column in ids
        }
        if marks & seen:
            repeats.add(child.row)
        seen |= marks
    return [replace(child, left_out="repeat") if child.row in repeats else child for child in children]


def _name(child: Listed) -> str:
    return f"{child.name} {child.family}".casefold()


def _holds_ids(children: list[tuple[Listed, Row]], column: int) -> bool:
    """Whatever its heading: long numbers or addresses, each of which goes with one name."""
    owners: dict[str, str] = {}
    for child, row in children:
        cell = row.cell(column)
        is_long = "@" in cell or sum(map(str.isdigit, cell)) >= 3
        if not is_long or owners.setdefault(cell, _name(child)) != _name(child):
            return False
    return len(owners) > 1


def _signs(header: Row, rows: list[Row], names: list[int]) -> Iterator[_Sign]:
    for column in sorted(used_columns(rows).difference(names)):
        heading = header.cell(column)
        values = {row.cell(column) for row in rows[:_SAMPLE_ROWS]} - {""}
        is_role = is_headed(heading, known.ROLE, known.OF_A_ROLE)
        has_pupils = any(_is_pupil(value) and (is_role or len(split_words(value)) == 1) for value in values)
        if has_pupils and (is_role or any(map(_is_adult, values))):
            # Staff go by more names than any list of words holds, and pupils by few.
            yield "left", column, _is_gone
            yield "adult", column, lambda cell: not _is_pupil(cell)
        elif is_role:
            yield "adult", column, _is_adult
        elif is_headed(heading, known.STATUS, known.OF_A_STATUS):
            yield "left", column, _is_gone
        elif is_headed(heading, known.IS_STAFF):
            yield "adult", column, lambda cell: cell.casefold() in known.YES
        elif is_headed(heading, known.ENROLLED):
            yield "left", column, lambda cell: cell.casefold() in known.NO or _is_gone(cell)
        elif is_headed(heading, known.LEAVING, known.OF_LEAVING):
            # A date for everyone is the end of the year.
            if not all(_DATE.search(row.cell(column)) for row in rows) or not all(map(_has_left, values)):
                yield "left", column, _has_left
        elif is_headed(heading, known.GROUPS):
            yield "adult", column, lambda cell: fold(cell) in known.SIGNERS
            yield "left", column, lambda cell: fold(cell) in known.LEAVERS
        elif is_headed(heading, known.NOTES):
            yield "left", column, lambda cell: fold(cell) in known.GONE or _is_plainly_gone(cell)
        else:
            yield "left", column, lambda cell: fold(cell) in known.PLAINLY_GONE


def _is_pupil(role: str) -> bool:
    return not known.PUPIL_ROLES.isdisjoint(split_words(role)) and not _is_adult(role)


def _is_adult(role: str) -> bool:
    return not known.ADULT.isdisjoint(split_words(role))


def _is_gone(status: str) -> bool:
    """So is "Transferred out", and not "Transferred in"."""
    said = words(status)
    openings = ("".join(said[:count]) for count in (1, 2, 3))
    return _is_plainly_gone(status) or (
        not known.GONE.isdisjoint(openings) and known.ARRIVED.isdisjoint(said)
    )


def _is_plainly_gone(text: str) -> bool:
    said = words(text)
    # Not "withdrawn from swimming".
    return not known.PLAINLY_GONE.isdisjoint(said[:2]) and "from" not in said


def _has_left(cell: str) -> bool:
    """A yes, or a day that is past whichever of its numbers is the month."""
    written = _DATE.search(cell)
    if not written:
        return cell.casefold() in known.YES or _is_gone(cell) or _is_past_year(cell)
    first, middle, last = map(int, written.groups())
    year = last if last > 99 else 2000 + last
    days = []
    for reading in [(first, middle, last)] if first > 31 else [(year, middle, first), (year, first, middle)]:
        with suppress(ValueError):
            days.append(date(*reading))
    return bool(days) and max(days) <= date.today()


def _is_past_year(cell: str) -> bool:
    """As in "4 May 2024", or the count of days that a workbook keeps for a date."""
    if re.fullmatch(r"[3-6]\d{4}(\.\d+)?", cell, re.ASCII):
        return float(cell) <= (date.today() - date(1899, 12, 30)).days
    year = re.search(r"\b20\d\d\b", cell)
    return bool(year and int(year[0]) <= date.today().year)
