"""What a child knows: one pure fold over their first tries. `docs/learning.md` explains the rule."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from potion_engine.facts import Fact
from potion_engine.strands import FACTS, PART_OF, PARTS, STRANDS, Part

Standing = Literal["learning", "secure"]
Outcome = Literal["quick", "slow", "wrong"]

# A right answer is quick within this many times the child's own pace, the lower quartile of their times.
QUICK_WITHIN, TIMES_KEPT = 2, 24

# A fact's marks, which only its first try of a lesson can raise.
FEWEST_MARKS, SECURE, MOST_MARKS = -1, 4, 6
TASK_MARKS: dict[Outcome, int] = {"quick": 2, "slow": -1, "wrong": -3}
# A part's score. Passing lifts it to the top, so that one slip does not reopen the part.
NEARLY, PASS, ON_TRUST, TOP_SCORE = 3, 6, 8, 10
TASK_SCORE: dict[Outcome, int] = {"quick": 1, "slow": -2, "wrong": -2}
# A race says less: the child chose the fact, searched for its cards, and hurried.
RACE_CHANGE: dict[Outcome, int] = {"quick": 1, "slow": 0, "wrong": -1}

PLACING_TRIES, PLACING_STRIDE = 24, 3
# How many tasks later a missed fact returns, and again after each time that it is right.
GAPS, MOST_RETURNING = (3, 7, 15), 4
RECENT_KEPT, GUESSING_FROM, STUCK_AFTER, ENOUGH_TO_SEAT = 10, 3, 4, 5


@dataclass(frozen=True, slots=True)
class Attempt:
    """A first try. `lesson` is a rising id, one for each day's meeting."""

    fact: Fact
    right: bool
    took_ms: int
    lesson: int
    in_race: bool = False


class Return(NamedTuple):
    """A missed fact: due once the child has done `due` tasks in all, and right `rights` times since."""

    fact: str
    due: int
    rights: int


@dataclass(frozen=True, slots=True)
class Knowledge:
    """It is stored after every answer, so it is small, and its dicts are replaced but never changed."""

    lesson: int = 0
    tasks: int = 0
    # Tasks on parts not yet passed. Corks are not among them, and so do not use up a child's placing.
    tries_ahead: int = 0
    # Each seen fact's marks are in one of these, by whether it has been tried in `lesson`.
    today: dict[str, int] = field(default_factory=dict)
    earlier: dict[str, int] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    returning: tuple[Return, ...] = ()
    # Whether each of the latest tasks was right, and the last one's fact.
    recent: tuple[bool, ...] = ()
    last: str = ""
    # The times of the latest right answers.
    task_ms: tuple[int, ...] = ()
    race_ms: tuple[int, ...] = ()

    def marks(self, name: str) -> int | None:
        return self.today.get(name, self.earlier.get(name))

    def has_passed(self, part: Part) -> bool:
        return self.scores.get(part.id, 0) >= PASS

    @property
    def is_placing(self) -> bool:
        return self.tries_ahead < PLACING_TRIES

    @property
    def recent_misses(self) -> int:
        return self.recent.count(False)


def learn(knowledge: Knowledge, attempt: Attempt) -> Knowledge:
    if attempt.fact not in PART_OF:
        return knowledge
    if attempt.lesson > knowledge.lesson:
        knowledge = replace(
            knowledge, lesson=attempt.lesson, today={}, earlier=knowledge.earlier | knowledge.today
        )
    # A child who taps at random is sometimes right, and that must earn nothing.
    may_be_luck = attempt.right and is_guessing(knowledge.recent)
    judged = _marked(knowledge, str(attempt.fact), 0) if may_be_luck else _judged(knowledge, attempt)
    if attempt.in_race:
        return judged
    return replace(
        judged,
        tasks=knowledge.tasks + 1,
        tries_ahead=knowledge.tries_ahead + (not knowledge.has_passed(PART_OF[attempt.fact])),
        returning=_returning_after(knowledge, attempt),
        recent=(*knowledge.recent, attempt.right)[-RECENT_KEPT:],
        last=str(attempt.fact),
    )


def standing_of_facts(knowledge: Knowledge) -> dict[Fact, Standing]:
    """In the path's order, without the unseen."""
    marks = knowledge.earlier | knowledge.today
    return {
        fact: "secure" if marks[name] >= SECURE else "learning"
        for name, fact in FACTS.items()
        if name in marks
    }


