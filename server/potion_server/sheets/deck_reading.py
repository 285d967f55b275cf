"""A deck file to a deck. A bad one is refused with its row and the cause."""

import re
from dataclasses import dataclass, field

from potion_engine import cards as limits
from potion_engine.cards import Deck, DeckCard, DeckPotion
from potion_server.sheets import deck_words
from potion_server.sheets.deck_rows import Columns, Entry, refuse_unclear_dashes, require_columns
from potion_server.sheets.reader import read_tables
from potion_server.sheets.table import Row, Table, fold, quotable, words
from potion_server.words import texts
from potion_server.words.refusal import Refusal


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
        self._refusal, self._sheet = refusal, quotable(sheet)
        self.args = (refusal, sheet)  # it is made again from these, on its way back from a worker

    def message(self, language: str = texts.DEFAULT_LANGUAGE) -> str:
        message = self._refusal.message(language)
        return texts.say(language, "sheet.in_sheet", sheet=self._sheet, message=message)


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
        if deck_words.is_op_heading(header.cells[index]):
            columns.setdefault("op", []).append(index)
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
    require_columns(columns, header, "kind", "number")
    used = {index for indexes in columns.values() for index in indexes}
    unused = [quotable(cell) for index, cell in enumerate(header.cells) if cell and index not in used]
    read = DeckFile(unused_columns=unused)
    entries = []
    for row in table.rows:
        if row.number <= header.number or row.filled == header.filled:
            continue
        entry = Entry(row, header, columns)
        if _is_remark(row) and not entry.opens_with_op:
            read.unused_rows.append(row.number)
        elif table.delimiter and any(row.cells[len(header.cells) :]):
            raise Refusal("deck_extra_cells", row=row.number)
        else:
            _add(entry, read)
            entries.append(entry)
    refuse_unclear_dashes(entries)
    return read


def _add(entry: Entry, read: DeckFile) -> None:
    potions, cards = entry.pieces()
    read.potions += potions
    read.cards += cards
    if len(read.potions) > limits.MAX_POTIONS:
        raise Refusal("deck_too_many_potions", row=entry.row.number, limit=limits.MAX_POTIONS)
    if len(read.cards) > limits.MAX_CARDS:
        raise Refusal("deck_too_many_cards", row=entry.row.number, limit=limits.MAX_CARDS)


def _is_remark(row: Row) -> bool:
    """A comment, a line of totals, or a lone cell that cannot be a card or a potion."""
    first = row.filled[0]
    opening = "".join(words(first)[:1])
    if re.match(r"#(?![\dA-Z/]+[!?]?$)", first) or opening in deck_words.TOTAL:
        return True
    if len(row.filled) > 1 or not opening:
        return False
    return opening not in deck_words.POTION | deck_words.CARD and not re.search(r"[\t;,]\d", row.typed)
