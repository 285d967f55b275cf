"""What a player can do, and the verdict that each move gets."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Shout:
    number: int
    cards: tuple[int, ...]
    potion: int | None = None


@dataclass(frozen=True, slots=True)
class Call:
    number: int
    potion: int | None = None


@dataclass(frozen=True, slots=True)
class Flip:
    card: int


@dataclass(frozen=True, slots=True)
class BrewTurnedUp:
    number: int
    potion: int | None = None


@dataclass(frozen=True, slots=True)
class Pass:
    pass


FastMove = Shout | Call
SlowMove = Flip | BrewTurnedUp | Pass
Move = FastMove | SlowMove

Result = Literal["brewed", "late", "wrong", "ok", "refused"]


@dataclass(frozen=True, slots=True)
class Verdict:
    result: Result
    reason: str | None = None


BREWED = Verdict("brewed")
LATE = Verdict("late")
OK = Verdict("ok")


def wrong(reason: str) -> Verdict:
    return Verdict("wrong", reason)


def refused(reason: str) -> Verdict:
    return Verdict("refused", reason)
