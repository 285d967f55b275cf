from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from potion_engine.cards import MIXES, Card, Potion
from potion_engine.facts import fact_of
from potion_engine.recipes import Adding, bond_of, could_grow_into, equation_of, off_by, splits


def potion(number, count=2):
    return Potion(1, number, count, "green", number)


def cards(*values):
    return [Card(id, value, "blue") for id, value in enumerate(values)]


def test_an_equation_keeps_the_order_of_the_taps_and_says_what_they_truly_make():
    equation = equation_of(potion(8), cards(5, 4))
    assert (equation.expression, equation.result) == ("5 + 4", 9)


def test_cards_are_off_by_something_only_when_there_are_as_many_as_the_potion_takes():
    hands = ((5, 4), (5, 3), (5, 1), (8,), (4, 3, 1))
    assert [off_by(potion(8), cards(*values)) for values in hands] == [1, 0, -2, None, None]


def test_a_bond_and_its_fact_put_the_smaller_first_and_three_cards_name_no_fact():
    assert bond_of("add", (4, 3)) == bond_of("add", (3, 4))
    assert (str(fact_of("add", (4, 3))), fact_of("add", (4, 3, 1))) == ("3+4", None)


def test_a_sum_can_grow_while_it_lacks_a_card_and_is_not_over_its_number():
    hands = ((6,), (7,), (8,), (2, 3))
    assert [could_grow_into(potion(7), cards(*values)) for values in hands] == [True, True, False, False]


def test_a_number_splits_in_every_order():
    assert splits("add", range(1, 4), 5, 2) == ((2, 3), (3, 2))


@given(
    faces=st.lists(st.tuples(st.integers(0, 9), st.sampled_from(MIXES["green"])), max_size=9),
    wanted=st.builds(potion, st.integers(0, 14), st.integers(1, 3)),
    in_colour=st.booleans(),
)
def test_the_search_for_sums_gives_exactly_the_hands_that_brew(faces, wanted, in_colour):
    laid = [Card(id, *face) for id, face in enumerate(faces)]
    right = [
        hand
        for hand in combinations(laid, wanted.count)
        if sum(card.value for card in hand) == wanted.number
        and (not in_colour or len({card.colour for card in hand}) == 2)
    ]
    assert list(Adding().search(wanted, laid, MIXES["green"] if in_colour else None)) == right
