from functools import partial
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from harness.pupil_tasks import do_tasks
from harness.pupils import new_pupil
from potion_engine.choosing import next_fact
from potion_engine.learner import Attempt, Knowledge, learn, standing_of_facts, step_of
from potion_engine.path import STEPS
from potion_engine.strands import FACTS


def lessons_of(kind, level, lessons=1, choose=next_fact):
    rng, knowledge, tried = Random(0), Knowledge(), []
    pupil = new_pupil(rng, kind, level)
    for lesson in range(1, lessons + 1):
        knowledge, today = do_tasks(pupil, knowledge, lesson, 40, rng, choose)
        tried += today
        pupil.sleep()
    return pupil, knowledge, tried


def answering(knowledge, is_right, tasks):
    rng, asked = Random(0), []
    for _ in range(tasks):
        asked.append(next_fact(knowledge, 1, rng))
        knowledge = learn(knowledge, Attempt(asked[-1], is_right(asked[-1]), 3000, lesson=1))
    return knowledge, asked


def test_a_child_who_knows_everything_starts_at_the_start_and_is_at_the_end_in_fifteen_tasks():
    knowledge, asked = answering(Knowledge(), lambda fact: True, 15)
    assert (asked[0] in STEPS["add-within-5"].facts, step_of(knowledge)) == (True, "tens")


def test_a_child_who_can_only_add_is_found_out_and_works_on_taking_away():
    knowledge, asked = answering(Knowledge(), lambda fact: fact.op == "add", 40)
    assert step_of(knowledge) == "take-within-5"
    assert {fact for fact in asked if fact.op == "take"} <= set(STEPS["take-within-5"].facts)
    assert any(fact.result > 10 for fact in asked)


def test_a_missed_fact_returns_soon_and_then_at_growing_gaps():
    missed = FACTS["4+13"]
    placed, _ = answering(Knowledge(), lambda fact: True, 30)
    _, asked = answering(learn(placed, Attempt(missed, False, 3000, lesson=1)), lambda fact: True, 40)
    assert [count for count, fact in enumerate(asked, start=1) if fact == missed] == [3, 10, 25]


@pytest.mark.parametrize(("kind", "level"), [("in_order", 0), ("in_order", 7), ("adder", 14), ("patchy", 9)])
def test_most_first_tries_are_right_and_secure_facts_come_back(kind, level):
    pupil, knowledge, tried = lessons_of(kind, level, lessons=12)
    assert 0.7 <= mean(each.right for each in tried[40:]) <= 0.9
    assert all(one.fact != other.fact for one, other in pairwise(tried))
    standings, (_, later) = standing_of_facts(knowledge), do_tasks(pupil, knowledge, 13, 40, Random(0))
    assert "secure" in {standings.get(each.fact) for each in later}


def test_a_child_who_taps_at_random_gets_nowhere():
    _, knowledge, _ = lessons_of("tapper", 0, lessons=12)
    assert (step_of(knowledge), set(standing_of_facts(knowledge).values())) == ("add-within-5", {"learning"})


@pytest.mark.parametrize("step", ["bonds-of-10", "teens"])
@pytest.mark.parametrize("level", [0, 17])
def test_a_pinned_child_stays_in_their_step(step, level):
    _, _, tried = lessons_of("in_order", level, lessons=2, choose=partial(next_fact, pinned=step))
    assert {each.fact for each in tried} <= set(STEPS[step].facts)
    assert {each.fact.op for each in tried} == {fact.op for fact in STEPS[step].facts}
    assert all(one.fact != other.fact for one, other in pairwise(tried))


def test_corks_are_facts_that_the_child_can_do():
    pupil, knowledge, _ = lessons_of("adder", 14, lessons=2)
    corks = [next_fact(knowledge, 2, Random(seed), for_cork=True) for seed in range(50)]
    assert mean(map(pupil.chance_right, corks)) > 0.85


def test_corks_do_not_use_up_a_new_childs_placing():
    _, knowledge, _ = lessons_of("in_order", 17, choose=partial(next_fact, for_cork=True))
    assert step_of(answering(knowledge, lambda fact: True, 15)[0]) == "tens"
