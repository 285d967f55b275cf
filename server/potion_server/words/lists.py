"""Several things in one phrase."""

from collections.abc import Iterable

from potion_server.words.bidi import keep_apart
from potion_server.words.texts import locale_of


def listed(language: str, items: Iterable[object]) -> str:
    """Such as "6, 7, and 8"."""
    from babel.lists import format_list  # slow to import

    return format_list([keep_apart(str(item)) for item in items], locale=locale_of(language))
