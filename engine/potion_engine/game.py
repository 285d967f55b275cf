"""What a game is. A variant is a subclass that overrides a few methods, and a line in `games.GAMES`."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from potion_engine import events as ev
from potion_engine.moves import Move, Verdict, refused
from potion_engine.rules import Rules
from potion_engine.state import Floor, Round, Spread, Turn

Decision = tuple[Verdict, list[ev.Change]]
Timer = tuple[int, ev.Change]  # what will happen if nobody acts, and at which play time


class NotNow(Exception):
    """The command cannot be carried out on the table as it stands."""

    def __init__(
        self, reason: Literal["not_playing", "paused", "no_dealer", "no_cards", "floor_held"]
    ) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Claim:
    """A move, with the table that its player saw and the moment that they tapped."""

    player: int
    move: Move
    seen: Spread
    stamp: int


class Cues(NamedTuple):
    """What everyone at the table can tell of the game's own part of the state."""

    face_up: Container[int]
    floor: Floor | None = None
    turn: Turn | None = None
    unmutes_ms: int | None = None


class Game(ABC):
    """It keeps nothing itself. What it needs of a round is in `Round.own`, which no other code reads."""

    name: str
    moves: tuple[type[Move], ...]
    default_potions: int
    # Whether all go for the same potions at once. Then an answer's time includes the search for its cards.
    is_race: bool

    @abstractmethod
    def begin(self, rules: Rules) -> object:
        """Its own part of a new round's state."""

    @abstractmethod
    def apply(self, state: Round, event: ev.Change) -> Round:
        """What the event does to its own part. `state` already has what it does in every game."""

    @abstractmethod
    def decide(self, state: Round, claim: Claim, at: int) -> Decision:
        """On a claim that `refusal` lets through."""

    @abstractmethod
    def timers(self, state: Round) -> Iterator[Timer]: ...

    @abstractmethod
    def cues(self, state: Round) -> Cues: ...

    def judge(self, state: Round, claim: Claim, at: int) -> Decision:
        verdict = self.refusal(state, claim)
        return (verdict, []) if verdict else self.decide(state, claim, at)

    def refusal(self, state: Round, claim: Claim) -> Verdict | None:
        """Why the claim cannot be judged at all. It is asked on arrival, and again before deciding."""
        if not self.takes(state, claim.move):
            return refused("wrong_game")
        if state.phase != "playing":
            return refused("paused" if state.phase == "paused" else "not_playing")
        return None

    def takes(self, state: Round, move: Move) -> bool:
        return state.rules.game == self.name and isinstance(move, self.moves)

    def can_be_raced(self, state: Round, claim: Claim) -> bool:
        """Whether the claim must wait for any that were tapped earlier and are still on their way."""
        return self.is_race

    def deal(self, state: Round) -> ev.Dealt:
        """A card by the dealer's hand."""
        raise NotNow("no_dealer")

    def is_held(self, state: Round) -> bool:
        """Whether the dealer's timer is waiting for someone to brew."""
        return False

    def turn_order(self, players: Sequence[int], rounds_before: int) -> Sequence[int]:
        """`rounds_before` counts the table's rounds of this game."""
        return players

    def longest_wait_ms(self, state: Round) -> int:
        """How long the game itself can keep a player from moving."""
        return 0
