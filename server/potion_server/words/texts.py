"""The text catalogues, as the server reads them. The pages read the same files.

A key's first word is its section. A language has each section whole, or not at all.
"""

import json
import re
from functools import cache
from typing import TYPE_CHECKING, Literal

from potion_client import LOCALES
from potion_server.words.bidi import isolate, keep_apart
from potion_server.words.preferences import matching

if TYPE_CHECKING:
    from babel import Locale

DEFAULT_LANGUAGE = "en"
# The teacher's pages, with the refusals, reports and files that they show.
FOR_TEACHERS = ("common", "picture", "teacher", "report", "sheet", "error")
Catalogue = dict[str, str | dict[str, str]]


def languages(*needed: str) -> tuple[str, ...]:
    """Those that have all of these sections."""
    return tuple(language for language in _codes() if has(language, *needed))


def has(language: str, *needed: str) -> bool:
    return not needed or sections(language).issuperset(needed)


@cache
def sections(language: str) -> frozenset[str]:
    return frozenset(key.partition(".")[0] for key in _own_entries(language))


@cache
def catalogue(language: str) -> Catalogue:
    """A language's entries, with English standing in for any that it lacks."""
    return _own_entries(DEFAULT_LANGUAGE) | _own_entries(language)


def choose_language(preferences: str | None, *needed: str) -> str:
    """The most wanted language that has all of these sections, so that nothing is a mixture of two."""
    return next(
        (each for each in matching(preferences or "", _codes()) if has(each, *needed)), DEFAULT_LANGUAGE
    )


def say(language: str, key: str, /, **values: object) -> str:
    """The entry with its `{placeholders}` filled. An entry with plural forms is chosen by `count`.

    A value that could reorder the words round it is set between invisible marks.
    """
    if key not in _own_entries(language):
        language = DEFAULT_LANGUAGE  # with English's plurals and direction

    def written(placeholder: re.Match[str]) -> str:
        value = values[placeholder[1]]
        if not isinstance(value, str):
            return str(value)
        return isolate(value) if direction(language) == "rtl" else keep_apart(value)

    entry = _own_entries(language)[key]
    if isinstance(entry, dict):
        entry = entry.get(locale_of(language).plural_form(float(str(values["count"]))), entry["other"])
    return re.sub(r"\{(\w+)\}", written, entry)


@cache
def direction(language: str) -> Literal["ltr", "rtl"]:
    # English is answered without Babel, which a start would otherwise wait for.
    return "rtl" if language != DEFAULT_LANGUAGE and locale_of(language).text_direction == "rtl" else "ltr"


@cache
def locale_of(code: str) -> "Locale":
    """Of `pt-BR` or `pt_BR`."""
    from babel import Locale  # slow to import, and most runs never need it

    return Locale.parse(code.replace("_", "-"), sep="-")


@cache
def _codes() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in LOCALES.glob("*.json")))


@cache
def _own_entries(language: str) -> Catalogue:
    entries: Catalogue = json.loads((LOCALES / f"{language}.json").read_bytes())
    return entries
