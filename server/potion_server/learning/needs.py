"""What each child needs next, and which children need the same."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from potion_engine.facts import Fact
from potion_engine.learner import SECURE, Knowledge, standing_of_facts, step_of
from potion_engine.path import PATH, STEPS
from potion_engine.strands import FACTS, PART_OF, PARTS, Part

# About half of a warm-up. Before that, and after races alone, a child's step is only where everyone starts.
TASKS_TO_PLACE = 12
FACTS_FOR_A_CHILD, FACTS_FOR_A_GROUP = 3, 4
ENOUGH_SECURE = 10

_ORDER = {step.id: place for place, step in enumerate(PATH)}


class Place(NamedTuple):
    """Where a child stands. `pinned` is the step that the teacher chose for them."""

    knowledge: Knowledge
    pinned: str | None

    @property
    def step(self) -> str:
        return self.pinned or step_of(self.knowledge)

    @property
    def is_placed(self) -> bool:
        return bool(self.pinned) or self.knowledge.tasks >= TASKS_TO_PLACE

    @property
    def working_on(self) -> str | None:
        """Their step, unless the learner is only checking that again. None at the end of the path."""
        return self.pinned or next((part.step for part in PARTS if not self.can_do(part)), None)

    def can_do(self, part: Part) -> bool:
        """Three slips close together open a part again, which over a term happens to anyone by chance."""
        if self.knowledge.has_passed(part):
            return True
        seen = [marks for fact in part.facts if (marks := self.knowledge.marks(str(fact))) is not None]
        secure = sum(marks >= SECURE for marks in seen)
        return secure >= min(len(part.facts) / 2, ENOUGH_SECURE) and 2 * secure >= len(seen)


class Group(NamedTuple):
    step: str
    children: list[int]
    facts: list[Fact]


def next_facts(place: Place) -> list[Fact]:
    """A few that are not secure: of the step that the child is working on, then of earlier ones.

    A child who has only raced has no step to go by, so theirs are among those that they have met.
    One who finds no step hard gets the latest steps' first, since an easy fact would only be a slip.
    """
    knowledge, step = place.knowledge, place.working_on
    if not place.is_placed:
        begun = (fact for fact, standing in standing_of_facts(knowledge).items() if standing == "learning")
        return sorted(begun, key=lambda fact: -_need(knowledge, fact))[:FACTS_FOR_A_CHILD]
    own = _ORDER[step] if step else len(PATH)

    def urgency(fact: Fact) -> tuple[int, bool, int]:
        ahead = _ORDER[PART_OF[fact].step] - own
        return max(ahead, 0) if step else -ahead, ahead < 0, -_need(knowledge, fact)

    wanted = (fact for name, fact in FACTS.items() if (knowledge.marks(name) or 0) < SECURE)
    return sorted(wanted, key=urgency)[:FACTS_FOR_A_CHILD]


def groups_among(places: Mapping[int, Place]) -> list[Group]:
    """Those who are working on each step. The earliest step comes first, and then the largest groups."""
    members: dict[str, list[int]] = {step.id: [] for step in PATH}
    for child, place in places.items():
        if place.is_placed and (step := place.working_on):
            members[step].append(child)
    groups = [
        Group(step, children, _facts_for(step, [places[child].knowledge for child in children]))
        for step, children in members.items()
        if children
    ]
    return groups[:1] + sorted(groups[1:], key=lambda group: -len(group.children))


def _facts_for(step: str, children: Iterable[Knowledge]) -> list[Fact]:
    theirs = list(children)
    facts = STEPS[step].facts
    neediest = sorted(facts, key=lambda fact: -sum(_need(knowledge, fact) for knowledge in theirs))
    return sorted(neediest[:FACTS_FOR_A_GROUP], key=facts.index)


def _need(knowledge: Knowledge, fact: Fact) -> int:
    """Most for one that was missed or counted out. Less, in a half of its step that the child has passed."""
    marks = knowledge.marks(str(fact))
    need = 2 if marks is None else 0 if marks >= SECURE else 1 if marks > 0 else 4 - marks
    # With 0 in it, a fact follows a rule, and makes a poor example.
    need -= 0 in fact.terms
    return need if knowledge.has_passed(PART_OF[fact]) else 2 * need
