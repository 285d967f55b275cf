"""A class list to the children's names. Nothing else in the file is kept, logged or put in a message."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from potion_server.protocol.class_lists import ListedName, ListSource
from potion_server.runtime.limits import MAX_SEATS
from potion_server.sheets import roster_words as known
from potion_server.sheets.headed_lists import read_headed
from potion_server.sheets.namesakes import Listed, display_names
from potion_server.sheets.pasted_lists import heading_row, read_columns, read_pasted
from potion_server.sheets.reader import read_tables
from potion_server.sheets.roster_cells import heads_leavers, is_data
from potion_server.sheets.roster_header import find_header
from potion_server.sheets.roster_headings import is_name_heading
from potion_server.sheets.table import Table, quotable, words
from potion_server.words.names import MAX_NAME_LENGTH, clean_name
from potion_server.words.refusal import Refusal

_MOST_SOURCES = 200


@dataclass(frozen=True)
class Reading:
    names: list[ListedName]
    sources: list[ListSource]
    problem: Refusal | None = None  # why there are no children, which another of the sources may mend


def read_roster(data: bytes) -> list[str]:
    listed = _best(read_tables(data, is_name_heading))
    if long := next((child for child in listed if child.left_out == "too_long"), None):
        raise Refusal("roster_name_too_long", row=long.row, limit=MAX_NAME_LENGTH)
    if not (names := _children(listed)):
        raise Refusal("roster_empty")
    return names


def read_for_preview(data: bytes, source: str = "") -> Reading:
    """With the rows that were left out. `source` is the id of one that an earlier reading offered."""
    tables = read_tables(data, is_name_heading)
    offered = dict(islice(_sources(tables), _MOST_SOURCES))
    sources = {each.id: each for each in offered}
    if source and source not in sources:
        raise Refusal("roster_no_such_column")
    try:
        listed = _chosen(*offered[sources[source]]) if source else _best(tables)
    except Refusal as refusal:
        return Reading([], list(offered), refusal)
    children = sum(not child.left_out for child in listed)
    if children > MAX_SEATS:
        return Reading([], list(offered), Refusal("roster_too_long", names=children))
    return Reading(_shown(listed), list(offered), None if children else Refusal("roster_empty"))


def _sources(tables: list[Table]) -> Iterator[tuple[ListSource, tuple[Table, list[int]]]]:
    """Each with the columns that it stands for. Only headings are told, since a cell may hold a password."""
    for index, table in enumerate(tables):
        sheet = quotable(table.sheet) if len(tables) > 1 else ""
        header = find_header(table)
        heading = header or heading_row(table)
        below = [row for row in table.rows if not heading or row.number > heading.number]
        texts = sorted(
            {column for row in below for column, cell in enumerate(row.cells) if cell and not is_data(cell)}
        )
        if sheet:
            yield ListSource(f"{index}", "sheet", sheet), (table, [])
        for column in texts:
            title = quotable(heading.cell(column)) if heading else ""
            yield ListSource(f"{index}.{column}", "column", sheet, column + 1, title), (table, [column])
        if len(texts) > 1 and not header:
            yield ListSource(f"{index}.all", "all", sheet), (table, texts)


def _chosen(table: Table, columns: list[int]) -> list[Listed]:
    if header := find_header(table):
        return _tidied(table, read_headed(table, header, *columns))
    return _tidied(table, read_columns(table, columns) if columns else read_pasted(table))


def _best(tables: list[Table]) -> list[Listed]:
    lists = _lists(tables, headed=True) or _lists(tables, headed=False)
    first, *others = lists.values()
    # The same children on several sheets, as in a gradebook with one for each term, are one class.
    if any(sorted(_children(listed)) != sorted(_children(first)) for listed in others):
        raise Refusal("roster_several_sheets", sheets=", ".join(map(quotable, lists)))
    return first


def _lists(tables: list[Table], *, headed: bool) -> dict[str, list[Listed]]:
    """The list on each sheet that has one. A sheet with a header makes those without one mere notes."""
    lists: dict[str, list[Listed]] = {}
    refusals = []
    for table in tables:
        try:
            if not headed:
                lists[table.sheet] = _tidied(table, read_pasted(table))
            elif header := find_header(table):
                lists[table.sheet] = _tidied(table, read_headed(table, header))
        except Refusal as refusal:
            if headed and refusal.code != "roster_no_name_column":
                raise
            refusals.append(refusal)
    if refusals and not lists:
        raise refusals[0]
    peopled = {
        sheet: listed
        for sheet, listed in lists.items()
        if any(child.left_out in (None, "too_long") for child in listed)
    }
    others = known.ADULT | known.LEAVERS
    pupils = {sheet: listed for sheet, listed in peopled.items() if others.isdisjoint(words(sheet))}
    return pupils or peopled or lists


def _tidied(table: Table, listed: list[Listed]) -> list[Listed]:
    children = [child for child in map(_cleaned, listed) if child.name]
    first = min((child.row for child in children if not child.left_out), default=0)
    leavers = [row.number for row in table.rows if row.number > first and heads_leavers(row)]
    return [
        replace(child, left_out=child.left_out or "left") if leavers and child.row > leavers[0] else child
        for child in children
    ]


def _cleaned(child: Listed) -> Listed:
    try:
        name, family = clean_name(child.name), clean_name(child.family)
    except Refusal:
        # NFC makes three letters of one at most.
        start = clean_name(f"{child.name} {child.family}"[: MAX_NAME_LENGTH // 3])
        return Listed(child.row, f"{start}…", left_out=child.left_out or "too_long")
    return replace(child, name=name or family, family=family if name else "")


def _children(listed: list[Listed]) -> list[str]:
    return _display_names([child for child in listed if not child.left_out])


def _display_names(listed: list[Listed]) -> list[str]:
    return [name[:MAX_NAME_LENGTH].rstrip() for name in display_names(listed)]


def _shown(listed: list[Listed]) -> list[ListedName]:
    """The children, and then those left out. A filter may hide a whole school, so its rows come last."""
    children = [child for child in listed if not child.left_out]
    once = {(child.name, child.family, child.left_out): child for child in listed if child.left_out}
    left_out = sorted(once.values(), key=lambda child: child.left_out == "hidden")[:MAX_SEATS]
    # Somebody who is left out makes no namesake of a child, but is told apart from her.
    names = [*_display_names(children), *_display_names([*children, *left_out])[len(children) :]]
    return [
        ListedName(name, child.name, child.family, child.registered, child.left_out)
        for name, child in zip(names, [*children, *left_out], strict=True)
    ]
