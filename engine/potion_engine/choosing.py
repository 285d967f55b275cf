"""Which fact a child is asked next. It looks at a handful of facts, never at all that the child has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from potion_engine.facts import Fact
from potion_engine.learner import MOST_RETURNING, SECURE, Knowledge
from potion_engine.strands import FACTS, PART_OF, PARTS, STRANDS, Part

LOOKED_AT = 10
# Misses in the last ten tasks: from so many the child gets what they can do, and up to so many a taste of more.
EASE_FROM, STRETCH_UP_TO = 3, 1
SECURE_SHARE, REVIEW_SHARE, STRETCH_SHARE = 0.08, 0.15, 0.5
PLACING_JUMP = 2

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
    returning = _returning(knowledge, pinned_parts or passed + _first_of_each_strand(ahead))
    if due := [fact for fact, is_due in returning if is_due]:
        return due[0]
    if knowledge.is_placing and not pinned_parts and passed and (probe := _probe(knowledge)):
        return pick.best([probe], pick.need)
    if passed:
        chance = rng.random()
        if chance < SECURE_SHARE:
            return pick.best(passed, pick.upkeep)
        if (
            not ahead
            or struggling
            or len(returning) == MOST_RETURNING
            or chance < SECURE_SHARE + REVIEW_SHARE
        ):
            return pick.best(passed, pick.need)
        if knowledge.recent_misses <= STRETCH_UP_TO and rng.random() < STRETCH_SHARE:
            return pick.best(ahead[1:3] or ahead, pick.need)
    return pick.best(ahead if pinned_parts else ahead[:1], pick.need)


def _first_of_each_strand(parts: Sequence[Part]) -> list[Part]:
    return list({part.op: part for part in reversed(parts)}.values())


def _returning(knowledge: Knowledge, within_reach: Sequence[Part]) -> list[tuple[Fact, bool]]:
    """Each missed fact, and whether it is due. A probe that was far too hard is not asked again."""
    missed = [(FACTS[each.fact], each.due <= knowledge.tasks) for each in knowledge.returning]
    return [(fact, is_due) for fact, is_due in missed if PART_OF[fact] in within_reach]


def _probe(knowledge: Knowledge) -> Part | None:
    """Adding and taking away take turns. Each jumps on from a pass, and else goes back to its first gap."""
    strand = list(STRANDS.values())[knowledge.tries_ahead // 2 % len(STRANDS)]
    tried = [part for part in strand if part.id in knowledge.scores]
    if tried and knowledge.has_passed(tried[-1]) and (beyond := strand[strand.index(tried[-1]) + 1 :]):
        return beyond[:PLACING_JUMP][-1]
    return next((part for part in strand if not knowledge.has_passed(part)), None)


@dataclass(frozen=True, slots=True)
class _Picker:
    knowledge: Knowledge
    lesson: int
    rng: Random

    def best(self, parts: Sequence[Part], rank: Callable[[int | None, bool], Rank]) -> Fact:
        """By part and then by fact, or the largest parts would crowd out the others."""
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
        return (marks or 0) > 0, (marks or 0) >= 0, fresh_today, marks or 0

    @staticmethod
    def upkeep(marks: int | None, fresh_today: bool) -> Rank:
        return fresh_today, (marks or 0) >= SECURE, -(marks or 0)
