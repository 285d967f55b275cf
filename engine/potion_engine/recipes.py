"""All that is arithmetic: what cards make, and which cards make a number."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate, combinations, product
from operator import lshift, or_
from typing import Protocol

from potion_engine.cards import ADD, TAKE, Card, Mix, Potion

Hand = tuple[Card, ...]
Values = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Equation:
    terms: Values
    sign: str
    result: int

    @property
    def expression(self) -> str:
        return f" {self.sign} ".join(map(str, self.terms))


class Posed(Protocol):
    """A potion of a deck, of a table or of a message."""

    @property
    def op(self) -> str: ...

    @property
    def given(self) -> int | None: ...


class Recipe(ABC):
    """How cards make a potion's number. A new one needs only `sign`, `make` and a line in `RECIPES`."""

    sign: str

    @abstractmethod
    def make(self, values: Values) -> int:
        """The order in which cards were tapped must not matter."""

    def as_written(self, values: Values) -> Values:
        return values

    def work_out(self, terms: Values) -> int:
        """What the terms come to in this order."""
        return self.make(terms)

    def could_grow(self, values: Values, number: int) -> bool:
        """Whether more cards might yet make the number."""
        return True

    def might_make(self, potion: Potion, cards: Sequence[Card]) -> bool:
        """A quick look before a search. False only if no hand of these cards makes the potion's number."""
        return True

    def complete(self, potion: Potion, held: Hand, cards: Sequence[Card]) -> Iterator[Hand]:
        """The ways to fill up a hand from `cards`, so that it makes the potion's number."""
        rests = combinations(cards, potion.count - len(held))
        return (rest for rest in rests if self.make(values_of(held + rest)) == potion.number)

    def search(self, potion: Potion, cards: Sequence[Card], mix: Mix | None) -> Iterator[Hand]:
        """The hands that make the potion's number. Those that lack a colour of `mix` may be left out."""
        return self.complete(potion, (), cards)


class Adding(Recipe):
    sign = "+"

    def make(self, values: Values) -> int:
        return sum(values)

    def could_grow(self, values: Values, number: int) -> bool:
        return sum(values) <= number

    def might_make(self, potion: Potion, cards: Sequence[Card]) -> bool:
        copies = tuple(Counter([card.value for card in cards]).items())
        return bool(_sums(copies, potion.count) >> potion.number & 1)

    def complete(self, potion: Potion, held: Hand, cards: Sequence[Card]) -> Iterator[Hand]:
        rest = replace(potion, number=potion.number - sum(values_of(held)), count=potion.count - len(held))
        if rest.count and rest.number >= 0:
            yield from self.search(rest, cards, None)
        elif rest.number == 0:
            yield ()

    def search(self, potion: Potion, cards: Sequence[Card], mix: Mix | None) -> Iterator[Hand]:
        """It never tries a card that leads nowhere, so a stuck table of hundreds of cards stays cheap."""
        usable = [card for card in cards if card.value <= potion.number]
        # A card of the second colour outweighs any sum, so a total also tells how many of those it holds.
        heavy = potion.count * potion.number + 1
        weights = [card.value + (heavy if mix and card.colour == mix[1] else 0) for card in usable]
        heavy_cards = range(1, potion.count) if mix else [0]
        wanted = sum(1 << potion.number + heavy * each for each in heavy_cards)
        # Bit t of totals[k][n] is set when k of the last n cards can weigh t.
        totals = [[1] * (len(usable) + 1)]
        for _ in range(potion.count - 1):
            totals.append([*accumulate(map(lshift, totals[-1], reversed(weights)), or_, initial=0)])
        return _hands_weighing(wanted, usable, weights, totals)


