"""`potion-rush deck check` and `potion-rush roster check`.

Every start of the program imports this module, so the readers are imported only when they are used.
"""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from potion_server.words import console
from potion_server.words.refusal import Refusal

# Click's own check of a path would exit with 2, and in English only.
_FILE = click.Path(path_type=Path, readable=False)


@click.group()
def deck() -> None:
    """Work with deck files."""


@deck.command("check")
@click.argument("file", type=_FILE)
def check_deck(file: Path) -> None:
    """Say what a deck file (CSV or xlsx) holds and how playable it is."""
    from potion_server.sheets.deck_reading import read_deck
    from potion_server.sheets.deck_summary import summarise

    _check(file, lambda data, language: summarise(read_deck(data), language).sentences)


@click.group()
def roster() -> None:
    """Work with class lists."""


@roster.command("check")
@click.argument("file", type=_FILE)
def check_roster(file: Path) -> None:
    """Print the children's names in a class list (text, CSV, xlsx or a web page), one a line."""
    from potion_server.sheets.rosters import read_roster

    _check(file, lambda data, _: read_roster(data))


def _check(file: Path, describe: Callable[[bytes, str], Iterable[str]]) -> None:
    language = console.language()
    try:
        lines = describe(_read(file), language)
    except Refusal as refusal:
        console.write([refusal.message(language)], sys.stderr)
        sys.exit(1)
    console.write(lines, sys.stdout)


def _read(file: Path) -> bytes:
    from potion_server.sheets.reader import MAX_FILE_BYTES

    try:
        with file.open("rb") as opened:
            return opened.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise Refusal("file_missing", path=file) from None
    except OSError as error:
        if file.is_dir():
            raise Refusal("file_is_folder", path=file) from None
        raise Refusal("file_unreadable", path=file, cause=error.strerror) from None
