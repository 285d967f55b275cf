"""A task: one child's own potion, with cards of which exactly one choice brews it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, cycle
from random import Random

from potion_engine.brewing import fault_in
from potion_engine.cards import ADD, CARD_COLOURS, MIXES, POTION_COLOURS, Card, DeckPotion, Potion
from potion_engine.facts import Fact
from potion_engine.recipes import RECIPES

FEWEST_CARDS = 4
# Six cards make fifteen pairs, which would test a child's searching more than the fact.
MOST_CARDS = {1: 6, 2: 5}
CALM_CARDS = 3


@dataclass(frozen=True, slots=True)
class Task:
    fact: Fact
    potion: Potion
    cards: tuple[Card, ...]


def make_task(fact: Fact, rng: Random, colour: bool = False, plain: bool = False, calm: bool = False) -> Task:
    """The right cards are always a right mix. With `colour` the others could be too, so it is no clue.

    With `plain` the potion has no given number, and with `calm` there are fewer cards.
    """
    has_given = not plain and _can_have_given(fact) and rng.random() < 1 / 2
    terms = rng.sample(fact.terms, 2) if fact.op == ADD or not has_given else list(fact.terms)
    given, right = (terms[0], terms[1:]) if has_given else (None, terms)
    wanted = (CALM_CARDS if calm else rng.randint(FEWEST_CARDS, MOST_CARDS[len(right)])) - len(right)
    if given is None:
        wrong = _beside_a_pair(fact, wanted, rng)
    else:
        wrong = _beside_one_card(fact, given, right[0], wanted, rng)

    tint = rng.choice(POTION_COLOURS)
    mix = MIXES[tint][-len(right) :]
    wrong_tints = mix if colour else rng.sample(CARD_COLOURS, len(CARD_COLOURS))
    faces = [*zip(right, mix, strict=True), *zip(wrong, cycle(wrong_tints), strict=False)]
    rng.shuffle(faces)
    points = DeckPotion(fact.result, len(right)).worth
    return Task(
        fact,
        Potion(1, fact.result, len(right), tint, points, fact.op, given),
        tuple(Card(id, *face) for id, face in enumerate(faces, start=1)),
    )


def answer_of(task: Task) -> tuple[int, ...]:
    """The ids of the cards that brew it."""
    hands = combinations(task.cards, task.potion.count)
    right = next(hand for hand in hands if fault_in(task.potion, hand, colour=False) is None)
    return tuple(card.id for card in right)


def _can_have_given(fact: Fact) -> bool:
    """2 − ▢ has too few cards that would leave 0 or more."""
    return fact.op == ADD or fact.first >= FEWEST_CARDS - 1


def _values_for(fact: Fact) -> range:
    """Numbers of the fact's own size."""
    largest = max(fact.first, fact.result)
    if largest > 20:
        return range(0, 101, 10)
    return range(11) if largest < 10 else range(21)


def _beside_one_card(fact: Fact, given: int, right: int, wanted: int, rng: Random) -> list[int]:
    """Miscounts, and one misreading: a number that the potion shows, or the two of them added."""
    values = [value for value in _values_for(fact) if value != right and (fact.op == ADD or value <= given)]
    misread = rng.choice((given, fact.result, given + fact.result))
    values.sort(key=lambda value: (value != misread, abs(value - right)))
    below, above = [v for v in values if v < right], [v for v in values if v > right]
    wanted = min(wanted, len(values))
    # Drawn first, so that the right card is as often the least or the greatest as in the middle.
    lower = min(max(rng.randint(0, wanted), wanted - len(above)), len(below))
    return below[:lower] + above[: wanted - lower]


def _beside_a_pair(fact: Fact, wanted: int, rng: Random) -> list[int]:
    """Near misses that make the number with no other card."""
    make, wrong = RECIPES[fact.op].make, list[int]()
    for value in _near(fact, rng):
        if all(make((value, other)) != fact.result for other in (*fact.terms, *wrong)):
            wrong.append(value)
        if len(wrong) == wanted:
            break
    return wrong


def _near(fact: Fact, rng: Random) -> Iterator[int]:
    """Other values, the likelier slips first. Beside a double they come twice, or twins would be a clue."""
    values = _values_for(fact)
    slips = (*fact.terms, fact.result)

    def remoteness(value: int) -> float:
        return min(abs(value - slip) for slip in slips) / values.step + rng.uniform(0, 3)

    for value in sorted((value for value in values if value not in fact.terms), key=remoteness):
        yield from [value] * (2 if fact.first == fact.second else 1)
