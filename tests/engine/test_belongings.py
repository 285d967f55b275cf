"""The book, presents and things to wear, as a desk keeps them."""

from dataclasses import replace
from random import Random

import msgspec

from potion_engine.book import BOTTLES_FOR_A_RULE, bottles_on
from potion_engine.desk import Desk, Purpose, credited, mark, moved, taught, unwrapped, with_new_task
from potion_engine.earning import Earnings
from potion_engine.learner import Attempt, standing_of_facts
from potion_engine.path import STEPS
from potion_engine.tasks import answer_of
from potion_engine.wardrobe import BADGES, DESIGN_OF, DESIGNS, HATS, Wardrobe, wearing
from potion_engine.week import Week
from tests.support.desks import desk_with

BONDS = STEPS["bonds-of-10"].facts


def tried(desk, facts, lessons, right=True):
    for lesson in lessons:
        for fact in facts:
            desk = taught(desk, Attempt(fact, right, 2000, lesson))
    return desk


def answered(desk, rights, lessons=(1,)):
    """`rights` is such as "++-"."""
    for lesson in lessons:
        for right in rights:
            desk = credited(desk, right == "+", lesson)
    return desk


def test_a_secure_fact_fills_a_bottle_and_the_last_one_finishes_the_shelf_with_a_present():
    assert tried(Desk(), BONDS, [1]).book.bottles == ()
    nearly = tried(Desk(), BONDS[:-1], [1, 2])
    assert (nearly.book.bottles, nearly.book.finished, nearly.presents) == (("2+8", "3+7", "4+6"), (), 0)
    finished = tried(nearly, BONDS, [3, 4])
    assert (finished.book.finished, finished.presents) == (("bonds-of-10",), 1)


def test_a_lost_fact_keeps_its_bottle_and_winning_it_back_gives_nothing_twice():
    finished = tried(Desk(), BONDS, [1, 2])
    lost = tried(finished, BONDS[:1], [3], right=False)
    assert standing_of_facts(lost.knowledge)[BONDS[0]] == "learning"
    assert lost.book == tried(lost, BONDS, [4, 5, 6]).book == finished.book


def test_any_few_facts_finish_a_rule_s_shelf_and_more_still_fill_bottles():
    teens = STEPS["teens"]
    assert tried(Desk(), teens.facts[: BOTTLES_FOR_A_RULE - 1], [1, 2]).book.finished == ()
    book = tried(Desk(), teens.facts[-40:], [1, 2]).book
    assert (book.finished, len(bottles_on(book, teens))) == (("teens",), 40)


def test_three_right_answers_earn_the_first_present_and_three_a_lesson_one_in_every_five():
    assert [answered(Desk(), rights).presents for rights in ("++", "+-+-+")] == [0, 1]
    assert answered(Desk(), "+++", range(1, 52)).presents == 11


def test_a_quick_child_earns_at_most_twice_as_fast():
    slow, quick = (answered(Desk(), "+" * count, range(1, 21)).earnings.credit for count in (3, 100))
    assert quick == 2 * slow


def test_lucky_taps_among_many_wrong_ones_earn_no_more_than_the_slowest_child_does():
    tapper, slowest = (
        answered(Desk(), rights, range(1, 6)).earnings.credit for rights in ("---+" * 20, "+++")
    )
    assert tapper == slowest


def test_a_child_who_puts_every_mistake_right_has_a_present_after_three_tasks():
    desk, presents = Desk(), []
    for n in range(30):
        desk = with_new_task(desk, Purpose("warm_up", 1), n, 0, Random(n))
        right = answer_of(desk.in_hand.task)
        wrong = [card.id for card in desk.in_hand.task.cards if card.id not in right][:1]
        desk = mark(mark(desk, wrong, 900, 900).desk, right, 900, 900).desk
        presents.append(desk.presents)
    assert (presents[:3], desk.earnings.towards_next) == ([0, 0, 1], 0)


def test_a_pair_s_answer_earns():
    desk = with_new_task(Desk(), Purpose("warm_up", 1), 1, 0, Random(1))
    assert mark(desk, answer_of(desk.in_hand.task), 900, 900, is_alone=False).desk.earnings.credit > 0


def test_presents_hold_a_hat_first_then_every_design_before_any_again_and_end_with_everything():
    firsts = {unwrapped(desk_with(presents=1), Random(seed)).wardrobe.outfit for seed in range(30)}
    assert len(firsts) > 15
    assert all(DESIGN_OF[thing] in HATS for (thing,) in firsts)
    rich = unwrapped(desk_with(presents=500), Random(1))
    assert {DESIGN_OF[thing] for thing in rich.wardrobe.things[: len(DESIGNS)]} == set(DESIGNS)
    assert (sorted(rich.wardrobe.things), rich.presents) == (sorted(DESIGN_OF), 0)
    assert unwrapped(rich, Random(1)) == rich


def test_an_animal_wears_one_hat_and_one_badge_and_only_its_own():
    hat, other_hat, badge = f"{HATS[0]}-red", f"{HATS[1]}-red", f"{BADGES[0]}-red"
    dressed = wearing(wearing(Wardrobe((hat, other_hat, badge)), hat), badge)
    assert dressed.outfit == (hat, badge)
    assert wearing(dressed, other_hat).outfit == (badge, other_hat)
    assert wearing(dressed, hat, on=False).outfit == (badge,)
    assert wearing(dressed, f"{HATS[2]}-red") == dressed


def test_things_from_another_release_are_kept_and_never_shown():
    strange = Wardrobe(("halo-gold", "cap-red"), worn=("halo-gold", "cap-red", "crown-red"))
    desk = unwrapped(replace(desk_with(presents=3), wardrobe=strange), Random(1))
    assert (strange.outfit, wearing(strange, "halo-gold")) == (("cap-red",), strange)
    assert (len(desk.wardrobe.things), len(desk.wardrobe.known)) == (3, 2)


def test_a_moved_child_keeps_all_that_is_theirs_and_goes_on_in_lessons_with_lower_ids():
    desk = answered(tried(desk_with(secure=6, things=2), BONDS, [90]), "+" * 20, [90])
    desk = with_new_task(desk, Purpose("warm_up", 90), 1, 0, Random(1))
    there = moved(replace(desk, lesson=90, done=5, raced=2, week=Week(3, 500)))
    assert standing_of_facts(there.knowledge) == standing_of_facts(desk.knowledge)
    assert (there.book, there.wardrobe, there.presents) == (desk.book, desk.wardrobe, desk.presents)
    assert (there.in_hand, there.sums_in(90), there.week) == (None, 0, Week())
    assert "bonds-of-10" in tried(there, BONDS, [1]).book.finished
    assert answered(there, "+").earnings.credit > desk.earnings.credit


def test_a_desk_that_was_stored_without_belongings_has_none():
    desk = msgspec.json.decode('{"lesson": 2, "done": 3}', type=Desk)
    assert (desk.earnings, desk.presents, desk.sums_in(2)) == (Earnings(), 0, 3)
