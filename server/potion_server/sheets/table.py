"""What the reader gives back, whatever the file was, and the limits on it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from potion_server.words.refusal import Refusal

MAX_ROWS = 5000
MAX_COLUMNS = 1000
MAX_FILLED_CELLS = 50_000
# A workbook can name one long text in any number of cells.
_MAX_CHARACTERS = 2_000_000
_CELL_LENGTH = 1000  # far more than any name, number or heading
_QUOTED_LENGTH = 40
_FOLDED_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet shows it, from 1
    cells: tuple[str, ...]
    typed: str = ""  # the line itself, in a text file
    hidden: bool = False  # by a filter, or by hand

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def filled_columns(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[Row, ...]  # none is empty
    sheet: str = ""  # its name, in a workbook
    delimiter: str = ""  # in a text file


class RowCollector:
    """Tidies the rows of one file and holds them to the limits."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._filled_cells = 0
        self._characters = 0

    def add(self, number: int, texts: list[str], typed: str = "", *, hidden: bool = False) -> None:
        if not any(texts):
            return
        self._characters += sum(map(len, texts))
        if self._characters > _MAX_CHARACTERS:
            raise too_large_a_table()
        cells = tuple(_tidy(text[:_CELL_LENGTH]) if text else "" for text in texts[:MAX_COLUMNS])
        row = Row(number, cells, typed, hidden)
        filled = len(row.filled)
        self._filled_cells += filled
        if (
            (filled and number > MAX_ROWS)
            or any(texts[MAX_COLUMNS:])
            or self._filled_cells > MAX_FILLED_CELLS
        ):
            raise too_large_a_table()
        if filled:
            self._rows.append(row)

    def take(self) -> tuple[Row, ...]:
        rows, self._rows = tuple(self._rows), []
        return rows


def used_columns(rows: Iterable[Row]) -> set[int]:
    return {column for row in rows for column in row.filled_columns}


def too_large_a_table() -> Refusal:
    return Refusal("table_too_large", 413, rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_FILLED_CELLS)


def words(text: str) -> list[str]:
    """The words of a heading or keyword, without case, accents, digits or punctuation."""
    if text.isascii():
        return re.findall("[a-z]+", text[:_FOLDED_LENGTH].lower())
    letters = unicodedata.normalize("NFKD", text[:_FOLDED_LENGTH].replace("№", " ").casefold())
    return re.findall(r"[^\W\d_]+", "".join(char for char in letters if not unicodedata.combining(char)))


def fold(text: str) -> str:
    """One spelling for `First name`, `FIRST_NAME` and `firstName`."""
    return "".join(words(text))


def vocabulary(phrases: str) -> frozenset[str]:
    """The folded forms of phrases that are listed with commas."""
    return frozenset(fold(phrase) for phrase in phrases.split(",")) - {""}


def quotable(text: str) -> str:
    """A file's own text, made fit to stand in a message."""
    shown = "".join(char for char in text[:_QUOTED_LENGTH] if char.isprintable())
    return shown + ("…" if len(text) > _QUOTED_LENGTH else "")


def _tidy(text: str) -> str:
    return " ".join(re.sub("[\u00ad\u200b\u200e\u200f\u2060\ufeff]", "", text).split())
