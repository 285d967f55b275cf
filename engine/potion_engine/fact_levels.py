"""The levels that are made of facts: each step of the path, and all the ways to make each number."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from potion_engine.cards import (
    ADD,
    CARD_COLOURS,
    MIXES,
    POTION_COLOURS,
    Deck,
    DeckCard,
    DeckPotion,
    PotionColour,
)
from potion_engine.facts import Fact
from potion_engine.path import PATH

Facts = tuple[Fact, ...]

OWN_SHARE = 2 / 3
NUMBERS_TO_MAKE = range(2, 21)
MOST_POINTS = 20
SMALL_VALUES = range(11)
POTIONS_PER_SPARE_CARD, SPARE_VALUES = 3, 3


@dataclass(frozen=True, slots=True)
class FactLevel:
    """`earlier` holds the facts of each step that it goes back over."""

    facts: Facts
    earlier: tuple[Facts, ...] = ()

    @property
    def all_facts(self) -> list[Fact]:
        return [fact for facts in (self.facts, *self.earlier) for fact in facts]

    @property
    def numbers(self) -> set[int]:
        return {fact.result for fact in self.all_facts}


STEP_LEVELS = {
    step.id: FactLevel(step.facts, tuple(before.facts for before in PATH[:index]))
    for index, step in enumerate(PATH)
}
NUMBER_LEVELS = {
    f"number-{number}": FactLevel(tuple(Fact(ADD, part, number - part) for part in range(number // 2 + 1)))
    for number in NUMBERS_TO_MAKE
}


def choose_facts(level: FactLevel, potions: int, rng: Random, leaning_on: Sequence[int]) -> list[Fact]:
    """A fact for each number in `leaning_on`, and then the level's usual mix."""
    chosen = [rng.choice(_making(level, number)) for number in leaning_on]
    rest = potions - len(chosen)
    own = round(rest * OWN_SHARE) if level.earlier else rest
    chosen += islice(cycle(rng.sample(level.facts, len(level.facts))), own)
    # By step and then by fact, or the largest steps would crowd out the others.
    return chosen + [rng.choice(rng.choice(level.earlier)) for _ in range(rest - own)]


def deck_of_facts(facts: Sequence[Fact], rng: Random) -> Deck:
    """A potion for each fact, the cards that brew it, and some to spare."""
    potions, cards = [], []
    colours = cycle(rng.sample(POTION_COLOURS, len(POTION_COLOURS)))
    for fact, colour, with_given in zip(facts, colours, _every_other(facts, rng), strict=False):
        potion, its_cards = _posed(fact, colour, with_given, rng)
        potions.append(potion)
        cards += its_cards
    if all(term in SMALL_VALUES for fact in facts for term in fact.terms):
        cards += _seldom_fitting(potions, cards)
    else:
        # Among large numbers, a potion would be stranded whenever its only card went into another.
        cards += rng.sample(cards, len(potions) // POTIONS_PER_SPARE_CARD)
    return Deck(tuple(potions), tuple(cards))


def _seldom_fitting(potions: Sequence[DeckPotion], cards: Sequence[DeckCard]) -> Iterator[DeckCard]:
    """Among small numbers, so many cards fit that guessing would pay."""
    copies = Counter(card.value for card in cards)
    uses: Counter[int] = Counter()  # by value: how often one more card of it would fit
    for potion in potions:
        if potion.given is not None:
            uses[abs(potion.number - potion.given)] += len(cards)
            continue
        for other, times in copies.items():
            partners = (
                {potion.number - other}
                if potion.op == ADD
                else {other - potion.number, other + potion.number}
            )
            uses.update(dict.fromkeys(partners, times))
    values = sorted(SMALL_VALUES, key=lambda value: uses[value])[:SPARE_VALUES]
    # Each value comes in each colour.
    spare = (
        DeckCard(value, CARD_COLOURS[(n + n // len(values)) % 3]) for n, value in enumerate(cycle(values))
    )
    return islice(spare, len(potions) // POTIONS_PER_SPARE_CARD)


def _making(level: FactLevel, number: int) -> list[Fact]:
    own = [fact for fact in level.facts if fact.result == number]
    return own or [fact for fact in level.all_facts if fact.result == number]


def _every_other(facts: Sequence[Fact], rng: Random) -> Iterator[bool]:
    """Half of the potions, and a fact that comes twice is asked both ways."""
    last: dict[Fact, bool] = {}
    fresh = cycle(rng.sample([True, False], 2))
    for fact in facts:
        last[fact] = not last[fact] if fact in last else next(fresh)
        yield last[fact]


def _posed(
    fact: Fact, colour: PotionColour, with_given: bool, rng: Random
) -> tuple[DeckPotion, list[DeckCard]]:
    values = rng.sample(fact.terms, 2) if fact.op == ADD or not with_given else fact.terms
    cards = [DeckCard(value, tint) for value, tint in zip(values, MIXES[colour], strict=True)]
    # At its own number, one potion of tens would outweigh all the small ones beside it.
    points = MOST_POINTS if fact.result > MOST_POINTS else None
    if with_given:
        return DeckPotion(fact.result, 1, colour, points, fact.op, values[0]), cards[1:]
    return DeckPotion(fact.result, 2, colour, points, fact.op), cards
