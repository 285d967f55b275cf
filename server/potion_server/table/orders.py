"""What a table can be asked to do."""

from collections.abc import Mapping
from dataclasses import dataclass

from potion_engine.fact_levels import FactLevel
from potion_engine.flow import Command
from potion_engine.moves import Move


@dataclass(frozen=True, slots=True)
class Tap:
    """A child's move. `seen` is the version on their screen, for the moves that say it."""

    player: int
    id: str
    move: Move
    stamp: int
    seen: int | None = None


@dataclass(frozen=True, slots=True)
class Start:
    """`focus` weighs the numbers for a practice round to lean on."""

    lesson: int
    unix_ms: int
    rounds_before: int = 0  # of this game, at this table
    focus: Mapping[int, float] | None = None
    suited: FactLevel | None = None  # what `auto` stands for at this table, or facts to practise


@dataclass(frozen=True, slots=True)
class Obey:
    command: Command


@dataclass(frozen=True, slots=True)
class Uncork:
    """The child has done this cork, unless it has been forgiven meanwhile."""

    player: int
    cork: int


@dataclass(frozen=True, slots=True)
class BackToLobby:
    pass


@dataclass(frozen=True, slots=True)
class CatchUp:
    """Asks nothing more than any step does. Like every order, it is done once all before it is announced."""


Order = Start | Obey | Uncork | BackToLobby | CatchUp
