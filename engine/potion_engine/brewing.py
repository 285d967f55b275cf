"""Whether cards brew a potion, and which potion a claim means."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from potion_engine.cards import MIXES, Card, CardColour, Potion
from potion_engine.recipes import Hand, off_by, recipe_of

# In the order that they are checked: a later one means that the claim got further.
Fault = Literal["no_such_potion", "count", "sum", "colour"]
_FAULTS: tuple[Fault, ...] = get_args(Fault)


@dataclass(frozen=True, slots=True)
class Brew:
    potion: Potion
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Miss:
    fault: Fault
    potion: Potion | None


def fault_in(potion: Potion, cards: Sequence[Card], colour: bool) -> Fault | None:
    if len(cards) != potion.count:
        return "count"
    if off_by(potion, cards):
        return "sum"
    if colour and _colours_in(potion, cards) != set(MIXES[potion.colour]):
        return "colour"
    return None


def of_same_recipe(potions: Iterable[Potion], meant: Potion | None) -> list[Potion]:
    """A 1 that is offered to 9 − ▢ = 5 is a mistake, even while 4 + ▢ = 5 lies beside it."""
    return [each for each in potions if meant is None or (each.op, each.given) == (meant.op, meant.given)]


def try_claim(
    potions: Iterable[Potion], number: int, cards: Sequence[Card], tapped: int | None, colour: bool
) -> Brew | Miss:
    """Judges a claim on `number` against `potions`, which run left to right."""
    named = [potion for potion in potions if potion.number == number]
    meant = next((potion for potion in named if potion.id == tapped), None)
    tried = [(potion, fault_in(potion, cards, colour)) for potion in of_same_recipe(named, meant)]
    # `max` keeps the first of equals, which is the leftmost.
    if brewed := [potion for potion, fault in tried if fault is None]:
        return Brew(max(brewed, key=lambda potion: (potion.id == tapped, potion.points)), tuple(cards))
    if missed := [(potion, fault) for potion, fault in tried if fault is not None]:
        potion, fault = max(missed, key=lambda miss: (miss[0].id == tapped, _FAULTS.index(miss[1])))
        return Miss(fault, potion)
    return Miss("no_such_potion", None)


def brewed_by(potions: Iterable[Potion], cards: Sequence[Card], colour: bool) -> list[Potion]:
    """The potions that exactly these cards would brew."""
    return [potion for potion in potions if fault_in(potion, cards, colour) is None]


def possible_brews(
    potions: Iterable[Potion], cards: Sequence[Card], colour: bool, holding: Collection[int] = ()
) -> Iterator[Brew]:
    """Each way to brew, though not with every copy of cards that are alike.

    With `holding`, only those of them that use the cards with these ids. What it costs to find the next way,
    or that there is none, is bounded by the different values: copies are only counted.
    """
    for potion in potions:
        recipe, mix = recipe_of(potion), MIXES[potion.colour] if colour else None
        fitting = [card for card in cards if card.colour in mix] if mix else cards
        if not recipe.might_make(potion, fitting):
            continue
        usable = _worth_trying(potion, fitting, colour)
        hands = _hands_holding(potion, usable, holding) if holding else recipe.search(potion, usable, mix)
        for hand in hands:
            if fault_in(potion, hand, colour) is None:
                yield Brew(potion, hand)


def _colours_in(potion: Potion, cards: Sequence[Card]) -> set[CardColour]:
    """A given number counts as a card of the mix's first colour."""
    given = () if potion.given is None else MIXES[potion.colour][:1]
    return {*given, *(card.colour for card in cards)}


def _hands_holding(potion: Potion, cards: Sequence[Card], holding: Collection[int]) -> Iterator[Hand]:
    held = tuple(card for card in cards if card.id in holding)
    if len(held) == len(holding) <= potion.count:
        order = {card.id: index for index, card in enumerate(cards)}
        for rest in recipe_of(potion).complete(potion, held, [c for c in cards if c.id not in holding]):
            yield tuple(sorted(held + rest, key=lambda card: order[card.id]))


def _worth_trying(potion: Potion, cards: Sequence[Card], colour: bool) -> list[Card]:
    copies: dict[tuple[int, str], int] = defaultdict(int)
    usable = []
    for card in cards:
        kind = (card.value, card.colour if colour else "")
        copies[kind] += 1
        if copies[kind] <= potion.count:
            usable.append(card)
    return usable
