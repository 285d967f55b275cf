from random import Random

import pytest

from potion_engine.desk import Desk, Purpose, mark, with_new_task
from potion_engine.learner import standing_of_facts
from potion_engine.path import PATH
from potion_engine.tasks import answer_of


def first_tries(knows, tasks):
    """Of a child who is right on just these facts, and never learns another."""
    desk, rng = Desk(), Random(1)
    for n in range(tasks):
        desk = with_new_task(desk, Purpose("warm_up", lesson=1 + n // 50), n, 0, rng)
        task, right = desk.in_hand.task, answer_of(desk.in_hand.task)
        slip = next(card.id for card in task.cards if card.id not in right)
        desk, _, evidence = mark(desk, right if task.fact in knows else (slip, *right[1:]), 2000, at=2000)
        yield evidence.right


@pytest.mark.parametrize("steps_known", [1, 4, 9, 14])
def test_a_child_who_learns_nothing_from_a_miss_is_still_right_most_of_the_time(steps_known):
    placed = [*first_tries({fact for step in PATH[:steps_known] for fact in step.facts}, 140)][40:]
    assert 70 <= sum(placed) <= 90


def test_the_first_tasks_have_no_given_number():
    tasks = (
        with_new_task(Desk(), Purpose("warm_up", 1), 1, 0, Random(seed)).in_hand.task for seed in range(20)
    )
    assert {task.potion.given for task in tasks} == {None}


@pytest.mark.parametrize("seed", range(3))
def test_guessing_among_a_calm_childs_three_cards_makes_no_fact_secure(seed):
    desk, rng, rights = Desk(), Random(seed), 0
    for n in range(350):
        desk = with_new_task(desk, Purpose("warm_up", lesson=1 + n // 35, calm=True), n, 0, rng)
        task = desk.in_hand.task
        guess = [card.id for card in rng.sample(task.cards, task.potion.count)]
        desk, _, evidence = mark(desk, guess, 1000, at=1000)
        rights += evidence.right
    assert rights > 90
    assert set(standing_of_facts(desk.knowledge).values()) == {"learning"}