class Taking(Recipe):
    sign = "−"

    def make(self, values: Values) -> int:
        return self.work_out(self.as_written(values))

    def as_written(self, values: Values) -> Values:
        return tuple(sorted(values, reverse=True))

    def work_out(self, terms: Values) -> int:
        return terms[0] - sum(terms[1:])

    def search(self, potion: Potion, cards: Sequence[Card], mix: Mix | None) -> Iterator[Hand]:
        """Each card looks up its partners, so a stuck table of hundreds of cards stays cheap."""
        earlier: dict[int, list[Card]] = defaultdict(list)
        for card in cards:
            for value in sorted({card.value - potion.number, card.value + potion.number}):
                yield from ((partner, card) for partner in earlier[value])
            earlier[card.value].append(card)


class _FromGiven(Recipe):
    """Another recipe, whose first term is on the potion. Taking too much from it makes less than 0."""

    def __init__(self, recipe: Recipe, given: int) -> None:
        self.sign, self._recipe, self._given = recipe.sign, recipe, given

    def make(self, values: Values) -> int:
        return self._recipe.work_out(self.as_written(values))

    def as_written(self, values: Values) -> Values:
        return self._given, *values


RECIPES: dict[str, Recipe] = {ADD: Adding(), TAKE: Taking()}


def recipe_of(potion: Potion) -> Recipe:
    recipe = RECIPES[potion.op]
    return recipe if potion.given is None else _FromGiven(recipe, potion.given)


def recipe_name(op: str, has_given: bool) -> str:
    """Such as "take" and "take_given": what a child has to be shown once."""
    return f"{op}_given" if has_given else op


def recipe_names(potions: Iterable[Posed]) -> list[str]:
    return sorted({recipe_name(potion.op, potion.given is not None) for potion in potions})


def values_of(cards: Sequence[Card]) -> Values:
    return tuple([card.value for card in cards])


def off_by(potion: Potion, cards: Sequence[Card]) -> int | None:
    """How far over the potion's number the cards come. None unless there are as many as it takes."""
    return recipe_of(potion).make(values_of(cards)) - potion.number if len(cards) == potion.count else None


def could_grow_into(potion: Potion, cards: Sequence[Card]) -> bool:
    return len(cards) < potion.count and recipe_of(potion).could_grow(values_of(cards), potion.number)


def equation_of(potion: Potion, cards: Sequence[Card]) -> Equation:
    """What the cards truly make by the potion's recipe, whether or not that is its number."""
    return _equation(recipe_of(potion), values_of(cards))


def bond_of(op: str, values: Values, given: int | None = None) -> Equation:
    """One equation for a right answer, in whichever order it was tapped and whichever number was given."""
    return _equation(RECIPES[op], tuple(sorted(values if given is None else (given, *values))))


@cache
def splits(op: str, values: range, number: int, count: int) -> tuple[Values, ...]:
    """Every way to make the number from so many of these values."""
    return tuple(split for split in product(values, repeat=count) if RECIPES[op].make(split) == number)


def _equation(recipe: Recipe, values: Values) -> Equation:
    return Equation(recipe.as_written(values), recipe.sign, recipe.make(values))


# The open potions ask in turn about the same cards.
@lru_cache(maxsize=8)
def _sums(copies: tuple[tuple[int, int], ...], count: int) -> int:
    """Bit t is set when `count` cards can add up to t, given how many copies there are of each value."""
    values = [value for value, times in copies for value in [value] * min(times, count)]
    sums = [1] * (len(values) + 1)
    for _ in range(count):
        sums = [*accumulate(map(lshift, sums, values), or_, initial=0)]
    return sums[-1]


def _hands_weighing(
    wanted: int, cards: list[Card], weights: list[int], totals: list[list[int]]
) -> Iterator[Hand]:
    """Hands of `len(totals)` cards, in the cards' order, whose weight is a bit of `wanted`."""
    if not totals:
        yield ()
        return
    for taken, weight in enumerate(weights, start=1):
        if (lacking := wanted >> weight) & totals[-1][len(cards) - taken]:
            for others in _hands_weighing(lacking, cards[taken:], weights[taken:], totals[:-1]):
                yield (cards[taken - 1], *others)
