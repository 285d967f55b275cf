"""What a practice round should lean on: facts where they are known, and else numbers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from potion_engine.fact_levels import Facts
from potion_engine.facts import Fact, fact_of
from potion_engine.strands import PART_OF
from potion_server.learning.played import Posed
from potion_server.learning.tally import Results, Tally

MOST_NUMBERS, MOST_FACTS = 3, 4
# Counted as right for every number, so that one slip in one attempt does not outweigh ten in thirty.
BENEFIT_OF_DOUBT = 5

Weights = dict[int, float]

_PLACE_ON_PATH = {fact: place for place, fact in enumerate(PART_OF)}
_MAKING: dict[tuple[str, int], list[Fact]] = defaultdict(list)
for _fact in PART_OF:
    _MAKING[_fact.op, _fact.result].append(_fact)


class Lean(NamedTuple):
    """With `facts`, the rest of the deck is of those `beside` them, or else of what suits the table."""

    numbers: Mapping[int, float] = MappingProxyType({})
    facts: Facts = ()
    beside: Facts = ()


def results_of(tally: Tally, children: Collection[int] | None) -> list[Results]:
    """Of these children, alone or in a pair. With None, of all."""
    return [results for who, results in tally.items() if children is None or set(who) & set(children)]


def missed_numbers(theirs: Iterable[Results]) -> Weights:
    """For each number that was missed in rounds: roughly how often."""
    misses, attempts = Counter[int](), Counter[int]()
    for results in theirs:
        for number, score in results.on_number.items():
            misses[number] += score.misses
            attempts[number] += score.attempts
    return {number: misses[number] / (attempts[number] + BENEFIT_OF_DOUBT) for number in sorted(+misses)}


def missed_facts(theirs: Sequence[Results], level: Facts) -> Facts:
    """The few most missed, in tasks and in rounds. Of equals, the earliest on the path."""
    misses: dict[Fact, float] = {}
    tries = Counter[Fact]()
    for results in theirs:
        for fact, score in results.by_fact.items():
            tries[fact] += score.attempts
            if score.misses:
                misses[fact] = misses.get(fact, 0) + score.misses
    potions = Counter[Posed]()
    for results in theirs:
        potions.update(results.missed_potions)
    for posed, times in potions.items():
        asked = _facts_asked(posed)
        for fact in (facts := ([fact for fact in asked if fact in level] or asked)[:MOST_FACTS]):
            misses[fact] = misses.get(fact, 0) + times / len(facts)
    weights = {fact: often / (max(tries[fact], often) + BENEFIT_OF_DOUBT) for fact, often in misses.items()}
    worst = sorted(weights, key=lambda fact: (-weights[fact], _PLACE_ON_PATH[fact]))[:MOST_FACTS]
    return tuple(fact for fact in worst if weights[fact] >= weights[worst[0]] / 2)


def focus_within(missed: Weights, numbers: Collection[int]) -> Weights:
    """The few most missed. A deck that leant on every number would lean on none."""
    worst = [number for number in worst_first(missed) if number in numbers][:MOST_NUMBERS]
    return {number: missed[number] for number in worst if missed[number] >= missed[worst[0]] / 2}


def worst_first(missed: Weights) -> list[int]:
    return sorted(missed, key=lambda number: -missed[number])


@lru_cache(maxsize=4096)
def _facts_asked(posed: Posed) -> list[Fact]:
    """One, if the potion has a given number. Else all that make it, in the path's order."""
    if posed.given is not None:
        fact = fact_of(posed.op, (abs(posed.number - posed.given),), posed.given)
        return [fact] if fact in PART_OF else []
    return _MAKING.get((posed.op, posed.number), []) if posed.cards == 2 else []
