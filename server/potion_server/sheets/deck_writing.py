"""Decks as files to start from. Each reads back as the same deck, in the same order."""

import random
from functools import cache
from itertools import groupby

from potion_engine.cards import Deck
from potion_engine.decks import build_deck
from potion_server.sheets.writer import Cell, write_csv, write_xlsx
from potion_server.words.texts import say

_COLUMNS = ("kind", "number", "count", "colour", "points", "copies")
_LEVEL_POTIONS = 24
_LEVEL_SEED = 1


@cache
def level_deck(level: str, pairs_only: bool = False) -> Deck:
    """The same deck each time, so that a lost card can be printed again, and sorted, to be easy to edit."""
    deck = build_deck(level, _LEVEL_POTIONS, random.Random(_LEVEL_SEED), pairs_only=pairs_only)
    return Deck(
        tuple(sorted(deck.potions, key=lambda potion: (potion.number, potion.count, potion.colour or ""))),
        tuple(sorted(deck.cards, key=lambda card: (card.value, card.colour or ""))),
    )


def deck_csv(deck: Deck, language: str) -> bytes:
    return write_csv(_rows(deck, language), language)


def deck_xlsx(deck: Deck, language: str) -> bytes:
    return write_xlsx({say(language, "sheet.deck"): _rows(deck, language)})


def _rows(deck: Deck, language: str) -> list[list[Cell]]:
    def colour_word(colour: str | None) -> str | None:
        return colour and say(language, f"common.colour.{colour}")

    rows: list[list[Cell]] = [[say(language, f"sheet.column.{column}") for column in _COLUMNS]]
    for potion, run in groupby(deck.potions):
        kind = say(language, "sheet.kind.potion")
        rows.append(
            [kind, potion.number, potion.count, colour_word(potion.colour), potion.points, len([*run])]
        )
    for card, cards in groupby(deck.cards):
        kind = say(language, "sheet.kind.card")
        rows.append([kind, card.value, None, colour_word(card.colour), None, len([*cards])])
    return rows
