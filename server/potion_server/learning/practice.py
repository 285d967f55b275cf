"""Which numbers a practice round should lean on."""

from collections.abc import Collection

from potion_server.learning.tally import Tally, by_number

MOST_NUMBERS = 3
# Counted as right for every number, so that one slip in one attempt does not outweigh ten in thirty.
BENEFIT_OF_DOUBT = 5

Weights = dict[int, float]


def missed_numbers(tally: Tally, children: Collection[int] | None = None) -> Weights:
    """For each number that these children, or any, have missed: roughly how often."""
    theirs = [results for who, results in tally.items() if children is None or set(who) & set(children)]
    return {
        number: counts.misses / (counts.attempts + BENEFIT_OF_DOUBT)
        for number, counts in by_number(theirs).items()
        if counts.misses
    }


def focus_within(missed: Weights, numbers: Collection[int]) -> Weights:
    """The few most missed. A deck that leant on every number would lean on none."""
    worst = [number for number in worst_first(missed) if number in numbers][:MOST_NUMBERS]
    return {number: missed[number] for number in worst if missed[number] >= missed[worst[0]] / 2}


def worst_first(missed: Weights) -> list[int]:
    return sorted(missed, key=lambda number: -missed[number])
