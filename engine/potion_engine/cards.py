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

# A potion's `op` says how its numbers are put together. Potions that were stored without one add.
ADD, TAKE = "add", "take"

CARD_VALUES = range(101)
POTION_NUMBERS = range(301)
CARD_COUNTS = range(1, 4)
POTION_POINTS = range(1001)
MAX_CARDS = 600
MAX_POTIONS = 200

# Why a potion's count, op and given number are no recipe.
Flaw = Literal["given_takes_one", "one_needs_given", "taking_takes_two", "given_too_big", "given_too_small"]


@dataclass(frozen=True, slots=True)
class DeckCard:
    value: int
    colour: CardColour | None = None


@dataclass(frozen=True, slots=True)
class DeckPotion:
    """`given` is a first number that the potion already holds, as the 4 of 4 + ▢ = 7."""

    number: int
    count: int
    colour: PotionColour | None = None
    points: int | None = None
    op: str = ADD
    given: int | None = None

    @property
    def worth(self) -> int:
        """Its number unless it says otherwise, though even a potion of 0 is worth winning."""
        return max(1, self.number) if self.points is None else self.points

    @property
    def flaw(self) -> Flaw | None:
        if self.given is None:
            if self.count == 1:
                return "one_needs_given"
            return "taking_takes_two" if self.op == TAKE and self.count != 2 else None
        if self.count != 1:
            return "given_takes_one"
        if self.op == TAKE:
            return "given_too_small" if self.given < self.number else None
        return "given_too_big" if self.given > self.number else None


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
    given: int | None = None
