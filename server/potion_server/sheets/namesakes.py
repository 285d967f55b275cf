"""Display names: the given name, with as much of the family name as tells namesakes apart."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise, takewhile

from potion_server.protocol.class_lists import LeftOut


@dataclass(frozen=True, slots=True)
class Listed:
    row: int
    name: str  # the given name, or with no `family` the whole name
    family: str = ""
    left_out: LeftOut | None = None
    registered: str = ""  # the whole name on the register, where the child prefers another


def display_names(children: list[Listed]) -> list[str]:
    namesakes: dict[str, list[str]] = defaultdict(list)
    for child in children:
        namesakes[_plain(child.name)].append(_plain(child.family))
    shared = {name: _shared_letters(families) for name, families in namesakes.items() if len(families) > 1}

    def display_name(child: Listed) -> str:
        if not child.family or _plain(child.name) not in shared:
            return child.name
        return (
            f"{child.name} {_shortened(child.family, shared[_plain(child.name)][_plain(child.family)] + 1)}"
        )

    return [display_name(child) for child in children]


def _plain(name: str) -> str:
    """Пётр and Петр are one name to a class."""
    return unicodedata.normalize("NFKC", name).lower().replace("ё", "е").rstrip(".")


def _shared_letters(families: list[str]) -> dict[str, int]:
    """For each family name, how many first letters it has in common with the nearest other."""
    shared = dict.fromkeys(families, 0)
    for one, other in pairwise(sorted(shared)):
        common = len([*takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))])
        shared[one], shared[other] = max(shared[one], common), common
    return shared


def _shortened(family: str, length: int) -> str:
    while length < len(family) and not family[length - 1].isalpha():
        length += 1
    return family if length >= len(family) else f"{family[:length]}."
