"""What a child knows: one pure fold over their first tries."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from potion_engine.facts import Fact
from potion_engine.strands import FACTS, PART_OF, PARTS, STRANDS, Part

Standing = Literal["learning", "secure"]
Outcome = Literal["quick", "slow", "wrong"]

# A fact's marks. It gains them once a lesson at most.
SECURE, MOST_MARKS = 4, 6
TASK_MARKS: dict[Outcome, int] = {"quick": 2, "slow": -1, "wrong": -3}
RACE_MARKS: dict[Outcome, int] = {"quick": 1, "slow": 0, "wrong": -1}
FEWEST_MARKS = -1

# A part's score.
PASS, TOP_SCORE, ON_TRUST, REOPENED = 6, 10, 8, 3
TASK_SCORE: dict[Outcome, int] = {"quick": 1, "slow": -1, "wrong": -2}
RACE_SCORE: dict[Outcome, int] = {"quick": 1, "slow": 0, "wrong": -1}
PLACING_TASKS = 30

TIMES_KEPT, QUICK_WITHIN = 24, 1.6
RECENT_KEPT, STUCK_AFTER, ENOUGH_TO_SEAT = 10, 4, 5
GAPS, MOST_RETURNING = (3, 7, 15), 4


@dataclass(frozen=True, slots=True)
class Attempt:
    """A first try. `lesson` is a rising id, one for each day's meeting."""

    fact: Fact
    right: bool
    took_ms: int
    lesson: int
    in_race: bool = False


class Return(NamedTuple):
    """A missed fact, which is due again after so many tasks in all, and has been right so often since."""

    fact: str
    due: int
    rights: int


@dataclass(frozen=True, slots=True)
class Knowledge:
    lesson: int = 0
    tasks: int = 0
    earlier: dict[str, int] = field(default_factory=dict)
    today: dict[str, int] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    returning: tuple[Return, ...] = ()
    recent: tuple[bool, ...] = ()
    task_ms: tuple[int, ...] = ()
    race_ms: tuple[int, ...] = ()
    last: str = ""

    def marks(self, fact: Fact) -> int | None:
        name = str(fact)
        return self.today.get(name, self.earlier.get(name))

    def has_passed(self, part: Part) -> bool:
        return self.scores.get(part.id, 0) >= PASS

    @property
    def is_placing(self) -> bool:
        return self.tasks < PLACING_TASKS

    @property
    def recent_misses(self) -> int:
        return self.recent.count(False)


def learn(knowledge: Knowledge, attempt: Attempt) -> Knowledge:
    if attempt.fact not in PART_OF:
        return knowledge
    if attempt.lesson > knowledge.lesson:
        knowledge = replace(knowledge, lesson=attempt.lesson, earlier=knowledge.earlier | knowledge.today, today={})
    name, outcome = str(attempt.fact), _outcome(knowledge, attempt)
    marked = replace(
        knowledge,
        earlier={fact: marks for fact, marks in knowledge.earlier.items() if fact != name},
        today={**knowledge.today, name: _marks_after(knowledge, attempt, outcome)},
        scores=_scores_after(knowledge, attempt, outcome),
    )
    times = (attempt.took_ms,) if attempt.right else ()
    if attempt.in_race:
        return replace(marked, race_ms=(knowledge.race_ms + times)[-TIMES_KEPT:])
    return replace(
        marked,
        tasks=knowledge.tasks + 1,
        returning=_returning_after(knowledge, attempt),
        recent=(*knowledge.recent, attempt.right)[-RECENT_KEPT:],
        task_ms=(knowledge.task_ms + times)[-TIMES_KEPT:],
        last=name,
    )


def standing_of_facts(knowledge: Knowledge) -> dict[Fact, Standing]:
    marked = knowledge.earlier | knowledge.today
    return {
        fact: "secure" if marked[name] >= SECURE else "learning"
        for name, fact in FACTS.items()
        if name in marked
    }


def step_of(knowledge: Knowledge) -> str:
    return next((part for part in PARTS if not knowledge.has_passed(part)), PARTS[-1]).step


def ability(knowledge: Knowledge) -> float | None:
    times = knowledge.task_ms or knowledge.race_ms
    if knowledge.tasks + len(knowledge.race_ms) < ENOUGH_TO_SEAT:
        return None
    speed = 1 / (2 + _own_pace(times) / 1000) if times else 0
    return sum(map(knowledge.has_passed, PARTS)) + speed


def is_stuck(knowledge: Knowledge) -> bool:
    return knowledge.recent[-STUCK_AFTER:] == (False,) * STUCK_AFTER


def _own_pace(times: tuple[int, ...]) -> int:
    return sorted(times)[len(times) // 4]


def _outcome(knowledge: Knowledge, attempt: Attempt) -> Outcome:
    if not attempt.right:
        return "wrong"
    times = knowledge.race_ms if attempt.in_race else knowledge.task_ms
    return "quick" if attempt.took_ms <= QUICK_WITHIN * _own_pace((*times, attempt.took_ms)) else "slow"


def _may_be_luck(knowledge: Knowledge) -> bool:
    return knowledge.recent_misses * 2 >= max(1, len(knowledge.recent))


def _marks_after(knowledge: Knowledge, attempt: Attempt, outcome: Outcome) -> int:
    change = (RACE_MARKS if attempt.in_race else TASK_MARKS)[outcome]
    if change > 0 and (str(attempt.fact) in knowledge.today or _may_be_luck(knowledge)):
        change = 0
    return min(max((knowledge.marks(attempt.fact) or 0) + change, FEWEST_MARKS), MOST_MARKS)


def _scores_after(knowledge: Knowledge, attempt: Attempt, outcome: Outcome) -> dict[str, int]:
    part = PART_OF[attempt.fact]
    change = (RACE_SCORE if attempt.in_race else TASK_SCORE)[outcome]
    if change > 0 and _may_be_luck(knowledge):
        change = 0
    if change > 0 and knowledge.is_placing and not attempt.in_race:
        if part.id not in knowledge.scores:
            strand = STRANDS[part.op]
            return {each.id: ON_TRUST for each in strand[: strand.index(part) + 1]} | knowledge.scores
        change *= 3
    score = min(max(knowledge.scores.get(part.id, 0) + change, 0), TOP_SCORE)
    if (score >= PASS) != knowledge.has_passed(part):
        score = TOP_SCORE if score >= PASS else REOPENED
    return {**knowledge.scores, part.id: score}


def _returning_after(knowledge: Knowledge, attempt: Attempt) -> tuple[Return, ...]:
    name = str(attempt.fact)
    before = next((each for each in knowledge.returning if each.fact == name), None)
    others = tuple(each for each in knowledge.returning if each is not before)
    if attempt.right and (before is None or before.rights + 1 == len(GAPS)):
        return others
    rights = before.rights + 1 if before and attempt.right else 0
    return (*others, Return(name, knowledge.tasks + GAPS[rights], rights))[-MOST_RETURNING:]
