"""The path as two strands, adding and taking away, along which a child moves apart."""

from dataclasses import dataclass

from potion_engine.cards import ADD, TAKE
from potion_engine.facts import Fact
from potion_engine.path import PATH


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """A step's facts of one sign. Most steps are one part; `ten-and-some`, `teens` and `tens` are two."""

    id: str
    step: str
    op: str
    facts: tuple[Fact, ...]


PARTS = tuple(
    Part(f"{step.id} {op}", step.id, op, facts)
    for step in PATH
    for op in (ADD, TAKE)
    if (facts := tuple(fact for fact in step.facts if fact.op == op))
)
STRANDS = {op: tuple(part for part in PARTS if part.op == op) for op in (ADD, TAKE)}
PART_OF = {fact: part for part in PARTS for fact in part.facts}
FACTS = {str(fact): fact for fact in PART_OF}
