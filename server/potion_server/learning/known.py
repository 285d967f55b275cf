"""What a child knew when a lesson ended: enough to show their growth, and for the learner to go on from."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from potion_engine.learner import FEWEST_MARKS, SECURE, Knowledge
from potion_engine.strands import FACTS, PARTS

_ABSENT, _LEAST = ".", ord("a") - FEWEST_MARKS
_PARTS = [part.id for part in PARTS]


class Known(Struct, array_like=True, gc=False):
    """`marks` and `scores` have a letter for each fact and each part, in the path's order."""

    secure: Annotated[int, Meta(ge=0, le=len(FACTS))]
    marks: Annotated[str, Meta(min_length=len(FACTS), max_length=len(FACTS))]
    scores: Annotated[str, Meta(min_length=len(PARTS), max_length=len(PARTS))]
    tasks: int
    tries_ahead: int
    recent: tuple[bool, ...]
    task_ms: tuple[int, ...]
    race_ms: tuple[int, ...]

    @classmethod
    def of(cls, knowledge: Knowledge) -> "Known":
        return cls(
            count_secure(knowledge),
            _letters(knowledge.earlier | knowledge.today, FACTS),
            _letters(knowledge.scores, _PARTS),
            knowledge.tasks,
            knowledge.tries_ahead,
            knowledge.recent,
            knowledge.task_ms,
            knowledge.race_ms,
        )

    @property
    def knowledge(self) -> Knowledge:
        """As it stands before any later lesson."""
        return Knowledge(
            tasks=self.tasks,
            tries_ahead=self.tries_ahead,
            earlier=_numbers(self.marks, FACTS),
            scores=_numbers(self.scores, _PARTS),
            recent=self.recent,
            task_ms=self.task_ms,
            race_ms=self.race_ms,
        )


def count_secure(knowledge: Knowledge) -> int:
    return sum(marks >= SECURE for marks in (knowledge.earlier | knowledge.today).values())


def _letters(numbers: Mapping[str, int], names: Iterable[str]) -> str:
    return "".join(chr(_LEAST + numbers[name]) if name in numbers else _ABSENT for name in names)


def _numbers(letters: str, names: Iterable[str]) -> dict[str, int]:
    return {name: ord(each) - _LEAST for name, each in zip(names, letters, strict=True) if each != _ABSENT}
