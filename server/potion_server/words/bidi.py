"""Keeping a name that is written in one direction from reordering text that is written in the other."""

import re

_OPEN, _CLOSE, _LEFT_TO_RIGHT = "\u2068", "\u2069", "\u200e"
# The blocks that Unicode keeps for scripts that run right to left.
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def isolate(text: str) -> str:
    """Between the marks that do in text what <bdi> does in markup."""
    return f"{_OPEN}{text}{_CLOSE}"


def keep_apart(text: str) -> str:
    """For a left-to-right sentence, which only right-to-left letters can disturb."""
    return isolate(text) if _RIGHT_TO_LEFT.search(text) else text


def for_spreadsheets(sentence: str) -> str:
    """With an older mark after each name, since not every spreadsheet knows the isolating ones."""
    return sentence.replace(_OPEN, "").replace(_CLOSE, _LEFT_TO_RIGHT)


def unmarked(sentence: str) -> str:
    """For a value that programs compare, and for terminals, which may show the marks as boxes."""
    return sentence.replace(_OPEN, "").replace(_CLOSE, "")
