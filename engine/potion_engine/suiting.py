"""The level that suits a table's own children."""

from collections.abc import Sequence

from potion_engine.fact_levels import STEP_LEVELS, FactLevel
from potion_engine.learner import Knowledge, step_of
from potion_engine.path import STEPS


def level_for(children: Sequence[tuple[Knowledge, str | None]]) -> FactLevel:
    steps = {pinned or step_of(knowledge) for knowledge, pinned in children}
    return STEP_LEVELS[next((step for step in STEPS if step in steps), "add-within-5")]
