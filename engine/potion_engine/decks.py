"""The levels, decks built from their potions' recipes, and a deck made ready to deal."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random

from potion_engine.brewing import possible_brews
from potion_engine.cards import (
    ADD,
    CARD_COLOURS,
    MIXES,
    POTION_COLOURS,
    Card,
    Deck,
    DeckCard,
    DeckPotion,
    Potion,
    PotionColour,
)
from potion_engine.fact_levels import NUMBER_LEVELS, STEP_LEVELS, FactLevel, choose_facts, deck_of_facts
from potion_engine.games import GAMES
from potion_engine.recipes import recipe_name, splits


@dataclass(frozen=True, slots=True)
class Level:
    numbers: range
    values: range
    counts: tuple[int, ...]
    op: str = ADD


LEVELS = {
    "to-5": Level(numbers=range(2, 6), values=range(1, 5), counts=(2,)),
    "to-10": Level(numbers=range(5, 11), values=range(1, 10), counts=(2, 3)),
    "make-10": Level(numbers=range(10, 11), values=range(1, 10), counts=(2, 3)),
    "to-20": Level(numbers=range(11, 21), values=range(1, 11), counts=(2, 3)),
}
DEFAULT_POTIONS = {name: game.default_potions for name, game in GAMES.items()}
# The rest of a practice deck is ordinary, so that it stays a game and not a drill.
FOCUS_SHARE = 2 / 3


def all_levels() -> dict[str, Level | FactLevel]:
    return {**LEVELS, **STEP_LEVELS, **NUMBER_LEVELS}


def recipes_in(level: str) -> list[str]:
    """The names of those that its decks can hold."""
    plan = all_levels()[level]
    if isinstance(plan, Level):
        return [recipe_name(plan.op, has_given=False)]
    return sorted(
        recipe_name(op, given) for op in {fact.op for fact in plan.all_facts} for given in (False, True)
    )


def build_deck(
    level: str, potions: int, rng: Random, focus: Mapping[int, float] | None = None, pairs_only: bool = False
) -> Deck:
    """Chooses potions, splits each into cards that brew it, and pools the cards.

    `focus` weighs the numbers to lean on. Those that the level lacks are passed over.
    """
    plan = all_levels()[level]
    if isinstance(plan, FactLevel):
        return deck_of_level(plan, potions, rng, focus)
    if pairs_only:
        plan = replace(plan, counts=(2,))
    chosen, cards = [], []
    colours = cycle(rng.sample(POTION_COLOURS, len(POTION_COLOURS)))
    for number, colour in zip(
        _choose_numbers(plan.numbers, potions, rng, focus or {}), colours, strict=False
    ):
        count = rng.choice(plan.counts)
        chosen.append(DeckPotion(number, count, colour, op=plan.op))
        cards += _cards_for(plan, number, count, colour, rng)
    return Deck(tuple(chosen), tuple(cards))


def deck_of_level(
    level: FactLevel, potions: int, rng: Random, focus: Mapping[int, float] | None = None
) -> Deck:
    leaning_on = _numbers_to_lean_on(level.numbers, potions, rng, focus or {})
    return deck_of_facts(choose_facts(level, potions, rng, leaning_on), rng)


def practice_deck(deck: Deck, potions: int, rng: Random, focus: Mapping[int, float], colour: bool) -> Deck:
    """Like `build_deck`, but from this deck's own potions, each with cards of the deck that brew it."""
    all_potions, all_cards = make_piles(deck, None)
    chosen, cards = [], []
    for number in _choose_numbers(sorted({each.number for each in all_potions}), potions, rng, focus):
        potion = rng.choice([each for each in all_potions if each.number == number])
        if brew := next(possible_brews([potion], rng.sample(all_cards, len(all_cards)), colour), None):
            chosen.append(
                DeckPotion(number, potion.count, potion.colour, potion.points, potion.op, potion.given)
            )
            cards += [DeckCard(card.value, card.colour) for card in brew.cards]
    return Deck(tuple(chosen), tuple(cards)) if chosen else deck


def make_piles(deck: Deck, rng: Random | None) -> tuple[tuple[Potion, ...], tuple[Card, ...]]:
    """The two piles, shuffled if there is an `rng`.

    Ids are given after the shuffle, so that an id says nothing about a face-down card.
    """
    potions, cards = list(deck.potions), list(deck.cards)
    if rng:
        rng.shuffle(potions)
        rng.shuffle(cards)
    return (
        tuple(
            Potion(id, p.number, p.count, p.colour or spare, p.worth, p.op, p.given)
            for id, (p, spare) in enumerate(zip(potions, cycle(POTION_COLOURS), strict=False), start=1)
        ),
        tuple(
            Card(id, card.value, card.colour or spare)
            for id, (card, spare) in enumerate(zip(cards, cycle(CARD_COLOURS), strict=False), start=1)
        ),
    )


def _numbers_to_lean_on(
    among: Collection[int], potions: int, rng: Random, focus: Mapping[int, float]
) -> list[int]:
    weights = {number: weight for number, weight in focus.items() if number in among and weight > 0}
    return (
        rng.choices(list(weights), list(weights.values()), k=round(potions * FOCUS_SHARE)) if weights else []
    )


def _choose_numbers(among: Sequence[int], potions: int, rng: Random, focus: Mapping[int, float]) -> list[int]:
    leaning = _numbers_to_lean_on(among, potions, rng, focus)
    # Taking turns through the numbers practises each about as often as the others.
    in_turn = cycle(rng.sample(among, len(among)))
    numbers = leaning + list(islice(in_turn, potions - len(leaning)))
    rng.shuffle(numbers)
    return numbers


def _cards_for(plan: Level, number: int, count: int, colour: PotionColour, rng: Random) -> list[DeckCard]:
    values = rng.choice(splits(plan.op, plan.values, number, count))
    colours = [*MIXES[colour], *rng.choices(MIXES[colour], k=count - 2)]
    return [DeckCard(value, tint) for value, tint in zip(values, colours, strict=True)]
