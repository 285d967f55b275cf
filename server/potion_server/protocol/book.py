"""A child's recipe book and wardrobe, which only their own tablet is sent, and only when it asks."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from potion_engine.recipes import Equation


class Bottle(Struct):
    """It has no equation while any of its step's facts could fill it."""

    state: Literal["empty", "begun", "full"]
    equation: Equation | None


class Shelf(Struct):
    step: str
    sample: Equation
    finished: bool
    bottles: Sequence[Bottle]


class BookView(Struct, tag="book"):
    player: int
    shelves: Sequence[Shelf]


class WardrobeView(Struct, tag="wardrobe"):
    """`next_present` is how near it is, from 0 to 1, or None once the child has everything."""

    player: int
    name: str
    picture: str
    things: Sequence[str]
    wears: Sequence[str]
    presents: int
    next_present: float | None
