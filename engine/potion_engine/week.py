"""A class's goal for the week, which sets itself from what the class has done before."""

from dataclasses import dataclass, replace
from typing import NamedTuple

DAY_MS = 24 * 60 * 60 * 1000
# A week begins on Sunday in UTC, which is the weekend in every time zone. 1970 began on a Thursday.
DAYS_FROM_SUNDAY = 4
WEEKS_KEPT, SHARE_OF_EARLIER = 2, 0.8
# Sums for each child in a class's first week: what two short lessons give, with a warm-up and without.
FIRST_WITH_TASKS, FIRST_IN_RACES = 40, 8
# With fewer sums for each child than this, someone was only trying the game out.
TRYING_OUT = 2


@dataclass(frozen=True, slots=True, order=True)
class Week:
    """Of two, the later is the greater: `serial` goes up each week, even if the date goes back."""

    serial: int = 0
    done: int = 0
    goal: int = 0
    number: int = 0
    first_lesson: int = 0
    earlier: tuple[int, ...] = ()  # the totals of the latest weeks in which the class played


class Today(NamedTuple):
    unix_ms: int
    lesson: int
    children: int
    has_tasks: bool


def week_on(today: Today, week: Week, more: int = 0) -> Week:
    """With `more` sums done. Until it is met, the goal can rise in the first lesson, as children join."""
    number = (today.unix_ms // DAY_MS + DAYS_FROM_SUNDAY) // 7
    least = TRYING_OUT * max(1, today.children)
    if number != week.number:
        earlier = (*week.earlier, week.done) if week.done >= least else week.earlier
        week = Week(week.serial + 1, number=number, earlier=earlier[-WEEKS_KEPT:])
    if week.done < least:
        week = replace(week, first_lesson=today.lesson, goal=_goal(today, week, least))
    elif today.lesson == week.first_lesson and week.done < week.goal:
        week = replace(week, goal=max(week.goal, _goal(today, week, least)))
    return replace(week, done=week.done + more)


def _goal(today: Today, week: Week, least: int) -> int:
    first = today.children * (FIRST_WITH_TASKS if today.has_tasks else FIRST_IN_RACES)
    if played := [total for total in week.earlier if total >= least]:
        # One short week must not leave a goal that is met in the first minute.
        return _rounded_down(max(1, first // 2, int(SHARE_OF_EARLIER * min(played))))
    return _rounded_down(first)


def _rounded_down(count: int) -> int:
    """To two figures."""
    return count - count % int(10 ** max(0, len(str(count)) - 2))
