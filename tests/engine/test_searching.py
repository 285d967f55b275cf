"""The search for brews gives what trying every hand gives, at a cost that copies of a card do not raise."""

import sys
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from potion_engine.brewing import Brew, possible_brews
from potion_engine.cards import CARD_COLOURS, MIXES, POTION_COLOURS, Card, Potion
from potion_engine.recipes import RECIPES, Recipe
from potion_engine.state import LaidCard, OpenPotion, Spread


class AddingByTrial(Recipe):
    sign = "+"

    def make(self, values):
        return sum(values)


def by_brute_force(potions, cards, colour, holding):
    for potion in potions:
        seen, first_copies = Counter(), []
        for card in cards:
            seen[kind := (card.value, colour and card.colour)] += 1
            first_copies += [card] * (seen[kind] <= potion.count)
        for hand in combinations(first_copies, potion.count):
            mixes = not colour or {card.colour for card in hand} == set(MIXES[potion.colour])
            holds = set(holding) <= {card.id for card in hand}
            if mixes and holds and sum(card.value for card in hand) == potion.number:
                yield Brew(potion, hand)


@pytest.mark.parametrize("op", ["add", "add by trial"])
def test_it_finds_the_same_brews_in_the_same_order_as_trying_every_hand(op, monkeypatch):
    monkeypatch.setitem(RECIPES, "add by trial", AddingByTrial())
    rng, found = Random(13), Counter()
    for _ in range(1000):
        values = rng.sample(range(1, rng.choice([7, 101])), rng.randint(1, 6))
        ids = rng.sample(range(20), rng.randint(0, 14))
        cards = [Card(id, rng.choice(values), rng.choice(CARD_COLOURS)) for id in ids]
        potions = [
            Potion(id, sum(rng.choices(values, k=count)), count, rng.choice(POTION_COLOURS), 1, op)
            for id, count in enumerate(rng.choices([2, 3], k=3))
        ]
        colour, holding = rng.random() < 0.5, rng.sample([*ids, 98, 99], min(rng.randint(0, 4), len(ids)))
        expected = list(by_brute_force(potions, cards, colour, holding))
        assert list(possible_brews(potions, cards, colour, holding)) == expected
        found[len(holding)] += bool(expected)
    assert all(found[held] for held in range(4))


def calls_to_search(numbers, values, glow=()):
    """The brew that a table of these cards shows, and how many Python calls it takes to find."""
    potions = {n: OpenPotion(Potion(n, number, 3, "green", 1), n, 0) for n, number in enumerate(numbers)}
    cards = {id: LaidCard(Card(id, value, "blue"), id, 0) for id, value in enumerate(values)}
    spread, calls = Spread(False, potions, cards, glow), Counter()
    sys.setprofile(lambda frame, event, _: calls.update([event]))
    try:
        brew = spread.brew
    finally:
        sys.setprofile(None)
    return brew, calls["call"], calls["c_call"]


def test_a_table_that_is_stuck_costs_fewer_calls_than_it_has_cards():
    brew, calls, c_calls = calls_to_search([300] * 3, [*range(1, 100)] * 6 + [100])
    assert (brew, calls + c_calls < 300) == (None, True)


def test_the_brew_that_glows_is_found_without_going_through_the_others():
    # Over 30,000 hands make 150, and none of them can hold the 100 and the 99.
    brew, calls, _ = calls_to_search([150, 150, 200], [100, 99, *[*range(1, 100)] * 6], glow=(0, 1))
    assert ([card.value for card in brew.cards], calls < 10_000) == ([100, 99, 1], True)
