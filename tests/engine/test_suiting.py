from functools import reduce
from random import Random

from potion_engine.fact_levels import STEP_LEVELS, choose_facts, deck_of_facts
from potion_engine.facts import read_facts
from potion_engine.learner import Attempt, Knowledge, learn
from potion_engine.path import STEPS
from potion_engine.playability import unbrewable
from potion_engine.strands import PART_OF, PARTS
from potion_engine.suiting import level_for

NEW = (Knowledge(), None)


def placed_by(facts):
    return reduce(learn, (Attempt(fact, True, 3000, 1) for fact in read_facts(facts)), Knowledge()), None


def steps_in(facts):
    return {PART_OF[fact].step for fact in facts}


def test_a_table_with_a_new_child_or_with_nobody_starts_at_the_start():
    level = level_for([])
    assert (level.facts, level.earlier) == (STEPS["add-within-5"].facts, (STEPS["one-more"].facts,))
    assert level_for([NEW]) == level_for([NEW, placed_by("30+40 100-70")]) == level


def test_a_deck_is_what_all_have_passed_with_a_taste_of_the_next_step():
    level = level_for([placed_by("30+40 100-70"), placed_by("3+5 4-1")])
    assert steps_in(level.facts) == {"bonds-of-10", "doubles-and-twos", "add-within-10"}
    assert [steps_in(facts) for facts in level.earlier] == [
        {"add-within-5", "one-more", "take-within-5"},
        {"one-less"},
    ]


def test_a_child_who_cannot_take_away_gets_only_the_easiest_of_it():
    level = level_for([placed_by("30+40 100-70"), placed_by("5+8")])
    assert steps_in(fact for fact in level.all_facts if fact.op == "take") == {"take-within-5"}


def test_a_pin_sets_the_level_unless_another_child_is_weaker():
    pinned = (Knowledge(), "ten-and-some")
    assert level_for([pinned, placed_by("30+40 100-70")]) == STEP_LEVELS["ten-and-some"]
    assert level_for([pinned, NEW]) == level_for([NEW])


def test_every_place_on_the_path_gives_a_varied_deck_that_can_be_brewed():
    rng = Random(0)
    for passed in range(len(PARTS) + 1):
        child = placed_by(" ".join(str(part.facts[0]) for part in PARTS[:passed]))
        facts = choose_facts(level_for([child]), 24, rng, ())
        assert len(set(facts)) >= 10
        assert unbrewable(deck_of_facts(facts, rng), colour=True) == []
