"""A model of children playing the fast game, on the real engine.

- A child's usual time to spot a two-card brew is log-normal across the class: median 6 s and sigma 0.45,
  so the quickest of 28 takes about 2.5 s and the slowest about 15 s. Three cards take 1.4 times as long.
- Each search varies about that time by `luck`: see `steady` and `chancy`.
- A child goes for one of the possible brews at random, as soon as there is one.
- When that brew is taken, a child within 0.7 s of tapping taps all the same, and is late. Others start again.
- A child errs in 10% of claims at the median speed, in proportion to their time, and at most in 30%.
  A mistake is a wrong card (two in three) or a card too many or too few, and it mutes as usual.
- A cork takes a search's time and 1.5 s more, and is always right.

Nobody learns, tires or leaves. The figures are assumptions, not measurements of real children.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import log
from random import Random

from harness.simulated_race import race
from harness.ten_minutes import CHEERING_MS
from potion_server.protocol.settings import Settings

CHILDREN = 28
MEDIAN_MS = 6000
SIGMA_BETWEEN, SIGMA_WITHIN = 0.45, 0.35
THREE_CARDS_TAKE = 1.4
MEDIAN_ERRS, MOST_ERRS = 0.1, 0.3


def steady(rng):
    """Log-normal with sigma 0.35. A child twice as quick as another wins 92% of their races."""
    return rng.lognormvariate(0, SIGMA_WITHIN)


def chancy(rng):
    """Exponential. A child twice as quick as another wins twice as often."""
    return rng.expovariate(1)


def new_class(rng):
    """Each child's usual time in ms, by id."""
    return {child: rng.lognormvariate(log(MEDIAN_MS), SIGMA_BETWEEN) for child in range(1, CHILDREN + 1)}


def play_tables(usual_ms, plan, rng, luck=steady):
    """Each table's round, for a plan of children's tables."""
    return {
        table: play_round({child: usual_ms[child] for child in plan if plan[child] == table}, rng, luck)
        for table in sorted(set(plan.values()))
    }


def play_round(usual_ms, rng, luck, **settings):
    """One table's events, each with its time."""
    return race(Settings(**settings).new_round(rng), Children(usual_ms, rng, luck))


@dataclass
class Children:
    """What `race` asks of a table's children."""

    usual_ms: dict[int, float]
    rng: Random
    luck: Callable

    @property
    def ids(self):
        return list(self.usual_ms)

    def aim(self, child, brews):
        """The brew that they go for, and how long it takes them."""
        brew = self.rng.choice(brews)
        takes_ms = self.usual_ms[child] * (THREE_CARDS_TAKE if len(brew.cards) == 3 else 1)
        return brew, round(takes_ms * self.luck(self.rng))

    def errs(self, child, brew):
        return self.rng.random() < min(MOST_ERRS, MEDIAN_ERRS * self.usual_ms[child] / MEDIAN_MS)

    def cork_ms(self, child):
        return round(self.usual_ms[child] * self.luck(self.rng)) + CHEERING_MS
