"""The path's data against the definition of each step, and the decks that are built from it."""

from collections import Counter
from random import Random

import pytest

from potion_engine.decks import LEVELS, all_levels, build_deck, recipes_in
from potion_engine.fact_levels import NUMBER_LEVELS, STEP_LEVELS, choose_facts
from potion_engine.facts import Fact, fact_of
from potion_engine.path import PATH, STEPS
from potion_engine.playability import unbrewable
from potion_engine.recipes import recipe_names

# Each takes the facts that it fits, of those that the steps before have left.
ADDING = {
    "add-within-5": lambda a, b: a > 0 and a + b <= 5,
    "one-more": lambda a, b: a <= 1 and a + b <= 10,
    "bonds-of-10": lambda a, b: a + b == 10,
    "doubles-and-twos": lambda a, b: a in (2, b) and a + b <= 10,
    "add-within-10": lambda a, b: a + b <= 10,
    "ten-and-some": lambda a, b: a < b == 10,
    "big-doubles": lambda a, b: b - a <= 1 and a + b <= 20,
    "add-across-10": lambda a, b: b < 10,
    "teens": lambda a, b: a + b <= 20,
    "tens": lambda a, b: True,
}
TAKING = {
    "take-within-5": lambda a, b: 0 < b < a <= 5,
    "one-less": lambda a, b: a <= 10 and b in (0, 1, 2, a),
    "take-from-10": lambda a, b: a == 10,
    "take-within-10": lambda a, b: a <= 10,
    "ten-and-some": lambda a, b: a < 20 and 10 in (b, a - b),
    "teens": lambda a, b: a == 20 or (a < 20 and b % 10 <= a % 10),
    "take-across-10": lambda a, b: a < 20,
    "tens": lambda a, b: True,
}


def test_every_fact_is_once_on_the_path_in_the_first_step_that_fits_it():
    tens = range(10, 101, 10)
    sums = {(a, b) for a in range(21) for b in range(a, 21 - a)}
    sums |= {(a, b) for a in tens for b in tens if a <= b and a + b <= 100}
    differences = {(a, b) for a in range(21) for b in range(a + 1)} | {
        (a, b) for a in tens for b in tens if b < a
    }
    expected = [
        (next(id for id, fits in steps.items() if fits(*terms)), Fact(op, *terms))
        for op, steps, all_terms in (("add", ADDING, sums), ("take", TAKING, differences))
        for terms in all_terms
    ]
    assert sorted((step.id, fact) for step in PATH for fact in step.facts) == sorted(expected)
    assert len(expected) == 420
    assert all(set(step.samples) <= set(step.facts) for step in PATH)


@pytest.mark.parametrize(
    ("op", "values", "given", "written"),
    [
        ("add", (3,), 4, "3+4"),
        ("take", (3, 7), None, "7-3"),
        ("take", (7,), 7, "7-7"),
        ("add", (0, 0), None, "0+0"),
    ],
)
def test_a_brew_names_its_fact_whichever_way_it_was_asked(op, values, given, written):
    assert str(fact_of(op, values, given)) == written


@pytest.mark.parametrize("level", [*STEP_LEVELS, *NUMBER_LEVELS])
def test_each_potion_of_a_level_can_be_brewed_in_colour_by_a_recipe_that_it_announces(level):
    for potions in (1, 12, 60):
        deck = build_deck(level, potions, Random(potions))
        assert len(deck.potions) == potions
        assert unbrewable(deck, colour=True) == []
        assert not any(potion.flaw for potion in deck.potions)
        assert set(recipe_names(deck.potions)) <= set(recipes_in(level))


@pytest.mark.parametrize("index", range(1, len(PATH)))
def test_two_thirds_of_a_steps_potions_are_its_own_and_the_rest_come_before_it(index):
    step = PATH[index]
    facts = choose_facts(STEP_LEVELS[step.id], 24, Random(index), leaning_on=[])
    own = [fact for fact in facts if fact in step.facts]
    assert (len(own), len(set(own))) == (16, min(16, len(step.facts)))
    assert set(facts) <= {fact for so_far in PATH[: index + 1] for fact in so_far.facts}


def test_a_numbers_level_holds_every_way_to_make_it():
    assert [*map(str, NUMBER_LEVELS["number-7"].facts)] == ["0+7", "1+6", "2+5", "3+4"]
    assert {potion.number for potion in build_deck("number-7", 24, Random(1)).potions} == {7}
    assert list(all_levels()) == [*LEVELS, *STEPS, *(f"number-{number}" for number in range(2, 21))]


def test_the_first_step_has_spare_cards_that_fit_nothing_in_every_colour():
    spare = [
        card for card in build_deck("add-within-5", 24, Random(1)).cards if card.value not in range(1, 5)
    ]
    assert (len(spare), len(set(spare))) == (8, 8)


def test_practice_on_a_step_leans_on_the_missed_number():
    numbers = Counter(
        potion.number for potion in build_deck("take-from-10", 24, Random(1), {4: 1, 99: 1}).potions
    )
    assert numbers[4] >= 16
    assert len(numbers) > 3


@pytest.mark.parametrize("level", LEVELS)
def test_pairs_only_leaves_out_the_potions_of_three(level):
    deck = build_deck(level, 24, Random(1), pairs_only=True)
    assert {potion.count for potion in deck.potions} == {2}
    assert {potion.number for potion in deck.potions} == set(LEVELS[level].numbers)


def test_a_larger_potion_is_never_worth_less_among_tens():
    potions = [potion for seed in range(10) for potion in build_deck("tens", 24, Random(seed)).potions]
    worths = {(potion.number, potion.worth) for potion in potions}
    assert {(9, 9), (10, 10), (20, 20), (90, 20)} <= worths
    assert all(worth == max(1, min(number, 20)) for number, worth in worths)
