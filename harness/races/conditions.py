"""The networks, tablets and children of the simulation.

The three networks, the reactions and the paint were fixed before it first ran.
Change one because real classrooms differ, never to meet a target.
"""

from dataclasses import dataclass, replace
from math import log

PLAYERS = 4
CLOSE_MS = 250
DEAL_EVERY_MS = 4000
# How far a tablet misjudges the time from paint to tap: a standard deviation, drawn for each tap.
TIMING_NOISE_MS = 10
FRAME_MS = 1000 / 60
SPIKE_MS = (100, 300)


@dataclass(frozen=True)
class Network:
    """One way. Sockets keep their order, so a slow message also holds up those behind it."""

    name: str
    lag_ms: tuple[float, float]  # each tablet's own steady lag is drawn evenly from this range
    jitter_ms: float  # the median of a log-normal, drawn for each message
    jitter_sigma: float
    spike_chance: float  # for each message
    far_ms: float | None = None  # one tablet's steady lag, in place of its draw

    def steady_lags(self, rng):
        lags = [rng.uniform(*self.lag_ms) for _ in range(PLAYERS)]
        if self.far_ms:
            lags[rng.randrange(PLAYERS)] = self.far_ms
        return lags

    def delay_ms(self, steady_ms, rng):
        spike_ms = rng.uniform(*SPIKE_MS) if rng.random() < self.spike_chance else 0
        return steady_ms + rng.lognormvariate(log(self.jitter_ms), self.jitter_sigma) + spike_ms


GOOD = Network("good Wi-Fi", (2, 10), jitter_ms=2, jitter_sigma=0.6, spike_chance=0.001)
CROWDED = Network("crowded Wi-Fi", (10, 120), jitter_ms=15, jitter_sigma=1.0, spike_chance=0.05)
ONE_FAR = Network(
    "one player 150 ms away", (2, 10), jitter_ms=2, jitter_sigma=0.6, spike_chance=0.001, far_ms=150
)
NETWORKS = (GOOD, CROWDED, ONE_FAR)

# These two came later, to try the short wait for steady lines where it is weakest.
HICCUPS = replace(GOOD, name="good Wi-Fi with ten times the spikes", spike_chance=0.01)
SLOW_PAINT_MS = (30, 120)


def reaction_ms(rng):
    """From the deciding card's paint to the last tap. Every child is equally quick."""
    return rng.lognormvariate(log(2500), 0.35)


def paint_ms(rng):
    """From a view's arrival to its paint: the wait for a frame, then the drawing."""
    return rng.uniform(0, FRAME_MS) + rng.uniform(1, 8)
