"""Which columns under a header hold the children's names."""

from dataclasses import dataclass, replace
from itertools import pairwise

from potion_server.sheets import roster_words as known
from potion_server.sheets.roster_cells import is_data
from potion_server.sheets.roster_headings import Holds, holds_of, split_words
from potion_server.sheets.side_by_side import are_families, cut
from potion_server.sheets.table import Row, fold, quotable, used_columns
from potion_server.words.refusal import Refusal

_SAMPLE_ROWS = 40


@dataclass(frozen=True)
class NameColumns:
    name: int  # the given name if there are family columns, else the whole name
    family: tuple[int, ...] = ()
    # Where these are filled, they stand in for the two above.
    preferred: int | None = None
    preferred_family: int | None = None

    @property
    def all(self) -> list[int]:
        columns = (self.name, *self.family, self.preferred, self.preferred_family)
        return sorted(column for column in columns if column is not None)


def blocks_of(header: Row, below: list[Row]) -> list[tuple[Row, list[Row]]]:
    """The list as it is; or, where the same headings come again further right, each part with its header."""
    headed = [(column, fold(cell)) for column, cell in enumerate(header.cells) if cell]
    names = [index for index, (column, _) in enumerate(headed) if holds_of(header.cell(column))]
    again = [index for index in names if headed[index][1] == headed[names[0]][1]]
    if len(again) < 2:
        return [(header, below)]
    period = again[1] - again[0]
    start = max(0, min(again[0], len(headed) - period * len(again)))
    # A heading such as "№" may be missing over the first part, so parts are told by what follows the name.
    parts = [[text for _, text in headed[index : index + period - again[0] + start]] for index in again]
    if any(part != parts[0] for part in parts) or any(
        are_families(below, headed[index][0], headed[index + period][0])
        for index in names
        if index + period < len(headed) and _is_family_or_whole(header, headed[index][0], below)
    ):
        return [(header, below)]
    edges = [headed[max(0, index - again[0] + start)][0] for index in again]
    width = max(len(row.cells) for row in (header, *below))
    return [
        (replace(header, cells=header.cells[left:right]), cut(below, left, right))
        for left, right in pairwise([0, *edges[1:], width])
    ]


def _is_family_or_whole(header: Row, column: int, below: list[Row]) -> bool:
    return holds_of(header.cell(column)) is Holds.FAMILY or any(" " in row.cell(column) for row in below[:1])


def name_columns(header: Row, below: list[Row]) -> NameColumns:
    columns = _by_kind(header, below)
    preferred_family = columns.get(Holds.PREFERRED_FAMILY, [])
    family = columns.get(Holds.FAMILY, [])
    if Holds.GIVEN in columns:
        chosen = Holds.GIVEN
        family = family or columns.get(Holds.PLAIN) or preferred_family or columns.get(Holds.WHOLE, [])
    else:
        family = family or preferred_family
        choices = [
            Holds.WHOLE,
            Holds.PLAIN,
            Holds.CHILD,
            Holds.PREFERRED,
            Holds.FAMILY,
            Holds.PREFERRED_FAMILY,
        ]
        if family:
            choices = [Holds.PLAIN, Holds.PREFERRED, *choices]
        if not (found := [holds for holds in choices if holds in columns]):
            raise Refusal("roster_no_name_column")
        chosen = found[0]
        family = family if chosen in (Holds.PLAIN, Holds.PREFERRED) else []
    name, *others = columns[chosen]
    if any(row.cell(other) not in ("", row.cell(name)) for other in others for row in below):
        raise Refusal("roster_column_twice", row=header.number, column=quotable(header.cell(name)))
    is_given = bool(family) or chosen is Holds.GIVEN
    return NameColumns(
        name,
        family=(*family[:2], *columns.get(Holds.SECOND_FAMILY, [])[:1]) if family else (),
        preferred=columns[Holds.PREFERRED][0] if is_given and Holds.PREFERRED in columns else None,
        preferred_family=preferred_family[0] if preferred_family and family else None,
    )


def chosen_columns(header: Row, below: list[Row], column: int) -> NameColumns:
    """The teacher's own choice. Given names still take their family names, to tell namesakes apart."""
    columns = _by_kind(header, below)
    family = columns.get(Holds.FAMILY) or columns.get(Holds.PREFERRED_FAMILY, [])
    if holds_of(header.cell(column)) is Holds.GIVEN:
        return NameColumns(column, tuple((family or columns.get(Holds.PLAIN, []))[:1]))
    is_given = holds_of(header.cell(column)) in (Holds.PREFERRED, Holds.PLAIN)
    return NameColumns(column, tuple(family[:1]) if is_given else ())


def _by_kind(header: Row, below: list[Row]) -> dict[Holds, list[int]]:
    """Without those that hold numbers or addresses. "Student name" wins over a bare "Name"."""
    columns: dict[Holds, list[int]] = {}
    for index, heading in enumerate(header.cells):
        if holds := holds_of(heading):
            cells = [cell for row in below[:_SAMPLE_ROWS] if (cell := row.cell(index))]
            if not cells or not all(map(is_data, cells)):
                columns.setdefault(holds, []).append(index)
    used = used_columns(below)
    filled = {
        holds: kept for holds, indexes in columns.items() if (kept := [i for i in indexes if i in used])
    }
    return {
        holds: [index for index in indexes if known.CHILD.intersection(split_words(header.cell(index)))]
        or indexes
        for holds, indexes in (filled or columns).items()
    }
