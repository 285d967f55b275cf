from functools import reduce

import msgspec

from potion_engine.facts import read_facts
from potion_engine.learner import Attempt, Knowledge, ability, is_stuck, learn, standing_of_facts, step_of
from potion_engine.path import STEPS
from potion_engine.strands import FACTS

FACT = FACTS["3+4"]
WITHIN_5 = "1+1 1+2 1+3 2+2 1+4 2+3"


def tried(knowledge, facts, lesson=1, right=True, took_ms=3000, in_race=False):
    attempts = (Attempt(fact, right, took_ms, lesson, in_race) for fact in read_facts(facts))
    return reduce(learn, attempts, knowledge)


def in_lessons(knowledge, lessons, **how):
    return reduce(lambda so_far, lesson: tried(so_far, "3+4", lesson, **how), lessons, knowledge)


def standing(knowledge):
    return standing_of_facts(knowledge).get(FACT)


def test_a_new_child_has_seen_nothing_and_is_at_the_start():
    new = Knowledge()
    assert (standing_of_facts(new), step_of(new), ability(new), is_stuck(new)) == (
        {},
        "add-within-5",
        None,
        False,
    )


def test_a_fact_off_the_path_is_ignored():
    assert tried(Knowledge(), "17+18") == Knowledge()


def test_secure_takes_two_lessons_however_often_it_is_right_in_one():
    assert standing(in_lessons(Knowledge(), [4] * 9)) == "learning"
    assert standing(in_lessons(Knowledge(), [4, 17])) == "secure"


def test_a_secure_fact_is_lost_by_a_miss_and_not_regained_on_the_same_day():
    missed = tried(in_lessons(Knowledge(), range(1, 9)), "3+4", lesson=9, right=False)
    assert [standing(in_lessons(missed, lessons)) for lessons in ([], [9, 9], [10])] == [
        "learning",
        "learning",
        "secure",
    ]


def test_slow_is_judged_by_the_childs_own_pace():
    quick_child, slow_child = (tried(Knowledge(), WITHIN_5, took_ms=ms) for ms in (2000, 8000))
    assert standing(in_lessons(quick_child, range(1, 6), took_ms=8000)) == "learning"
    assert standing(in_lessons(slow_child, [1, 2], took_ms=8000)) == "secure"


def test_races_count_for_half_and_are_timed_apart_from_tasks():
    child = tried(Knowledge(), WITHIN_5, took_ms=2000)
    raced = [in_lessons(child, range(1, lessons + 1), took_ms=9000, in_race=True) for lessons in (3, 4)]
    assert [standing(each) for each in raced] == ["learning", "secure"]
    assert ability(raced[1]) == ability(child)


def test_a_right_answer_among_mostly_wrong_ones_earns_nothing():
    tapping = tried(Knowledge(), WITHIN_5 + " 1+1 1+2", right=False)
    lucky = in_lessons(tapping, [1, 2, 3])
    assert (standing(lucky), int(ability(lucky))) == ("learning", 0)


def test_a_child_is_stuck_after_four_wrong_tasks_until_one_is_right():
    three = tried(Knowledge(), "1+1 1+2 1+3", right=False)
    four, raced = (tried(three, "2+2", right=False, in_race=in_race) for in_race in (False, True))
    assert [is_stuck(each) for each in (three, four, raced, tried(four, "1+1"))] == [
        False,
        True,
        False,
        False,
    ]


def test_placing_trusts_the_earlier_steps_of_the_same_sign_only():
    adder = tried(Knowledge(), "5+8")
    assert step_of(adder) == "take-within-5"
    assert step_of(tried(adder, "7-3")) == "ten-and-some"


def test_once_placed_a_big_step_is_passed_on_a_sample_and_reopened_by_three_misses():
    placed = tried(tried(Knowledge(), "5+8 14-4 4+13"), "30+40 " * 21, right=False)
    placed = tried(placed, WITHIN_5 + " " + WITHIN_5)
    sample = [fact for fact in STEPS["teens"].facts if fact.op == "take"][:6]
    nearly = tried(placed, " ".join(map(str, sample[:5])))
    passed = tried(nearly, str(sample[5]))
    assert (step_of(nearly), step_of(passed)) == ("teens", "take-across-10")
    assert step_of(tried(passed, "17-4 18-5", right=False)) == "take-across-10"
    assert step_of(tried(passed, "17-4 18-5 19-6", right=False)) == "teens"


def test_ability_is_place_on_the_path_first_and_then_speed():
    slow, quick = (tried(Knowledge(), WITHIN_5, took_ms=ms) for ms in (9000, 0))
    assert ability(slow) < ability(quick) < ability(tried(slow, "1+6", took_ms=9000))


def test_all_that_a_child_can_know_is_stored_small_and_read_back_whole():
    knowledge = Knowledge()
    for lesson in (1, 2):
        knowledge = tried(knowledge, " ".join(FACTS), lesson, in_race=lesson == 1)
    knowledge = tried(knowledge, WITHIN_5, lesson=3, right=False)
    stored = msgspec.json.encode(knowledge)
    assert len(stored) < 5000
    assert msgspec.json.decode(stored, type=Knowledge) == knowledge
