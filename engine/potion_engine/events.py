"""The facts of a round. They are stored by class and field name: add to them, but never rename."""

from dataclasses import dataclass
from typing import Literal

from potion_engine.brewing import Fault
from potion_engine.cards import Card, Potion
from potion_engine.rules import Rules, Strength

Ending = Literal["no_potions", "no_brews", "teacher", "time"]


@dataclass(frozen=True, slots=True)
class Started:
    rules: Rules
    potions: tuple[Potion, ...]
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Joined:
    player: int
    present: bool = True
    muted: bool = False
    bot: Strength | None = None
    partner: int | None = None


@dataclass(frozen=True, slots=True)
class PresenceChanged:
    player: int
    present: bool


@dataclass(frozen=True, slots=True)
class Dealt:
    """The top card of the pile is laid."""

    place: int


@dataclass(frozen=True, slots=True)
class Brewed:
    """`took_ms` runs from when the newest card or potion in the claim came into view."""

    player: int
    potion: Potion
    cards: tuple[Card, ...]
    stamp: int
    took_ms: int
    after_glow: bool = False


@dataclass(frozen=True, slots=True)
class CameLate:
    player: int
    potion: Potion
    cards: tuple[Card, ...]
    stamp: int
    took_ms: int
    after_glow: bool = False


@dataclass(frozen=True, slots=True)
class Erred:
    player: int
    number: int
    potion: Potion | None
    cards: tuple[Card, ...]
    reason: Fault | Literal["too_slow"]
    mutes: bool


@dataclass(frozen=True, slots=True)
class Missed:
    """A pass on cards that would have brewed."""

    player: int
    potion: Potion
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Called:
    """`lag_ms` is added to the floor, since the caller's tablet learns of it that much later."""

    player: int
    potion: Potion
    stamp: int
    lag_ms: int


@dataclass(frozen=True, slots=True)
class Outcalled:
    player: int
    stamp: int


@dataclass(frozen=True, slots=True)
class AllUnmuted:
    """Everyone was muted, and has waited."""


@dataclass(frozen=True, slots=True)
class Nudged:
    """The table has been stuck: mutes lift, and these cards glow."""

    glow: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class CorksOwed:
    player: int
    corks: int


@dataclass(frozen=True, slots=True)
class Corked:
    """One cork is done, or has been left for too long."""

    player: int
    forgiven: bool = False


@dataclass(frozen=True, slots=True)
class TurnBegan:
    player: int


@dataclass(frozen=True, slots=True)
class Flipped:
    player: int
    card: int


@dataclass(frozen=True, slots=True)
class TurnEnded:
    why: Literal["passed", "wrong", "skipped"]


@dataclass(frozen=True, slots=True)
class TurnedBack:
    pass


@dataclass(frozen=True, slots=True)
class Tuned:
    deal_every_ms: int | None
    glow: bool
    brisk: bool = False


@dataclass(frozen=True, slots=True)
class Paused:
    pass


@dataclass(frozen=True, slots=True)
class Resumed:
    pass


@dataclass(frozen=True, slots=True)
class Ended:
    why: Ending


# What can follow `Started`.
Change = (
    Joined | PresenceChanged | Dealt | Brewed | CameLate | Erred | Missed | Called | Outcalled | AllUnmuted
    | Nudged | TurnBegan | Flipped | TurnEnded | TurnedBack | Tuned | Paused | Resumed | Ended
    | CorksOwed | Corked
)  # fmt: skip
Event = Started | Change
