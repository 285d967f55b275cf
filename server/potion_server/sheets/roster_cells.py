"""Tells a child's name from the other things that stand in a class list."""

import re

from potion_server.protocol.class_lists import LeftOut
from potion_server.sheets import roster_words as known
from potion_server.sheets.table import Row, fold, words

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


def why_not_a_child(cell: str) -> LeftOut | None:
    """For a teacher, a leaver, a total, a heading in mid-list, or a gradebook's own row."""
    all_words = words(cell)
    if not all_words:
        return "label" if is_data(cell) else None
    beside = words(_label_beside(cell))
    if (
        (all_words[0] in known.ADULT_OPENINGS and len(all_words) > 1)
        or known.ADULT.intersection(beside)
        or is_for_signing(cell)
    ):
        return "adult"
    if "".join(beside) in known.GONE or known.PLAINLY_GONE.intersection(all_words[1:]):
        return "left"
    long_words = [word for word in all_words if len(word) > 2]
    is_label = (
        cell.endswith(":")
        or "".join(all_words) in known.LABELS
        or "".join(all_words) in known.LEAVERS
        or known.SEXES.issuperset(all_words)
        or (len(all_words) == 2 and all_words[0] in known.GROUP_NAMES and all_words[1] in known.GROUPS)
        or any(fold(cell.partition(":")[0]) in labels for labels in (known.LABELS, _title_words(cell)))
        or all_words[0] in known.LABEL_OPENINGS
        or (bool(long_words) and _title_words(cell).issuperset(long_words))
    )
    return "label" if is_label else None


def is_for_signing(cell: str) -> bool:
    """As are "Form teacher", "Signed: Jo Lee" and a name beside a line to sign on."""
    label = words(re.split("[:_]", cell)[0])
    is_title = not known.SIGNERS.isdisjoint(label) and all(
        word in known.STAFF or word in known.SIGNING or word in known.OF_A_TITLE for word in label
    )
    return is_title or not known.SIGNING.isdisjoint(label[:1]) or ("___" in cell and "/" in cell)


def heads_leavers(row: Row) -> bool:
    """Whether this is the "Leavers" under which the rest of a list stands."""
    return len(row.filled) == 1 and fold(row.filled[0]) in known.LEAVERS


def is_title(cell: str) -> bool:
    """Asked only of the lines above the first name."""
    text = bare_name(cell).partition("(")[0]
    return bool(_COMMENT_OR_CLASS.fullmatch(cell) or _title_words(text).intersection(words(text)))


def _title_words(cell: str) -> frozenset[str]:
    """Page is a surname, and "Page 2" is not."""
    return known.TITLE_WORDS | known.NUMBERED_TITLE_WORDS if re.search(r"[\d:]", cell) else known.TITLE_WORDS


def _label_beside(cell: str) -> str:
    """The "teacher" of "Class teacher: Jo Lee", "Jo Lee (teacher)" and "Jo Lee - teacher"."""
    label = re.search(r"^[^:(]+(?=:)|(?<=\()[^\s()]+(?=( [\d./-]+)?\)$)|(?<= [–—-] )\S+$", cell)
    return label[0] if label else ""
