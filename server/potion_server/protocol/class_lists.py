"""A class list as it is read, and as it is given to a class."""

from collections.abc import Sequence

from msgspec import Struct


class ClassList(Struct, forbid_unknown_fields=True):
    names: list[str]


class NamesRead(Struct):
    names: Sequence[str]


class NamesAdded(Struct):
    added: int
