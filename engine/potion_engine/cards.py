"""Cards and potions: as a deck lists them, and as they lie on a table."""

from dataclasses import dataclass
from typing import Literal

CardColour = Literal["red", "yellow", "blue"]
PotionColour = Literal["green", "orange", "purple"]
Mix = tuple[CardColour, CardColour]

CARD_COLOURS: tuple[CardColour, ...] = ("red", "yellow", "blue")
MIXES: dict[PotionColour, Mix] = {
    "green": ("blue", "yellow"),
    "orange": ("red", "yellow"),
    "purple": ("red", "blue"),
}
POTION_COLOURS = tuple(MIXES)

# A potion's `op` names its recipe. This is the printed one, which potions stored without an `op` have.
ADD = "add"

CARD_VALUES = range(1, 101)
POTION_NUMBERS = range(1, 301)
CARD_COUNTS = range(2, 4)
POTION_POINTS = range(1001)
MAX_CARDS = 600
MAX_POTIONS = 200


@dataclass(frozen=True, slots=True)
class DeckCard:
    value: int
    colour: CardColour | None = None


@dataclass(frozen=True, slots=True)
class DeckPotion:
    number: int
    count: int
    colour: PotionColour | None = None
    points: int | None = None
    op: str = ADD


@dataclass(frozen=True, slots=True)
class Deck:
    potions: tuple[DeckPotion, ...]
    cards: tuple[DeckCard, ...]

    @property
    def has_colours(self) -> bool:
        """Whether the colour variant can be played with this deck."""
        return all(potion.colour for potion in self.potions) and all(card.colour for card in self.cards)


@dataclass(frozen=True, slots=True)
class Card:
    id: int
    value: int
    colour: CardColour


@dataclass(frozen=True, slots=True)
class Potion:
    id: int
    number: int
    count: int
    colour: PotionColour
    points: int
    op: str = ADD
