"""Whether chance is an unlikely cause: Fisher's exact test and the binomial test, with Bonferroni's rule."""

from collections.abc import Iterable, Sequence
from math import exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

# Among equal children, each kind of claim is made in at most this share of reports.
BY_CHANCE = 1 / 40
# From this variance on, and this far out, the normal curve gives the same verdict as the exact sum.
_NORMAL_FROM, _FAR_OUT = 40, 6
_NEGLIGIBLE = 1e-12


class Score(NamedTuple):
    right: int = 0
    attempts: int = 0

    @property
    def misses(self) -> int:
        return self.attempts - self.right

    @property
    def share(self) -> float:
        return self.right / self.attempts

    def without(self, part: "Score") -> "Score":
        return Score(self.right - part.right, self.attempts - part.attempts)


# Some attempts, and others that should go as well: the same child's on other numbers, say.
Comparison = tuple[Score, Score]


def added(scores: Iterable[Score]) -> Score:
    return Score(*map(sum, zip(*scores, strict=True)))


def is_unlikely(chance: float, looked_at: int = 1) -> bool:
    """Whoever looks at twenty things gives chance twenty tries."""
    return chance * looked_at <= BY_CHANCE


def chance_of_missing_so_often(comparisons: Sequence[Comparison]) -> float:
    """Had each comparison's misses fallen at random. With several, it is Mantel and Haenszel's form."""
    telling = [(own, other) for own, other in comparisons if own.attempts and other.attempts]
    excess = variance = 0.0
    for own, other in telling:
        attempts, misses = own.attempts + other.attempts, own.misses + other.misses
        excess += own.misses - own.attempts * misses / attempts
        variance += (
            own.attempts * other.attempts * misses * (attempts - misses) / attempts**2 / (attempts - 1)
        )
    if excess <= 0 or not variance:
        return 1
    deviation = sqrt(variance)
    if variance >= _NORMAL_FROM or excess < deviation or excess > _FAR_OUT * max(deviation, 2):
        return NormalDist().cdf((0.5 - excess) / deviation)

    # Both count misses beyond the fewest that there had to be.
    seen, spread = sum(min(own.misses, other.right) for own, other in telling), [1.0]
    for own, other in telling:
        spread = _convolved(spread, _hypergeometric(own, other, seen), seen)
        negligible = next((count for count, chance in enumerate(spread) if chance > _NEGLIGIBLE), len(spread))
        spread, seen = spread[negligible:], seen - negligible
    return max(0, 1 - sum(spread))


def chance_of_at_least(times: int, tries: int, share: float) -> float:
    def exactly(count: int) -> float:
        return exp(_log_ways(tries, count) + count * log(share) + (tries - count) * log(1 - share))

    # Terms further out add nothing.
    most = min(tries, round(max(times, tries * share) + _FAR_OUT * sqrt(tries)))
    return 1 if times <= tries * share else sum(map(exactly, range(times, most + 1)))


def _hypergeometric(own: Score, other: Score, below: int) -> list[float]:
    misses, right = own.misses + other.misses, own.right + other.right
    fewest, all_ways = max(0, own.attempts - right), _log_ways(misses + right, own.attempts)
    return [
        exp(_log_ways(misses, count) + _log_ways(right, own.attempts - count) - all_ways)
        for count in range(fewest, min(misses, own.attempts) + 1)[:below]
    ]


def _convolved(first: Sequence[float], second: Sequence[float], below: int) -> list[float]:
    sums = [0.0] * min(len(first) + len(second) - 1, below)
    for shift, weight in enumerate(second):
        for place, chance in enumerate(first[: below - shift] if weight > _NEGLIGIBLE else (), start=shift):
            sums[place] += weight * chance
    return sums


def _log_ways(among: int, chosen: int) -> float:
    return lgamma(among + 1) - lgamma(chosen + 1) - lgamma(among - chosen + 1)
