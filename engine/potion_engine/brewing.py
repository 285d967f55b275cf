"""Whether cards brew a potion, and which potion a claim means."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Literal, get_args

from potion_engine.cards import MIXES, Card, Potion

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
    if sum(card.value for card in cards) != potion.number:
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


def possible_brews(potions: Iterable[Potion], cards: Sequence[Card], colour: bool) -> Iterator[Brew]:
    """Each way to brew, though not with every copy of cards that are alike."""
    for potion in potions:
        usable = _worth_trying(potion, cards, colour)
        if not _could_add_up(potion, usable, colour):
            continue
        positions = defaultdict(list)
        for position, card in enumerate(usable):
            positions[card.value].append(position)
        # The last card is looked up by its value, so a big table costs pairs and not triples.
        for leading in combinations(range(len(usable)), potion.count - 1):
            lacking = potion.number - sum(usable[position].value for position in leading)
            for last in positions.get(lacking, ()):
                chosen = tuple(usable[position] for position in (*leading, last))
                if last > leading[-1] and fault_in(potion, chosen, colour) is None:
                    yield Brew(potion, chosen)


def _could_add_up(potion: Potion, cards: Sequence[Card], colour: bool) -> bool:
    """A quick test that lets a value be used twice. It keeps a stuck table of hundreds of cards cheap."""
    values = {card.value for card in cards}
    mix = [{card.value for card in cards if card.colour == tint} for tint in MIXES[potion.colour]]
    sums = 1  # bit n is set when n can be made
    for choices in [*mix, values][: potion.count] if colour else [values] * potion.count:
        sums = reduce(or_, (sums << value for value in choices), 0)
    return bool(sums >> potion.number & 1)


def _worth_trying(potion: Potion, cards: Sequence[Card], colour: bool) -> list[Card]:
    copies: dict[tuple[int, str], int] = defaultdict(int)
    usable = []
    for card in cards:
        if card.value >= potion.number or (colour and card.colour not in MIXES[potion.colour]):
            continue
        kind = (card.value, card.colour if colour else "")
        copies[kind] += 1
        if copies[kind] <= potion.count:
            usable.append(card)
    return usable
