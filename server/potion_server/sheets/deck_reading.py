"""A deck file to a deck. A bad one is refused with its row and the cause."""

import re
from dataclasses import dataclass, field
from typing import TypeVar

from potion_engine import cards as limits
from potion_engine.cards import Deck, DeckCard, DeckPotion
from potion_server.sheets import deck_words
from potion_server.sheets.reader import read_tables
from potion_server.sheets.table import Row, Table, fold, quotable, words
from potion_server.words import texts
from potion_server.words.refusal import Refusal

Colour = TypeVar("Colour")
Columns = dict[str, list[int]]

# With the marks that keep a number as text in a spreadsheet: '7 and ="7".
_WHOLE_NUMBER = re.compile(r"""(?:'|=")?\+?(\d{1,9}(?: \d{3})?(?:[.,]\d{0,20})?(?:[eE][+-]?\d\d?)?)"?""")
_ONE_OR_A_THOUSAND = re.compile(r"1[.,]000")


@dataclass
class DeckFile:
    """What was read, and what was passed over, for the teacher to check."""

    potions: list[DeckPotion] = field(default_factory=list)
    cards: list[DeckCard] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    unused_rows: list[int] = field(default_factory=list)

    @property
    def deck(self) -> Deck:
        return Deck(tuple(self.potions), tuple(self.cards))


class _RefusalInSheet(Refusal):
    def __init__(self, refusal: Refusal, sheet: str) -> None:
        super().__init__(refusal.code, refusal.status, **refusal.details)
        self._sheet = quotable(sheet)

    def message(self, language: str = texts.DEFAULT_LANGUAGE) -> str:
        return texts.say(language, "sheet.in_sheet", sheet=self._sheet, message=super().message(language))


def read_deck(data: bytes) -> DeckFile:
    tables = read_tables(data, _is_heading)
    headed = [(table, header) for table in tables if (header := _header(table))]
    if not headed:
        raise Refusal("deck_no_header")
    # A sheet of notes may have a heading or two in common with a deck.
    headed = [pair for pair in headed if {"kind", "number"} <= _columns(pair[1]).keys()] or headed[:1]
    parts = []
    for table, header in headed:
        try:
            parts.append(_read_sheet(table, header))
        except Refusal as refusal:
            raise (_RefusalInSheet(refusal, table.sheet) if len(tables) > 1 else refusal) from None
    return _joined(parts, [table.sheet for table, _ in headed])


def _joined(parts: list[DeckFile], sheets: list[str]) -> DeckFile:
    """Potions may be on one sheet and cards on another, but two whole decks leave us guessing."""
    with_potions = [part for part in parts if part.potions]
    with_cards = [part for part in parts if part.cards]
    if not with_potions:
        raise Refusal("deck_no_potions")
    if not with_cards:
        raise Refusal("deck_no_cards")
    potions, cards = with_potions[0].potions, with_cards[0].cards
    if any(part.potions != potions for part in with_potions) or any(
        part.cards != cards for part in with_cards
    ):
        raise Refusal("deck_several_sheets", sheets=", ".join(map(quotable, sheets)))
    unused_columns = list(dict.fromkeys(column for part in parts for column in part.unused_columns))
    return DeckFile(potions, cards, unused_columns, [row for part in parts for row in part.unused_rows])


def _is_heading(cell: str) -> bool:
    return bool(_columns(Row(0, (cell,))))


def _header(table: Table) -> Row | None:
    """The first row with all that a deck needs, or else the nearest to that."""
    nearest, most = None, 1
    for row in table.rows:
        columns = _columns(row)
        if {"kind", "number"} <= columns.keys():
            return row
        if len(columns) > most:
            nearest, most = row, len(columns)
    return nearest


def _columns(header: Row) -> Columns:
    headings = {index: fold(cell.partition("(")[0]) for index, cell in enumerate(header.cells) if cell}
    columns: Columns = {}
    for index, heading in headings.items():
        for name, spellings in deck_words.COLUMNS.items():
            if heading in spellings:
                columns.setdefault(name, []).append(index)
    for index, heading in headings.items():
        for spellings, meanings in deck_words.LOOSE_COLUMNS.items():
            if heading in spellings and (free := [name for name in meanings if name not in columns]):
                columns[free[0]] = [index]
    return columns


