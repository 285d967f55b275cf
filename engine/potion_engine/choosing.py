"""Which fact a child is asked next. It looks at a handful of facts, never at all that the child has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from potion_engine.facts import Fact
from potion_engine.learner import MOST_RETURNING, SECURE, TOP_SCORE, Knowledge
from potion_engine.strands import FACTS, PART_OF, PARTS, STRANDS, Part

LOOKED_AT = 10
# Misses in the last ten tasks: from so many a child goes back over things, and up to so many looks ahead.
EASE_FROM, STRETCH_UP_TO = 3, 1
REST_AFTER, REST_WITHIN = 2, 7
SECURE_SHARE, REVIEW_SHARE, STRETCH_SHARE = 0.1, 0.3, 0.5
PLACING_JUMP, RETURN_IN_PLACING_EVERY = 2, 4

Rank = tuple[int, ...]


def next_fact(
    knowledge: Knowledge, lesson: int, rng: Random, pinned: str | None = None, for_cork: bool = False
) -> Fact:
    """With `pinned`, only facts of that step. A cork is one that the child can do."""
    pinned_parts = [part for part in PARTS if part.step == pinned]
    parts = pinned_parts or PARTS
    passed = [part for part in parts if knowledge.has_passed(part)]
    ahead = [part for part in parts if not knowledge.has_passed(part)]
    pick = _Picker(knowledge, lesson, rng)
    struggling = knowledge.recent_misses >= EASE_FROM

    if for_cork or (struggling and not knowledge.recent[-1]):
        return pick.best(passed or ahead[:1], pick.ease)
    # This holds the share of right answers up, even for a child who is learning nothing from the misses.
    if passed and not knowledge.is_placing and knowledge.recent[-REST_WITHIN:].count(False) >= REST_AFTER:
        return pick.best(passed, pick.need)
    returning = _returning(knowledge, pinned_parts or passed + _first_of_each_strand(ahead))
    due = [fact for fact, is_due in returning if is_due]
    probe = _probe(knowledge) if knowledge.is_placing and passed and not pinned_parts else None
    # Else the misses of a child who cannot take away would leave no room to find how far they can add.
    if due and not (probe and knowledge.tasks % RETURN_IN_PLACING_EVERY):
        return due[0]
    if probe:
        return pick.best([probe], pick.need)
    if rng.random() < SECURE_SHARE:
        return pick.best(passed + ahead[:1], pick.upkeep)
    if passed and ahead[1:] and knowledge.recent_misses <= STRETCH_UP_TO and rng.random() < STRETCH_SHARE:
        return pick.best(ahead[1:2], pick.need)
    has_enough_new = struggling or len(returning) == MOST_RETURNING
    if passed and (not ahead or has_enough_new or rng.random() < REVIEW_SHARE):
        return pick.best(passed, pick.need)
    return pick.best(ahead if pinned_parts else ahead[:1], pick.need)


def _first_of_each_strand(parts: Sequence[Part]) -> list[Part]:
    return list({part.op: part for part in reversed(parts)}.values())


def _returning(knowledge: Knowledge, within_reach: Sequence[Part]) -> list[tuple[Fact, bool]]:
    """Each missed fact, and whether it is due. A probe that was far too hard is not asked again."""
    missed = [(FACTS[each.fact], each.due <= knowledge.tasks) for each in knowledge.returning]
    return [(fact, is_due) for fact, is_due in missed if PART_OF[fact] in within_reach]


def _probe(knowledge: Knowledge) -> Part | None:
    """The strands take turns. Each jumps on from a pass, or else checks either side of its first gap."""
    strand = list(STRANDS.values())[knowledge.tries_ahead // 2 % len(STRANDS)]
    reached = max((at for at, part in enumerate(strand, start=1) if knowledge.has_passed(part)), default=0)
    within_a_jump = strand[reached : reached + PLACING_JUMP] if reached else ()
    if untried := [part for part in within_a_jump if part.id not in knowledge.scores]:
        return untried[-1]
    gap = next((part for part in strand if not knowledge.has_passed(part)), None)
    before = strand[: strand.index(gap)] if gap else strand
    if before and knowledge.scores[before[-1].id] < TOP_SCORE:
        return before[-1]
    return gap


@dataclass(frozen=True, slots=True)
class _Picker:
    knowledge: Knowledge
    lesson: int
    rng: Random

    def best(self, parts: Sequence[Part], rank: Callable[[int | None, bool], Rank]) -> Fact:
        """The best of a few, drawn by part and then by fact so that large parts crowd out no others."""
        knowledge, drawn = self.knowledge, list[str]()
        while len(drawn) < LOOKED_AT:
            name = str(self.rng.choice(self.rng.choice(parts).facts))
            if name != knowledge.last:
                drawn.append(name)
        today = knowledge.today if self.lesson <= knowledge.lesson else {}
        return FACTS[max(drawn, key=lambda name: rank(knowledge.marks(name), name not in today))]

    @staticmethod
    def need(marks: int | None, fresh_today: bool) -> Rank:
        """One that is begun comes before a new one, so that few are in learning at a time."""
        return (marks or 0) < SECURE, fresh_today, marks is not None

    @staticmethod
    def ease(marks: int | None, fresh_today: bool) -> Rank:
        """One that they have had right, or at least have not missed."""
        return (marks or 0) > 0, (marks or 0) >= 0, fresh_today, marks or 0

    @staticmethod
    def upkeep(marks: int | None, fresh_today: bool) -> Rank:
        """The secure one that has been confirmed least."""
        return fresh_today, (marks or 0) >= SECURE, -(marks or 0)
