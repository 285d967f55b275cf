"""The numbers, facts and recipes that are missed more often than chance would explain.

Each child is compared only with themselves, or a number would look hard for being played at a weak table.
Tasks follow each child up the path, so a task is compared only with that child's others from the same step.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from potion_engine.facts import Fact
from potion_engine.strands import PART_OF
from potion_server.learning.chance import Comparison, Score, added, chance_of_missing_so_often, is_unlikely
from potion_server.learning.tally import Results, Shape

K = TypeVar("K", bound=Hashable)

FEWEST_MISSES = 5
# A year's answers can prove a difference that is too small to be worth a lesson.
TIMES_AS_OFTEN, RECIPE_GAP = 1.5, 0.2

_RESULTS = {fact: fact.result for fact in PART_OF}


class Hard(NamedTuple, Generic[K]):
    keys: list[K]  # several, when the data cannot tell them apart
    score: Score


class HardThings(NamedTuple):
    in_rounds: Hard[int] | None
    in_tasks: Hard[int] | None
    facts: Hard[Fact] | None


def hard_things(everyone: Collection[Results]) -> HardThings:
    steps = [of_step for results in everyone for of_step in _by_step(results.by_fact)]
    in_rounds = [results.on_number for results in everyone if results.on_number]
    in_tasks = [*map(_by_result, steps)]
    # The two make one claim, so each has half of what is left to chance.
    shares = bool(in_rounds) + bool(in_tasks)
    return HardThings(_hardest(in_rounds, shares), _hardest(in_tasks, shares), _hardest(steps, 1))


def is_easy(everyone: Collection[Results], numbers: Collection[int]) -> bool:
    """Whether these go better than the same children's other numbers."""
    comparisons = []
    for results in everyone:
        own = added(score for number, score in results.on_number.items() if number in numbers)
        comparisons.append((results.races.without(own), own))
    looked_at = len({number for results in everyone for number in results.on_number})
    return is_unlikely(chance_of_missing_so_often(comparisons), looked_at)


def behind(
    everyone: Collection[Results], is_meant: Callable[[Shape], bool], usual: Shape
) -> Comparison | None:
    """How a recipe went beside the usual one, if it went notably worse."""
    comparisons = [
        (results.on_shapes(is_meant), results.on_shapes(lambda shape: shape == usual)) for results in everyone
    ]
    own, other = (added(each[side] for each in comparisons) for side in (0, 1))
    is_notable = own.misses >= FEWEST_MISSES and other.attempts and other.share - own.share >= RECIPE_GAP
    # Taking away, missing numbers and three cards are all looked at.
    return (own, other) if is_notable and is_unlikely(chance_of_missing_so_often(comparisons), 3) else None


def _by_step(scores: Mapping[Fact, Score]) -> Iterable[dict[Fact, Score]]:
    steps: dict[str, dict[Fact, Score]] = defaultdict(dict)
    for fact, score in scores.items():
        steps[PART_OF[fact].id][fact] = score
    return steps.values()


def _by_result(scores: Mapping[Fact, Score]) -> dict[int, Score]:
    numbers: dict[int, Score] = {}
    for fact, score in scores.items():
        before = numbers.get(number := _RESULTS[fact])
        numbers[number] = (
            Score(before.right + score.right, before.attempts + score.attempts) if before else score
        )
    return numbers


def _hardest(alike: Sequence[Mapping[K, Score]], shares: int) -> Hard[K] | None:
    """Each of `alike` holds scores that would be equal but for chance, were nothing hard."""
    parts: dict[K, list[Score]] = defaultdict(list)
    wholes: dict[K, list[Score]] = defaultdict(list)
    for some in alike:
        of_all = added(some.values())
        for key, score in some.items():
            parts[key].append(score)
            wholes[key].append(of_all)
    scores = {key: added(each) for key, each in parts.items()}
    looked_at = sum(score.attempts >= FEWEST_MISSES for score in scores.values())
    overall, chances = added(scores.values()), {}
    for key, score in scores.items():
        if score.misses >= FEWEST_MISSES and score.share < overall.share:
            comparisons = [
                (own, whole.without(own)) for own, whole in zip(parts[key], wholes[key], strict=True)
            ]
            if _is_notable(comparisons):
                chances[key] = chance_of_missing_so_often(comparisons)
    proven = [key for key, chance in chances.items() if is_unlikely(chance, looked_at * shares)]
    if not proven:
        return None
    worst = min((scores[key] for key in proven), key=lambda score: score.share)

    def is_tied(key: K) -> bool:
        if key in proven:
            return not is_unlikely(chance_of_missing_so_often([(worst, scores[key])]))
        return is_unlikely(chances[key]) and scores[key].share <= worst.share

    tied = list(filter(is_tied, chances))
    return Hard(tied, added(scores[key] for key in tied))


def _is_notable(comparisons: Iterable[Comparison]) -> bool:
    misses = expected = 0.0
    for own, other in comparisons:
        if other.attempts:
            misses += own.misses
            expected += own.attempts * other.misses / other.attempts
    return misses >= TIMES_AS_OFTEN * expected
