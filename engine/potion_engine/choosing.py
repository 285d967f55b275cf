"""Which fact a child is asked next."""

from collections.abc import Callable, Sequence
from random import Random

from potion_engine.facts import Fact
from potion_engine.learner import SECURE, Knowledge
from potion_engine.strands import FACTS, PART_OF, PARTS, STRANDS, Part

LOOKED_AT = 6
REVIEW_SHARE = 0.3
EASE_AT, STRETCH_AT = 3, 1
JUMP = 2


def next_fact(knowledge: Knowledge, lesson: int, rng: Random, pinned: str | None = None, for_cork: bool = False) -> Fact:
    parts = [part for part in PARTS if part.step == pinned] or PARTS
    passed = [part for part in parts if knowledge.has_passed(part)]
    ahead = [part for part in parts if not knowledge.has_passed(part)]
    today = knowledge.today if lesson <= knowledge.lesson else {}

    def ease(fact):
        return knowledge.marks(fact) or 0

    def need(fact):
        marks = knowledge.marks(fact)
        return (str(fact) not in today, marks is not None and marks < SECURE, -(marks or 0))

    def best(among, key):
        facts = [rng.choice(rng.choice(among).facts) for _ in range(LOOKED_AT)]
        facts = [fact for fact in facts if str(fact) != knowledge.last]
        return max(facts, key=key) if facts else best(among, key)

    if for_cork or knowledge.recent_misses >= EASE_AT and not knowledge.recent[-1]:
        return best(passed or ahead[:1], ease)
    for each in knowledge.returning:
        if each.due <= knowledge.tasks and PART_OF[FACTS[each.fact]] in parts:
            return FACTS[each.fact]
    if knowledge.is_placing and not pinned and knowledge.tasks:
        strand = list(STRANDS.values())[knowledge.tasks // 2 % 2]
        furthest = max((i for i, part in enumerate(strand) if part.id in knowledge.scores), default=-1)
        if furthest < len(strand) - 1 and (knowledge.has_passed(strand[furthest]) if furthest >= 0 else passed):
            return best([strand[min(furthest + (JUMP if furthest >= 0 else 1), len(strand) - 1)]], need)
    if not ahead or passed and (knowledge.recent_misses >= EASE_AT or rng.random() < REVIEW_SHARE):
        return best(passed, need)
    if knowledge.recent_misses <= STRETCH_AT and knowledge.tasks and rng.random() < 0.5:
        return best(ahead[1:3] or ahead, need)
    return best(ahead[:1], need)
