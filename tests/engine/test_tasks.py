from collections import Counter
from itertools import combinations
from random import Random

import pytest

from potion_engine.brewing import fault_in
from potion_engine.cards import MIXES
from potion_engine.facts import fact_of
from potion_engine.recipes import equation_of, recipe_names, values_of
from potion_engine.strands import FACTS
from potion_engine.tasks import answer_of, make_task


def tasks(times, **how):
    rng = Random(0)
    return [make_task(fact, rng, **how) for fact in FACTS.values() for _ in range(times)]


@pytest.mark.parametrize("how", [{}, {"colour": True}, {"plain": True}, {"calm": True}])
def test_exactly_one_choice_brews_each_fact_and_it_is_a_right_mix(how):
    for task in tasks(8, **how):
        potion, hands = task.potion, list(combinations(task.cards, task.potion.count))
        (right,) = [hand for hand in hands if fault_in(potion, hand, colour=False) is None]
        assert answer_of(task) == tuple(card.id for card in right)
        assert fault_in(potion, right, colour=True) is None
        assert fact_of(potion.op, values_of(right), potion.given) == task.fact
        assert [card.id for card in task.cards] == [*range(1, len(task.cards) + 1)]
        assert len(task.cards) in ([3] if how.get("calm") else [4, 5, 6])
        assert min(equation_of(potion, hand).result for hand in hands) >= 0


def test_tasks_use_every_recipe_and_plain_ones_have_no_given_number():
    assert recipe_names(task.potion for task in tasks(1)) == ["add", "add_given", "take", "take_given"]
    assert recipe_names(task.potion for task in tasks(1, plain=True)) == ["add", "take"]


def test_neither_its_place_nor_its_size_gives_the_right_card_away():
    of_five = [task for task in tasks(20) if task.potion.count == 1 and len(task.cards) == 5]
    places = Counter(answer_of(task)[0] for task in of_five)
    sizes = Counter(
        sorted(values_of(task.cards)).index(task.cards[answer_of(task)[0] - 1].value) for task in of_five
    )
    assert max(*places.values(), *sizes.values()) < 0.3 * len(of_five)


def test_under_colours_no_card_can_be_ruled_out_by_its_colour():
    for task in tasks(2, colour=True):
        assert {card.colour for card in task.cards} == set(MIXES[task.potion.colour][-task.potion.count :])
