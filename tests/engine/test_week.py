from datetime import UTC, datetime

import pytest

from potion_engine.week import DAY_MS, Today, Week, week_on

MONDAY_MS = int(datetime(2026, 9, 7, 9, tzinfo=UTC).timestamp() * 1000)


def day(n, children=28, has_tasks=True):
    return Today(MONDAY_MS + n * DAY_MS, n + 1, children, has_tasks)


def after_weeks(*totals):
    week = Week()
    for n, total in enumerate(totals):
        week = week_on(day(7 * n), week, total)
    return week_on(day(7 * len(totals)), week)


@pytest.mark.parametrize(
    ("children", "has_tasks", "goal"), [(0, True, 0), (1, True, 40), (28, True, 1100), (28, False, 220)]
)
def test_a_first_goal_goes_by_the_class_s_size(children, has_tasks, goal):
    assert week_on(day(0, children, has_tasks), Week()).goal == goal


def test_the_goal_grows_as_children_join_the_first_lesson_and_then_stands():
    week = week_on(day(0, children=2), Week(), 10)
    assert week_on(day(0, children=3), week).goal == 120
    assert [week_on(later, week).goal for later in (day(0, children=1), day(1, children=3))] == [80, 80]
    assert week_on(day(0, children=3), week_on(day(0, children=2), week, 70)).goal == 80


def test_a_later_goal_is_four_fifths_of_the_lesser_of_the_last_two_weeks_played():
    assert [after_weeks(*each).goal for each in ([3000], [3000, 9000], [500, 3000, 2000])] == [2400] * 2 + [
        1600
    ]


def test_a_short_week_leaves_a_goal_of_a_lesson_s_sums():
    assert after_weeks(3000, 120).goal == 560


def test_holidays_and_a_teacher_s_trying_it_out_count_for_nothing():
    assert after_weeks(3000, 0, 0, 5).goal == 2400
    tried_out = week_on(day(0, children=1, has_tasks=False), Week(), 9)
    assert [week_on(later, tried_out).goal for later in (day(1), day(7))] == [1100, 1100]


def test_a_week_runs_from_sunday_to_saturday():
    week = week_on(day(-1), Week(), 100)
    assert [week_on(day(n), week).done for n in (5, 6)] == [100, 0]


def test_a_later_week_is_the_greater_even_if_the_date_was_wrong():
    in_the_future = week_on(day(7000), Week(), 100)
    assert week_on(day(0), in_the_future, 1) > in_the_future
