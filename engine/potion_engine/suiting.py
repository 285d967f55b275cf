"""The level that suits a table's own children: mostly what every one of them has passed."""

from collections.abc import Sequence

from potion_engine.fact_levels import STEP_LEVELS, FactLevel, Facts
from potion_engine.learner import Knowledge
from potion_engine.strands import PARTS, Part

# The newest parts that all have passed make two thirds of the deck.
NEWEST_PARTS = 3


def level_for(children: Sequence[tuple[Knowledge, str | None]]) -> FactLevel:
    """Each child comes with the step that they are pinned to, if any. A new child counts as a beginner."""
    shared = [
        part
        for part in PARTS
        if part is PARTS[0] or (children and all(_can_do(part, *child) for child in children))
    ]
    if shared[-1].step in {pinned for _, pinned in children} and shared == list(PARTS[: len(shared)]):
        return STEP_LEVELS[shared[-1].step]
    # A taste of the next part lets a race show that the table is ready for it.
    upcoming = [part for part in PARTS if part not in shared][:1]
    others = (_facts_of(shared[:-NEWEST_PARTS]), _facts_of(upcoming))
    return FactLevel(_facts_of(shared[-NEWEST_PARTS:]), tuple(facts for facts in others if facts))


def _can_do(part: Part, knowledge: Knowledge, pinned: str | None) -> bool:
    """The teacher's word stands for the pinned step and all before it."""
    if pinned in STEP_LEVELS:
        return any(later.step == pinned for later in PARTS[PARTS.index(part) :])
    return knowledge.has_passed(part)


def _facts_of(parts: Sequence[Part]) -> Facts:
    return tuple(fact for part in parts for fact in part.facts)
