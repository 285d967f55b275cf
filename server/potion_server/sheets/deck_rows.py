"""One row of a deck file to a potion or a card."""

import re
from dataclasses import dataclass
from typing import TypeVar

from potion_engine import cards as limits
from potion_engine.cards import ADD, TAKE, DeckCard, DeckPotion
from potion_server.sheets import deck_words
from potion_server.sheets.table import Row, fold, quotable
from potion_server.words import texts
from potion_server.words.refusal import Refusal

Colour = TypeVar("Colour")
Columns = dict[str, list[int]]

# With the marks that keep a number as text in a spreadsheet: '7 and ="7".
_WHOLE_NUMBER = re.compile(r"""(?:'|=")?\+?(\d{1,9}(?: \d{3})?(?:[.,]\d{0,20})?(?:[eE][+-]?\d\d?)?)"?""")
_ONE_OR_A_THOUSAND = re.compile(r"1[.,]000")


class _FlawRefusal(Refusal):
    """Its cause is a sentence that the `deck` setting also uses."""

    def message(self, language: str = texts.DEFAULT_LANGUAGE) -> str:
        cause = texts.say(language, f"sheet.flaw.{self.details['flaw']}")
        return texts.say(language, f"error.{self.code}", row=self.details["row"], cause=cause)


@dataclass(frozen=True)
class Entry:
    """One row of a deck, read through its header."""

    row: Row
    header: Row
    columns: Columns

    @property
    def is_potion(self) -> bool:
        return fold(self._text("kind")) in deck_words.POTION

    @property
    def opens_with_op(self) -> bool:
        """Then "sum" does not begin a line of totals."""
        return "op" in self.columns and bool(deck_words.op_named(self.row.filled[0])) and self.is_potion

    @property
    def op_text(self) -> str:
        return self._text("op", deck_words.NOTHING - deck_words.DASHES)

    @property
    def op(self) -> str:
        if op := deck_words.op_named(self.op_text) if self.op_text else ADD:
            return op
        raise self.refusal("deck_bad_op", "op")

    @property
    def has_filler(self) -> bool:
        """Whether a dash stands for an empty cell."""
        names = self.columns.keys() - ({"op"} if self.is_potion else set())
        return any(self._cells(name) & deck_words.DASHES for name in names)

    def pieces(self) -> tuple[list[DeckPotion], list[DeckCard]]:
        """Its potions or its cards, one for each copy."""
        if self.is_potion:
            return [self._potion()] * self._copies(limits.MAX_POTIONS), []
        if fold(self._text("kind")) in deck_words.CARD:
            return [], [self._card()] * self._copies(limits.MAX_CARDS)
        raise self.refusal("deck_bad_kind" if self._text("kind") else "deck_empty_cell", "kind")

    def _potion(self) -> DeckPotion:
        op, given = self.op, self._whole("given", limits.CARD_VALUES) if self._text("given") else None
        usual_count = 1 if given is not None else 2 if op == TAKE else None
        if usual_count is None:
            require_columns(self.columns, self.header, "count")
        potion = DeckPotion(
            number=self._whole("number", limits.POTION_NUMBERS),
            count=self._whole("count", limits.CARD_COUNTS, if_empty=usual_count),
            colour=self._colour(deck_words.POTION_COLOURS, "deck_bad_potion_colour"),
            points=self._whole("points", limits.POTION_POINTS) if self._text("points") else None,
            op=op,
            given=given,
        )
        if potion.flaw:
            raise _FlawRefusal("deck_flawed_potion", row=self.row.number, flaw=potion.flaw)
        return potion

    def _card(self) -> DeckCard:
        value = self._whole("number", limits.CARD_VALUES)
        # A number here most likely means copies, and to pass over it would give the wrong deck.
        for name, harmless in (("count", (0, 1)), ("points", (0,))):
            if self._text(name) and _whole_number(self._text(name)) not in harmless:
                raise self.refusal("deck_only_for_potions", name)
        for name in ("op", "given"):
            if self._text(name):
                raise self.refusal("deck_recipe_on_card", name)
        return DeckCard(value, self._colour(deck_words.CARD_COLOURS, "deck_bad_card_colour"))

    def _copies(self, most: int) -> int:
        return self._whole("copies", range(1, most + 1), if_empty=1)

    def _whole(self, name: str, allowed: range, if_empty: int | None = None) -> int:
        text = self._text(name)
        if not text:
            if if_empty is None:
                raise self.refusal("deck_empty_cell", name)
            return if_empty
        if 1000 in allowed and _ONE_OR_A_THOUSAND.fullmatch(text):
            raise self.refusal("deck_unclear_number", name)
        number = _whole_number(text)
        if number is None or number not in allowed:
            raise self.refusal("deck_bad_number", name, least=allowed[0], most=allowed[-1])
        return number

    def _colour(self, colours: dict[Colour, frozenset[str]], code: str) -> Colour | None:
        if not self._text("colour"):
            return None
        for colour, spellings in colours.items():
            if fold(self._text("colour")) in spellings:
                return colour
        raise self.refusal(code, "colour")

    def _cells(self, name: str) -> set[str]:
        return {self.row.cell(index) for index in self.columns.get(name, ())}

    def _text(self, name: str, nothing: frozenset[str] = deck_words.NOTHING) -> str:
        """Two columns may mean the same, as `number` and `value` do, so long as they do not disagree."""
        filled = [cell for cell in self._cells(name) if cell.casefold() not in nothing]
        if len(filled) > 1:
            raise Refusal("deck_column_twice", row=self.row.number, column=self._heading(name))
        return filled[0] if filled else ""

    def _heading(self, name: str) -> str:
        return quotable(self.header.cell(self.columns[name][0]))

    def refusal(self, code: str, name: str, **details: object) -> Refusal:
        value = quotable(self._text(name))
        return Refusal(code, row=self.row.number, column=self._heading(name), value=value, **details)


def require_columns(columns: Columns, header: Row, *names: str) -> None:
    for name in names:
        if name not in columns:
            raise Refusal(f"deck_no_column_{name}", row=header.number)


def refuse_unclear_dashes(entries: list[Entry]) -> None:
    """Where dashes fill empty cells, one under `op` is a minus only beside a plus or an empty op."""
    potions = [entry for entry in entries if entry.is_potion]
    dashed = [entry for entry in potions if entry.op_text in deck_words.DASHES]
    is_minus = any(entry.op == ADD and not fold(entry.op_text) for entry in potions)
    if dashed and not is_minus and any(entry.has_filler for entry in entries):
        raise dashed[0].refusal("deck_unclear_dash", "op")


def _whole_number(text: str) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(text)
    number = float(match[1].replace(" ", "").replace(",", ".")) if match else None
    return int(number) if number is not None and number.is_integer() else None
