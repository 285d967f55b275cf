"""What a heading says that its column holds."""

import re
from enum import Enum, auto

from potion_server.sheets import roster_words as known
from potion_server.sheets.table import fold, words

_LONGEST_HEADING = 160
_NOTE = re.compile(r"[(\[{<（［【][^)\]}>）］】]*[)\]}>）］】]?")


class Holds(Enum):
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    WHOLE = auto()
    PLAIN = auto()
    PREFERRED = auto()
    PREFERRED_FAMILY = auto()
    CHILD = auto()  # headed just "Student": a name, or perhaps an id


_HEADINGS = {
    Holds.GIVEN: known.GIVEN,
    Holds.FAMILY: known.FAMILY,
    Holds.SECOND_FAMILY: known.SECOND_FAMILY,
    Holds.WHOLE: known.WHOLE,
    Holds.PLAIN: known.PLAIN,
    Holds.PREFERRED: known.NICKNAME,
}
_WHEN_PREFERRED = {
    Holds.GIVEN: Holds.PREFERRED,
    Holds.PLAIN: Holds.PREFERRED,
    Holds.FAMILY: Holds.PREFERRED_FAMILY,
}
_PART = "|".join(sorted(known.GIVEN | known.FAMILY | known.PLAIN | known.PATRONYMIC))
_SEVERAL_PARTS = re.compile(f"({_PART})(({'|'.join(known.JOINING)})?({_PART})){{1,3}}")


def is_name_heading(cell: str) -> bool:
    return holds_of(cell) is not None


def holds_of(heading: str) -> Holds | None:
    if not 0 < len(heading) <= _LONGEST_HEADING or is_an_adults(heading):
        return None
    for all_words in _readings(heading):
        rest = _without_child(all_words)
        if holds := _named("".join(rest)):
            return holds
        if holds := _named("".join(word for word in rest if word not in known.PREFERRED and word != "as")):
            # In French, the "nom d'usage" is a family name.
            return Holds.PREFERRED_FAMILY if "nom" in rest else _WHEN_PREFERRED.get(holds, holds)
        # "Student 3" and "Pupil A" are children, and "Student #" is a number.
        if not rest and known.CHILD.intersection(all_words) and not re.search(r"[\d#№]| [A-Z]$", heading):
            return Holds.CHILD
    return None


def is_an_adults(heading: str) -> bool:
    """So is "Name (guardian)", but not "Name (as the teacher says it)"."""
    notes = [note for note in _NOTE.findall(heading) if len(words(note)) <= 3]
    return not known.ADULT.isdisjoint(split_words(" ".join([_NOTE.sub(" ", heading), *notes])))


def is_headed(heading: str, spellings: frozenset[str], beside: frozenset[str] = frozenset()) -> bool:
    """Whether it is one of `spellings`, alone or among words for a child and those of `beside`."""
    return any(
        "".join(rest) in spellings
        or (not spellings.isdisjoint(rest) and all(word in spellings or word in beside for word in rest))
        for rest in map(_without_child, _readings(heading[:_LONGEST_HEADING]))
    )


def is_id_heading(heading: str) -> bool:
    all_words = split_words(heading)
    names_a_child = not known.CHILD.isdisjoint(all_words)
    is_numbered = is_headed(heading, known.NUMBER) or ("#" in heading and not _without_child(all_words))
    return not is_an_adults(heading) and (
        is_headed(heading, known.ID, known.NUMBER) or (names_a_child and is_numbered)
    )


def is_other_heading(cell: str) -> bool:
    """One that is common in class lists, over anything but the children's names."""
    folded = fold(_NOTE.sub(" ", cell))
    return (folded in known.OTHER_HEADINGS or folded in known.NOTES) and not re.search(r"[\d:]", cell)


def split_words(text: str) -> list[str]:
    """With `givenName` as two."""
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))


def _readings(heading: str) -> list[list[str]]:
    """As it stands; without its notes in brackets; the first half of a heading in two languages."""
    bare = _NOTE.sub(" ", heading)
    return [split_words(reading) for reading in dict.fromkeys((heading, bare, bare.partition("/")[0]))]


def _without_child(all_words: list[str]) -> list[str]:
    return [word for word in all_words if word not in known.CHILD and word not in known.FILLERS]


def _named(folded: str) -> Holds | None:
    folded = re.sub("^(student|pupil|child)s?(?=.)", "", folded)
    holds = next((holds for holds, spellings in _HEADINGS.items() if folded in spellings), None)
    return holds or (Holds.WHOLE if _SEVERAL_PARTS.fullmatch(folded) else None)
