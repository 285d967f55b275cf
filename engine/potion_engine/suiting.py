"""The level that suits a table's own children: mostly what every one of them has passed."""

from collections.abc import Sequence

from potion_engine.fact_levels import STEP_LEVELS, FactLevel, Facts
from potion_engine.learner import Knowledge, ability
from potion_engine.strands import PARTS, Part

# The newest parts that all have passed make two thirds of the deck.
NEWEST_PARTS = 3


def level_for(children: Sequence[tuple[Knowledge, str | None]]) -> FactLevel:
    """Each child comes with the step that they are pinned to, if any. A new child counts as a beginner."""
    able = [_parts_for(*child) for child in children or [(Knowledge(), None)]]
    shared = [part for part in PARTS if all(part in parts for parts in able)]
    for (_, pinned), parts in zip(children, able, strict=False):
        if pinned in STEP_LEVELS and parts == shared:
            return STEP_LEVELS[pinned]
    # A taste of the next part lets a race show that the table is ready for it.
    upcoming = [part for part in PARTS if part not in shared][:1]
    others = (_facts_of(shared[:-NEWEST_PARTS]), _facts_of(upcoming))
    return FactLevel(_facts_of(shared[-NEWEST_PARTS:]), tuple(facts for facts in others if facts))


def ability_as_pinned(knowledge: Knowledge, pinned: str | None) -> float | None:
    """For seating. A table's level goes by the pin, so the table has to as well."""
    shown = ability(knowledge)
    return len(_parts_for(knowledge, pinned)) + (shown or 0) % 1 if pinned in STEP_LEVELS else shown


def _parts_for(knowledge: Knowledge, pinned: str | None) -> list[Part]:
    """The teacher's word stands for the pinned step and all before it. Anyone may be given the first."""
    if pinned in STEP_LEVELS:
        last = max(at for at, part in enumerate(PARTS) if part.step == pinned)
        return list(PARTS[: last + 1])
    return [PARTS[0], *filter(knowledge.has_passed, PARTS[1:])]


def _facts_of(parts: Sequence[Part]) -> Facts:
    return tuple(fact for part in parts for fact in part.facts)