def step_of(knowledge: Knowledge) -> str:
    """The first step that the child has not passed, or else the last."""
    return next((part for part in PARTS if not knowledge.has_passed(part)), PARTS[-1]).step


def ability(knowledge: Knowledge) -> float | None:
    """The parts passed, and a fraction for speed. None until the child has done a few tasks."""
    if knowledge.tasks < ENOUGH_TO_SEAT:
        return None
    speed = 1 / (2 + _pace(knowledge.task_ms) / 1000) if knowledge.task_ms else 0
    return sum(map(knowledge.has_passed, PARTS)) + speed


def is_stuck(knowledge: Knowledge) -> bool:
    return knowledge.recent[-STUCK_AFTER:] == (False,) * STUCK_AFTER


def is_guessing(recent: tuple[bool, ...]) -> bool:
    misses = recent.count(False)
    return misses >= GUESSING_FROM and misses * 2 > len(recent)


def _pace(times: tuple[int, ...]) -> int:
    return sorted(times)[len(times) // 4]


def _judged(knowledge: Knowledge, attempt: Attempt) -> Knowledge:
    outcome: Outcome = "wrong"
    if attempt.right:
        kept = knowledge.race_ms if attempt.in_race else knowledge.task_ms
        times = (*kept, attempt.took_ms)[-TIMES_KEPT:]
        knowledge = (
            replace(knowledge, race_ms=times) if attempt.in_race else replace(knowledge, task_ms=times)
        )
        outcome = "quick" if attempt.took_ms <= QUICK_WITHIN * _pace(times) else "slow"
    part = PART_OF[attempt.fact]
    if attempt.in_race:
        marks, scores = RACE_CHANGE[outcome], _scores_after_race(knowledge, part, RACE_CHANGE[outcome])
    else:
        marks, scores = TASK_MARKS[outcome], _scores_after_task(knowledge, part, outcome)
    return _marked(replace(knowledge, scores=scores), str(attempt.fact), marks)


def _marked(knowledge: Knowledge, name: str, change: int) -> Knowledge:
    if name in knowledge.today:
        change = min(change, 0)
    marks = min(max((knowledge.marks(name) or 0) + change, FEWEST_MARKS), MOST_MARKS)
    earlier = knowledge.earlier
    if name in earlier:
        earlier = earlier.copy()
        del earlier[name]
    return replace(knowledge, today=knowledge.today | {name: marks}, earlier=earlier)


def _scores_after_race(knowledge: Knowledge, part: Part, change: int) -> dict[str, int]:
    """A part that placing has yet to try is left for it to try, unless the race gave it something."""
    return (
        _scores_moved(knowledge, part, change)
        if change > 0 or part.id in knowledge.scores
        else knowledge.scores
    )


def _scores_after_task(knowledge: Knowledge, part: Part, outcome: Outcome) -> dict[str, int]:
    """In placing, a quick answer at first sight passes its part on trust, and the untried ones before it."""
    if knowledge.is_placing and outcome != "wrong" and part.id not in knowledge.scores:
        if outcome == "slow":
            return knowledge.scores | {part.id: NEARLY}
        strand = STRANDS[part.op]
        return {each.id: ON_TRUST for each in strand[: strand.index(part) + 1]} | knowledge.scores
    stride = PLACING_STRIDE if knowledge.is_placing else 1
    return _scores_moved(knowledge, part, TASK_SCORE[outcome] * stride)


def _scores_moved(knowledge: Knowledge, part: Part, change: int) -> dict[str, int]:
    score = min(max(knowledge.scores.get(part.id, 0) + change, 0), TOP_SCORE)
    if (score >= PASS) != knowledge.has_passed(part):
        score = TOP_SCORE if score >= PASS else NEARLY
    return knowledge.scores | {part.id: score}


def _returning_after(knowledge: Knowledge, attempt: Attempt) -> tuple[Return, ...]:
    name = str(attempt.fact)
    before = next((each for each in knowledge.returning if each.fact == name), None)
    others = tuple(each for each in knowledge.returning if each is not before)
    rights = before.rights + 1 if before and attempt.right else 0
    if (attempt.right and not before) or rights == len(GAPS):
        return others
    return (*others, Return(name, knowledge.tasks + GAPS[rights], rights))[-MOST_RETURNING:]
