"""A round at one moment.

There are two clocks. Names ending in `_at`, and stamps, are on the table's clock, which always runs.
Names ending in `_ms` are play time, which stops for a pause and while no child is connected.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Literal, NamedTuple

from potion_engine.brewing import Brew, possible_brews
from potion_engine.cards import Card, Potion
from potion_engine.events import Ending, Erred
from potion_engine.rules import Rules, Strength


@dataclass(frozen=True, slots=True)
class LaidCard:
    card: Card
    place: int
    since_ms: int


@dataclass(frozen=True, slots=True)
class OpenPotion:
    potion: Potion
    place: int
    since_ms: int


@dataclass(frozen=True)
class Spread:
    """What lies on the table, by id. Potions run left to right, and cards in the order dealt."""

    colour: bool
    potions: Mapping[int, OpenPotion]
    cards: Mapping[int, LaidCard]
    glow: tuple[int, ...] = ()

    @property
    def open_potions(self) -> list[Potion]:
        return [opened.potion for opened in self.potions.values()]

    @cached_property
    def brew(self) -> Brew | None:
        """One possible brew; the one that already glows, if any does."""
        cards = [laid.card for laid in self.cards.values()]
        return next(possible_brews(self.open_potions, cards, self.colour, holding=self.glow), None)

    @property
    def lowest_free_place(self) -> int:
        taken = {laid.place for laid in self.cards.values()}
        return next(place for place in range(len(taken) + 1) if place not in taken)


@dataclass(frozen=True, slots=True)
class Found:
    brew: Brew
    late: bool


class Standing(NamedTuple):
    """One player's part in the round. `since_ms` is when `present` last changed."""

    bot: Strength | None
    present: bool
    muted: bool
    since_ms: int
    tried_ms: int
    found: tuple[Found, ...] = ()
    tries: int = 0
    wrong_in_a_row: int = 0
    mistake: Erred | None = None
    last_late: Brew | None = None  # even one that `found` does not credit again
    partner: int | None = None
    corks: int = 0  # still owed
    corked: int = 0
    corking_ms: int = 0  # when the cork in hand began

    @property
    def can_shout(self) -> bool:
        return not self.muted and not self.corks

    @property
    def won(self) -> list[Potion]:
        return [found.brew.potion for found in self.found if not found.late]

    @property
    def score(self) -> int:
        return sum(potion.points for potion in self.won)


@dataclass(frozen=True, slots=True)
class Win:
    n: int
    player: int
    potion: OpenPotion
    cards: tuple[LaidCard, ...]
    won_ms: int = 0


@dataclass(frozen=True, slots=True)
class Race:
    """A brew or a call, and who else went for it, each with how much later they were."""

    n: int
    kind: Literal["brew", "call"]
    winner: int
    brew: Brew
    stamp: int
    rivals: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Floor:
    player: int
    potion: Potion
    since_ms: int
    lag_ms: int


@dataclass(frozen=True, slots=True)
class Turn:
    player: int
    touched_ms: int
    up: tuple[int, ...] = ()
    ended: bool = False


# A named tuple is copied several times faster than a dataclass, and each event copies this.
class Round(NamedTuple):
    rules: Rules
    spread: Spread
    potion_pile: tuple[Potion, ...]
    card_pile: tuple[Card, ...]
    potions_total: int
    players: Mapping[int, Standing] = MappingProxyType({})  # in turn order
    phase: Literal["playing", "paused", "over"] = "playing"
    ending: Ending | None = None
    wins: tuple[Win, ...] = ()
    races: tuple[Race, ...] = ()
    # Play time had reached `played_ms` when the table's clock read `changed_at`.
    played_ms: int = 0
    changed_at: int = 0
    paused_at: int = 0
    resumed_at: int = 0
    own: object = None  # the game's own part
    ended_at: int | None = None

    @property
    def present_children(self) -> list[int]:
        return [player for player, standing in self.players.items() if standing.present and not standing.bot]

    @property
    def running(self) -> bool:
        return self.phase == "playing" and bool(self.present_children)

    def play_time(self, at: int) -> int:
        return self.played_ms + (at - self.changed_at if self.running else 0)

    def ranks(self) -> dict[int, int]:
        """Equal totals share a place."""
        scores = {player: standing.score for player, standing in self.players.items()}
        ordered = sorted(scores.values(), reverse=True)
        return {player: ordered.index(score) + 1 for player, score in scores.items()}
