"""Tables for the engine's tests, laid out from text."""

import msgspec

from harness.decks import deck
from harness.game import Game
from potion_engine.cards import Deck
from potion_engine.rules import Rules

MIA, BO, LEV = 1, 2, 3


def fast_table(potions, cards, pile="", players=2, deal_every_ms=None, **rules):
    """`cards` are open, and `pile` is still to be dealt."""
    given = msgspec.convert(deck(potions, f"{cards} {pile}"), Deck)
    game = Game(given, Rules(deal_every_ms=deal_every_ms, **rules), players)
    game.obey("deal", len(cards.split()))
    return game


def slow_table(potions, cards, players=2, **rules):
    return Game(msgspec.convert(deck(potions, cards), Deck), Rules(game="slow", **rules), players)
