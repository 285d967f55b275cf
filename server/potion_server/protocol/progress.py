"""What each child knows, as `progress.json` has it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from potion_engine.learner import Standing


class GrowthPoint(Struct, gc=False):
    """How many facts were secure after the lesson that began `at`."""

    at: int
    secure: int


class ChildProgress(Struct):
    """Until a child is `placed`, their `step` is only where everyone starts.

    `working_on` is their step, unless that is only being checked again. It is None at the end of the path.
    """

    id: int
    name: str
    step: str
    pinned: bool
    facts: Mapping[str, Standing]
    picture: str
    placed: bool
    working_on: str | None
    next_facts: list[str]
    growth: list[GrowthPoint]


class StepGroup(Struct):
    step: str
    players: list[int]
    facts: list[str]


class Progress(Struct):
    """`growth` is the class's mean. It lacks some lessons while it is `summing_up`, as after an upgrade."""

    players: Sequence[ChildProgress]
    groups: list[StepGroup]
    growth: list[GrowthPoint]
    summing_up: bool
