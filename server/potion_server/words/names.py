"""Names as people type them, made safe to show beside other text."""

import unicodedata

from potion_server.words.refusal import Refusal

MAX_NAME_LENGTH = 60
# Normalising takes time by the square of a run of marks, so a text longer than this is refused unread.
MAX_TYPED_LENGTH = 1000
# Joiners shape emoji and Persian words. Other invisible marks can reorder the text around a name.
_JOINERS = "\u200c\u200d"


def clean_name(typed: str) -> str:
    if len(typed) > MAX_TYPED_LENGTH:
        raise Refusal("name_too_long", limit=MAX_NAME_LENGTH)
    visible = "".join(" " if char.isspace() else char for char in typed if _is_kept(char))
    name = " ".join(unicodedata.normalize("NFC", visible).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("name_too_long", limit=MAX_NAME_LENGTH)
    return name


def _is_kept(char: str) -> bool:
    if char.isspace() or char in _JOINERS:
        return True
    # U+FFFE and U+FFFF cannot be written to a workbook.
    return unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in "\ufffe\uffff"