def _read_sheet(table: Table, header: Row) -> DeckFile:
    columns = _columns(header)
    _require(columns, header, "kind", "number")
    used = {index for indexes in columns.values() for index in indexes}
    unused = [quotable(cell) for index, cell in enumerate(header.cells) if cell and index not in used]
    read = DeckFile(unused_columns=unused)
    for row in table.rows:
        if row.number <= header.number or row.filled == header.filled:
            continue
        if _is_remark(row):
            read.unused_rows.append(row.number)
        elif table.delimiter and any(row.cells[len(header.cells) :]):
            raise Refusal("deck_extra_cells", row=row.number)
        else:
            _Entry(row, header, columns).add_to(read)
    return read


def _require(columns: Columns, header: Row, *names: str) -> None:
    for name in names:
        if name not in columns:
            raise Refusal(f"deck_no_column_{name}", row=header.number)


def _is_remark(row: Row) -> bool:
    """A comment, a line of totals, or a lone cell that cannot be a card or a potion."""
    first = row.filled[0]
    opening = "".join(words(first)[:1])
    if re.match(r"#(?![\dA-Z/]+[!?]?$)", first) or opening in deck_words.TOTAL:
        return True
    if len(row.filled) > 1 or not opening:
        return False
    return opening not in deck_words.POTION | deck_words.CARD and not re.search(r"[\t;,]\d", row.typed)


@dataclass(frozen=True)
class _Entry:
    """One row of a deck, read through its header."""

    row: Row
    header: Row
    columns: Columns

    def add_to(self, read: DeckFile) -> None:
        kind = fold(self._text("kind"))
        if kind in deck_words.POTION:
            read.potions += [self._potion()] * self._copies(limits.MAX_POTIONS)
        elif kind in deck_words.CARD:
            read.cards += [self._card()] * self._copies(limits.MAX_CARDS)
        else:
            raise self._refusal("deck_bad_kind" if self._text("kind") else "deck_empty_cell", "kind")
        if len(read.potions) > limits.MAX_POTIONS:
            raise Refusal("deck_too_many_potions", row=self.row.number, limit=limits.MAX_POTIONS)
        if len(read.cards) > limits.MAX_CARDS:
            raise Refusal("deck_too_many_cards", row=self.row.number, limit=limits.MAX_CARDS)

    def _potion(self) -> DeckPotion:
        _require(self.columns, self.header, "count")
        return DeckPotion(
            number=self._whole("number", limits.POTION_NUMBERS),
            count=self._whole("count", limits.CARD_COUNTS),
            colour=self._colour(deck_words.POTION_COLOURS, "deck_bad_potion_colour"),
            points=self._whole("points", limits.POTION_POINTS) if self._text("points") else None,
        )

    def _card(self) -> DeckCard:
        value = self._whole("number", limits.CARD_VALUES)
        # A number here most likely means copies, and to pass over it would give the wrong deck.
        for name, harmless in (("count", (0, 1)), ("points", (0,))):
            if self._text(name) and _whole_number(self._text(name)) not in harmless:
                raise self._refusal("deck_only_for_potions", name)
        return DeckCard(value, self._colour(deck_words.CARD_COLOURS, "deck_bad_card_colour"))

    def _copies(self, most: int) -> int:
        return self._whole("copies", range(1, most + 1)) if self._text("copies") else 1

    def _whole(self, name: str, allowed: range) -> int:
        text = self._text(name)
        if not text:
            raise self._refusal("deck_empty_cell", name)
        if 1000 in allowed and _ONE_OR_A_THOUSAND.fullmatch(text):
            raise self._refusal("deck_unclear_number", name)
        number = _whole_number(text)
        if number is None or number not in allowed:
            raise self._refusal("deck_bad_number", name, least=allowed[0], most=allowed[-1])
        return number

    def _colour(self, colours: dict[Colour, frozenset[str]], code: str) -> Colour | None:
        if not self._text("colour"):
            return None
        for colour, spellings in colours.items():
            if fold(self._text("colour")) in spellings:
                return colour
        raise self._refusal(code, "colour")

    def _text(self, name: str) -> str:
        """Two columns may mean the same, as `number` and `value` do, so long as they do not disagree."""
        cells = {self.row.cell(index) for index in self.columns.get(name, ())}
        given = [cell for cell in cells if cell.casefold() not in deck_words.NOTHING]
        if len(given) > 1:
            raise Refusal("deck_column_twice", row=self.row.number, column=self._heading(name))
        return given[0] if given else ""

    def _heading(self, name: str) -> str:
        return quotable(self.header.cell(self.columns[name][0]))

    def _refusal(self, code: str, name: str, **details: object) -> Refusal:
        value = quotable(self._text(name))
        return Refusal(code, row=self.row.number, column=self._heading(name), value=value, **details)


def _whole_number(text: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(text)
    number = float(match[1].replace(" ", "").replace(",", ".")) if match else None
    return int(number) if number is not None and number.is_integer() else None
