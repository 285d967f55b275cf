"""`potion-rush deck check` and `potion-rush roster check`.

Every start of the program imports this module, so the readers are imported only when they are used.
"""

import io
import locale
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TextIO

import click

from potion_server.refusal import Refusal
from potion_server.texts import choose_language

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
    """Print the children's names in a class list (text, CSV or xlsx), one a line."""
    from potion_server.sheets.rosters import read_roster

    _check(file, lambda data, _: read_roster(data))


def _check(file: Path, describe: Callable[[bytes, str], Iterable[str]]) -> None:
    language = _language()
    try:
        lines = describe(_read(file), language)
    except Refusal as refusal:
        _print([refusal.message(language)], sys.stderr)
        sys.exit(1)
    _print(lines, sys.stdout)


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


def _print(lines: Iterable[str], stream: TextIO) -> None:
    text = "".join(f"{line}\n" for line in lines)
    try:
        stream.write(text)
    except UnicodeEncodeError:
        # Redirected output on Windows has a code page that may lack a name's letters. UTF-8 loses none.
        if not isinstance(stream, io.TextIOWrapper):
            raise
        stream.reconfigure(encoding="utf-8", errors="replace")
        stream.write(text)


def _language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(variable):
            return choose_language(setting.replace(":", ","))
    try:
        name = locale.getlocale()[0] or ""
    except ValueError:
        name = ""
    # Windows spells the language out, as in "Russian_Russia".
    return choose_language(locale.normalize(name.partition("_")[0]))
