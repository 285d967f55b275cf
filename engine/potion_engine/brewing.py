"""Whether cards brew a potion, and which potion a claim means."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from potion_engine.cards import MIXES, Card, Mix, Potion
from potion_engine.recipes import RECIPES, off_by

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
    if colour and {card.colour for card in cards} != set(MIXES[potion.colour]):
        return "colour"
    return None


def try_claim(
    potions: Iterable[Potion], number: int, cards: Sequence[Card], tapped: int | None, colour: bool
) -> Brew | Miss:
    """Judges a claim on `number` against `potions`, which run left to right."""
    tried = [(potion, fault_in(potion, cards, colour)) for potion in potions if potion.number == number]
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


def possible_brews(potions: Iterable[Potion], cards: Sequence[Card], colour: bool) -> Iterator[Brew]:
    """Each way to brew, though not with every copy of cards that are alike."""
    for potion in potions:
        mix = MIXES[potion.colour] if colour else None
        for hand in RECIPES[potion.op].search(potion, _worth_trying(potion, cards, mix), mix):
            if fault_in(potion, hand, colour) is None:
                yield Brew(potion, hand)


def _worth_trying(potion: Potion, cards: Sequence[Card], mix: Mix | None) -> list[Card]:
    copies: dict[tuple[int, str], int] = defaultdict(int)
    usable = []
    for card in cards:
        if mix and card.colour not in mix:
            continue
        kind = (card.value, card.colour if mix else "")
        copies[kind] += 1
        if copies[kind] <= potion.count:
            usable.append(card)
    return usable
