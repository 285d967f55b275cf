"""The text catalogues, as the server reads them. The pages read the same files."""

import json
import re
from functools import cache

from potion_client import LOCALES

DEFAULT_LANGUAGE = "en"
_LONGEST_PREFERENCES = 500
Catalogue = dict[str, str | dict[str, str]]


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in LOCALES.glob("*.json")))


@cache
def catalogue(language: str) -> Catalogue:
    """A language's entries, with English standing in for any that it lacks."""
    entries: Catalogue = json.loads((LOCALES / f"{language}.json").read_bytes())
    return entries if language == DEFAULT_LANGUAGE else catalogue(DEFAULT_LANGUAGE) | entries


def say(language: str, key: str, /, **values: object) -> str:
    """The entry with its `{placeholders}` filled. An entry with plural forms is chosen by `count`."""
    entry = catalogue(language)[key]
    if isinstance(entry, dict):
        entry = entry.get(_plural_form(language, values["count"]), entry["other"])
    return re.sub(r"\{(\w+)\}", lambda match: str(values[match[1]]), entry)


def choose_language(preferences: str | None) -> str:
    """The first language that we have, from an `Accept-Language` header or a locale such as `ru_RU`."""
    for preference in (preferences or "")[:_LONGEST_PREFERENCES].lower().split(","):
        language = re.split(r"[-_;.]", preference.strip())[0]
        if language in languages():
            return language
    return DEFAULT_LANGUAGE


def _plural_form(language: str, count: object) -> str:
    from babel import Locale  # slow to import, and most runs never need it

    return Locale(language).plural_form(float(str(count)))
