"""A class list to the children's names. Nothing else in the file is kept, logged or put in a message."""

from dataclasses import replace

from potion_server.sheets import roster_words as known
from potion_server.sheets.namesakes import Listed, display_names
from potion_server.sheets.pasted_lists import read_pasted
from potion_server.sheets.reader import read_tables
from potion_server.sheets.roster_cells import bare_name, is_data, is_not_a_child
from potion_server.sheets.roster_columns import NameColumns, find_columns, is_name_heading
from potion_server.sheets.table import Row, Table, fold, quotable, words
from potion_server.words.names import MAX_NAME_LENGTH, clean_name
from potion_server.words.refusal import Refusal


def read_roster(data: bytes) -> list[str]:
    tables = read_tables(data, is_name_heading)
    lists = _lists(tables, headed=True) or _lists(tables, headed=False)
    first, *others = lists.values()
    # The same children on several sheets, as in a gradebook with one for each term, are one class.
    if any(sorted(names) != sorted(first) for names in others):
        raise Refusal("roster_several_sheets", sheets=", ".join(map(quotable, lists)))
    return first


def _lists(tables: list[Table], *, headed: bool) -> dict[str, list[str]]:
    """The names on each sheet that has some. A sheet with a header makes those without one mere notes."""
    lists: dict[str, list[str]] = {}
    refusals = []
    for table in tables:
        try:
            if not headed:
                lists[table.sheet] = _names(read_pasted(table))
            elif columns := find_columns(table):
                lists[table.sheet] = _names(_read_headed(table, columns))
        except Refusal as refusal:
            if headed and refusal.code not in ("roster_no_name_column", "roster_empty"):
                raise
            refusals.append(refusal)
    if refusals and not lists:
        raise refusals[0]
    staff = [sheet for sheet in lists if known.ADULT.intersection(words(sheet))]
    return {sheet: names for sheet, names in lists.items() if sheet not in staff} or lists


def _read_headed(table: Table, columns: NameColumns) -> list[Listed]:
    header = columns.header
    rows = [row for row in table.rows if row.number > header.number and row.filled != header.filled]
    if table.delimiter == "," and len(header.cells) == 1:
        rows = [_rejoined(row) for row in rows]
    children = [child for row in rows if _is_enrolled(row, columns) and (child := _child(row, columns))]
    if columns.family and columns.family[0] < columns.name:
        children = _without_subheadings(children)
    return children


def _rejoined(row: Row) -> Row:
    """Under a lone heading, "Vale, Uma" is one name."""
    parts = [cell for cell in row.filled if not is_data(cell)] if ", " in row.typed else row.filled[:1]
    return replace(row, cells=(", ".join(parts),))


def _is_enrolled(row: Row, columns: NameColumns) -> bool:
    is_adult = any(
        fold(row.cell(column)) in known.ADULT or known.ADULT.intersection(words(row.cell(column)))
        for column in columns.roles
    )
    return not is_adult and not any(fold(row.cell(column)) in known.GONE for column in columns.statuses)


def _child(row: Row, columns: NameColumns) -> Listed | None:
    name = bare_name(row.cell(columns.name))
    family = " ".join(part for column in columns.family if not is_data(part := bare_name(row.cell(column))))
    if is_data(name):
        name = ""
    if name and family:
        is_label = name.endswith(":") or family.endswith(":") or fold(f"{name} {family}") in known.LABELS
        return None if is_label else _split(row.number, name, family)
    # A label may stand to the left of the name's column: "Teacher:", then her name.
    if is_not_a_child(name or family) or any(cell.endswith(":") for cell in row.cells[: columns.name]):
        return None
    return Listed(row.number, name, family)


def _split(row: int, name: str, family: str) -> Listed:
    """A column headed "Name" beside one for half of the name may hold the other half, or the whole."""
    given = name.removesuffix(f" {family}").removeprefix(f"{family}, ")
    return Listed(row, given, family.removeprefix(f"{name} ").removesuffix(f" {name}").rstrip(","))


def _without_subheadings(children: list[Listed]) -> list[Listed]:
    """Gradebooks put rows such as "Topic" under the header, with a word in the first column only."""
    first = next((index for index, child in enumerate(children) if child.name), 0)
    return children[first:]


def _names(listed: list[Listed]) -> list[str]:
    children = [child for child in map(_cleaned, listed) if child.name]
    if not children:
        raise Refusal("roster_empty")
    return [name[:MAX_NAME_LENGTH].rstrip() for name in display_names(children)]


def _cleaned(child: Listed) -> Listed:
    try:
        name, family = clean_name(child.name), clean_name(child.family)
    except Refusal:
        raise Refusal("roster_name_too_long", row=child.row, limit=MAX_NAME_LENGTH) from None
    return Listed(child.row, name, family) if name else Listed(child.row, family)
