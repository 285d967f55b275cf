"""Decks as files to start from. Each reads back as the same deck, in the same order."""

import random
from functools import cache
from itertools import groupby

from potion_engine.cards import ADD, Deck
from potion_engine.decks import build_deck
from potion_engine.recipes import recipe_names
from potion_server.sheets.writer import Cell, write_csv, write_xlsx
from potion_server.words.potions import listing_order
from potion_server.words.texts import say

_COLUMNS = ("kind", "number", "count", "op", "given", "colour", "points", "copies")
_LEVEL_POTIONS = 24
_LEVEL_SEED = 1


@cache
def level_deck(level: str, pairs_only: bool = False) -> Deck:
    """The same deck each time, so that a lost card can be printed again, and sorted, to be easy to edit."""
    deck = build_deck(level, _LEVEL_POTIONS, random.Random(_LEVEL_SEED), pairs_only=pairs_only)
    return Deck(
        tuple(sorted(deck.potions, key=listing_order)),
        tuple(sorted(deck.cards, key=lambda card: (card.value, card.colour or ""))),
    )


def deck_csv(deck: Deck, language: str) -> bytes:
    return write_csv(_rows(deck, language), language)


def deck_xlsx(deck: Deck, language: str) -> bytes:
    return write_xlsx({say(language, "sheet.deck"): _rows(deck, language)})


def _rows(deck: Deck, language: str) -> list[list[Cell]]:
    def colour_word(colour: str | None) -> str | None:
        return colour and say(language, f"common.colour.{colour}")

    entries: list[dict[str, Cell]] = [
        {
            "kind": say(language, "sheet.kind.potion"),
            "number": potion.number,
            "count": potion.count,
            # A word, since a spreadsheet takes a sign for the start of a formula.
            "op": say(language, f"sheet.op.{potion.op}"),
            "given": potion.given,
            "colour": colour_word(potion.colour),
            "points": potion.points,
            "copies": len([*run]),
        }
        for potion, run in groupby(deck.potions)
    ]
    entries += [
        {
            "kind": say(language, "sheet.kind.card"),
            "number": card.value,
            "colour": colour_word(card.colour),
            "copies": len([*run]),
        }
        for card, run in groupby(deck.cards)
    ]
    unneeded = ("op", "given") if recipe_names(deck.potions) == [ADD] else ()
    columns = [column for column in _COLUMNS if column not in unneeded]
    header: list[Cell] = [say(language, f"sheet.column.{column}") for column in columns]
    return [header, *([entry.get(column) for column in columns] for entry in entries)]
