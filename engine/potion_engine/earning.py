"""How right answers add up to presents. Speed and rivals have no part in it."""

from dataclasses import dataclass, replace

from potion_engine.learner import RECENT_KEPT, is_guessing

# What each right answer of a lesson is worth, in turn. The first few are worth most and the rest soon
# nothing, so that a slow child earns nearly as fast as a quick one.
WORTH = (8, 2, 2) + (1,) * 12
# So many count however they were come by. A child who is often wrong may be trying hardest of all.
FOR_TRYING = 3
FIRST_PRESENT, EACH_PRESENT = 12, 60


@dataclass(frozen=True, slots=True)
class Earnings:
    """`counted` is how many right answers have counted in `lesson`."""

    credit: int = 0
    lesson: int = 0
    counted: int = 0
    # Whether each of the latest answers was right. Unlike the learner's, it has races and pairs too.
    recent: tuple[bool, ...] = ()

    @property
    def presents(self) -> int:
        return max(0, (self.credit - FIRST_PRESENT) // EACH_PRESENT + 1)

    @property
    def towards_next(self) -> float:
        """From 0 to 1."""
        if self.credit < FIRST_PRESENT:
            return max(0, self.credit) / FIRST_PRESENT
        return (self.credit - FIRST_PRESENT) % EACH_PRESENT / EACH_PRESENT


def earn(earnings: Earnings, right: bool, lesson: int) -> Earnings:
    """With an answer that was given unaided."""
    most = FOR_TRYING if is_guessing(earnings.recent) else len(WORTH)
    counted = _with_one_more(earnings, lesson, most if right else 0)
    return replace(counted, recent=(*earnings.recent, right)[-RECENT_KEPT:])


def earn_by_keeping_on(earnings: Earnings, lesson: int) -> Earnings:
    """With a task that was put right after a mistake."""
    return _with_one_more(earnings, lesson, FOR_TRYING)


def _with_one_more(earnings: Earnings, lesson: int, most: int) -> Earnings:
    credit, counted = earnings.credit, max(0, earnings.counted) if lesson <= earnings.lesson else 0
    if counted < most:
        credit, counted = credit + WORTH[counted], counted + 1
    return Earnings(credit, max(lesson, earnings.lesson), counted, earnings.recent)
