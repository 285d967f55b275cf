"""Tells a child's name from the other things that stand in a class list."""

import re

from potion_server.sheets import roster_words as known
from potion_server.sheets.table import fold, words

_MARKER = re.compile(
    r"""^(?: [#№(]?\ ?\d{1,3} (?:\ ?[.):–—-]+\ ?|\ ) (?=[^\d\s])
           | [a-zа-я]\)\ | [-*+>–—]\ (?:\[[ x]?\]\ )? | [•·◦▪▫‣⁃●○■□☐☑✓✔➢\uf0a7\uf0b7]\ ? )""",
    re.VERBOSE,
)
_ADDRESS = r"[<(]?[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]{1,64}[>)]?"
_DATE = r"\(?\b\d{1,4}[./-]\d{1,2}[./-]\d{2,4}\b\)?"
_DETAILS = re.compile(f"{_ADDRESS}|{_DATE}")
_DATA = re.compile(rf"[\d\s.,:;/()%#№*_+–—-]*|{_ADDRESS}|#[A-Z/0]+[!?]|#N/A|https?://\S+")
_COMMENT_OR_CLASS = re.compile(r'# .*|\d{1,2}-?[^\W\d]|\d{1,2} ?[«"]\w[»"]')
_NAME = re.compile(r"[^\W\d_][^\d@=:/_]+")


def has_marker(cell: str) -> bool:
    return bool(_MARKER.match(cell))


def bare_name(cell: str) -> str:
    """Without its number or bullet, and without an address or a birth date typed beside it."""
    name, details = _DETAILS.subn("", _MARKER.sub("", cell))
    return name.strip(" ,;–—-") if details else name


def is_data(cell: str) -> bool:
    """A number, a date, an address, a rule of dashes or a formula's error."""
    return bool(_DATA.fullmatch(cell))


def could_be_name(cell: str) -> bool:
    """The stricter test, for a cell that no heading vouches for."""
    return bool(_NAME.fullmatch(cell)) and fold(cell) not in known.NOT_NAMES


def is_not_a_child(cell: str) -> bool:
    """A total, a teacher, a heading in mid-list, or a gradebook's own row."""
    all_words = words(cell)
    if not all_words:
        return is_data(cell)
    long_words = [word for word in all_words if len(word) > 2]
    return (
        cell.endswith(":")
        or fold(cell) in known.LABELS
        or fold(cell.partition(":")[0]) in known.LABELS | _title_words(cell)
        or all_words[0] in known.LABEL_OPENINGS
        or (all_words[0] in known.ADULT_OPENINGS and len(all_words) > 1)
        or bool(known.ADULT.intersection(words(_label_beside(cell))))
        or (bool(long_words) and _title_words(cell).issuperset(long_words))
    )


def is_title(cell: str) -> bool:
    """Asked only of the lines above the first name."""
    text = bare_name(cell).partition("(")[0]
    return bool(_COMMENT_OR_CLASS.fullmatch(cell) or _title_words(text).intersection(words(text)))


def _title_words(cell: str) -> frozenset[str]:
    """Page is a surname, and "Page 2" is not."""
    return known.TITLE_WORDS | known.NUMBERED_TITLE_WORDS if re.search(r"[\d:]", cell) else known.TITLE_WORDS


def _label_beside(cell: str) -> str:
    """The "teacher" of "Class teacher: Jo Lee", "Jo Lee (teacher)" and "Jo Lee - teacher"."""
    label = re.search(r"^[^:(]+(?=:)|(?<=\()[^\s()]+(?=\)$)|(?<= [–—-] )\S+$", cell)
    return label[0] if label else ""
