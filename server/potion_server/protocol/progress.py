"""What each child knows, as `progress.json` has it."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from potion_engine.learner import Standing


class ChildProgress(Struct):
    id: int
    name: str
    step: str
    pinned: bool
    facts: Mapping[str, Standing]


class Progress(Struct):
    players: Sequence[ChildProgress]
