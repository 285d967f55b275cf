"""What the routes answer that keep classes from year to year: moves, class files, backups and stand-ins."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct


class StandInLink(Struct):
    until: int | None  # Unix ms, or None when no link works
    link: str | None = None  # only when it has just been made


class MovedChild(Struct):
    player: int  # in the class that they are now in


class OtherClass(Struct):
    code: str
    name: str


class ChildErased(Struct, omit_defaults=True):
    pending: bool
    still_in: list[OtherClass] = []  # the classes that the child has moved on to


class KeptCopy(Struct):
    id: str
    at: int
    why: Literal["daily", "replaced"]
    played_at: int | None = None  # of the latest round or task in it


class CopyList(Struct):
    copies: Sequence[KeptCopy]


class Restored(Struct):
    classes: int
    replaced: str  # the copy of what was there before
