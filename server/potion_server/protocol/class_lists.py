"""A class list as it is read, and as it is given to a class."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

LeftOut = Literal["adult", "left", "hidden", "repeat", "label", "too_long"]


@dataclass(frozen=True, slots=True)
class ListedName:
    """One row, on its way from the reader to the class. It is neither sent nor stored."""

    shown: str
    given: str  # or with no `family`, the whole name
    family: str = ""
    registered: str = ""  # the whole name on the register, which a preferred one may stand in for
    left_out: LeftOut | None = None


class ClassList(Struct, forbid_unknown_fields=True):
    names: list[str]


class NamesRead(Struct):
    names: Sequence[str]


class NamesAdded(Struct):
    added: int


class ListSource(Struct, frozen=True):
    """Another place in the file to take the names from: a sheet, one column, or all of a sheet's columns."""

    id: str
    kind: Literal["sheet", "column", "all"]
    sheet: str  # empty where the file has only one
    column: int = 0  # from 1
    heading: str = ""


class PreviewRow(Struct):
    name: str
    key: str
    player: int | None  # the child of the class whom this row surely is
    left_out: LeftOut | None


class PreviewChild(Struct):
    id: int
    name: str
    picture: str
    removed: bool
    renamed: bool  # by the teacher, so the list's name does not replace hers
    maybe: Sequence[int]  # the rows, from 0, of which only the teacher can say whether one is this child


class ListPreview(Struct):
    rows: Sequence[PreviewRow]
    children: Sequence[PreviewChild]
    sources: Sequence[ListSource]
    problem: str | None
    next_player: int


class CheckedRow(Struct, forbid_unknown_fields=True):
    name: str
    key: str = ""
    player: int | None = None  # None for a new child


class CheckedList(Struct, forbid_unknown_fields=True):
    rows: list[CheckedRow]
    next_player: int  # as in the preview, so that a child who has been added since is not added again
    remove: list[int] = []


class ListSaved(Struct):
    added: int
    renamed: int
    removed: int
