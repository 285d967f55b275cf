from collections import Counter
from random import Random

import pytest

from potion_engine.cards import Deck, DeckCard, DeckPotion
from potion_engine.decks import build_deck, make_piles
from potion_engine.playability import playability, unbrewable


@pytest.mark.parametrize(
    ("level", "numbers", "highest_card", "counts"),
    [
        ("to-5", range(2, 6), 4, {2}),
        ("to-10", range(5, 11), 9, {2, 3}),
        ("make-10", [10], 9, {2, 3}),
        ("to-20", range(11, 21), 10, {2, 3}),
    ],
)
def test_a_levels_cards_are_its_potions_recipes(level, numbers, highest_card, counts):
    deck = build_deck(level, 24, Random(1))
    assert len(deck.potions) == 24
    assert {potion.number for potion in deck.potions} == set(numbers)
    assert {potion.count for potion in deck.potions} == counts
    assert all(1 <= card.value <= highest_card for card in deck.cards)
    assert len(deck.cards) == sum(potion.count for potion in deck.potions)
    assert sum(card.value for card in deck.cards) == sum(potion.number for potion in deck.potions)
    assert unbrewable(deck, colour=True) == []


def test_a_practice_deck_leans_on_the_missed_numbers_that_its_level_has():
    numbers = Counter(potion.number for potion in build_deck("to-10", 24, Random(1), {8: 1, 17: 5}).potions)
    assert numbers[8] >= 16
    assert set(numbers) == set(range(5, 11))


def test_ids_count_up_in_the_order_dealt_whatever_the_shuffle():
    deck = build_deck("to-10", 24, Random(1))
    (_, one), (_, other) = make_piles(deck, Random(1)), make_piles(deck, Random(2))
    assert [card.id for card in one] == [card.id for card in other] == list(range(1, len(one) + 1))
    assert [card.value for card in one] != [card.value for card in other]


def test_a_potion_that_no_cards_brew_is_found_and_lowers_playability():
    cards = (DeckCard(4, "blue"), DeckCard(3, "blue"))
    seven, eight = DeckPotion(7, 2, "green"), DeckPotion(8, 2, "green")
    deck = Deck((seven, eight), cards)
    assert (unbrewable(deck, colour=False), unbrewable(deck, colour=True)) == ([eight], [seven, eight])
    assert playability(deck, colour=False, games=3).brewed_share == 0.5
