"""Several things in one phrase."""

from collections.abc import Iterable


def listed(language: str, items: Iterable[object]) -> str:
    """Such as "6, 7, and 8"."""
    from babel.lists import format_list  # slow to import

    return format_list([*map(str, items)], locale=language)
