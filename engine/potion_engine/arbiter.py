"""Puts claims in the order that the children tapped, not the order that the network delivered them.

The rule is explained in docs/fair-races.md.
"""

from bisect import insort
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median
from typing import Generic, TypeVar

LONGEST_ALLOWANCE_MS = 500
JITTER_ALLOWANCE_MS = 300
SILENT_AFTER_MS = 1000
ROUND_TRIPS_KEPT = 5

# A steady line has had no slow round trip for a minute's pongs, and usually clears soon after the stamp.
STEADY_ROUND_TRIP_MS, STEADY_AFTER_PONGS = 50, 30
STEADY_CLEAR_MS, CLEARS_KEPT = 70, 9
STEADY_WAIT_MS = 45

T = TypeVar("T")


class Line:
    """What the server has measured of one connection."""

    def __init__(self) -> None:
        self.round_trip_ms = 0.0
        self.closed = False
        self.cleared = -1.0
        self._probed = -1
        self._round_trips: tuple[float, ...] = ()
        self._owing_since: int | None = None
        self._pongs_until_steady = ROUND_TRIPS_KEPT  # one lucky pong says little of a new line
        self._clear_lags: tuple[float, ...] = ()
        self._clears_promptly = False

    @property
    def allowance_ms(self) -> int:
        return min(LONGEST_ALLOWANCE_MS, round(self.round_trip_ms) + JITTER_ALLOWANCE_MS)

    @property
    def is_steady(self) -> bool:
        return self._clears_promptly and not self._pongs_until_steady

    def clamp(self, claimed: float | None, arrival: int) -> int:
        """The stamp that a claim gets. The bounds limit what a lying client can gain."""
        if claimed is None:
            return arrival
        return round(min(max(claimed, arrival - self.allowance_ms), arrival))

    def pinged(self, at: int) -> None:
        if self._owing_since is None:
            self._owing_since = at

    def probed(self, stamp: int, at: int) -> None:
        self._probed = max(self._probed, stamp)
        self.pinged(at)

    def ponged(self, round_trip_ms: float) -> None:
        self._round_trips = (*self._round_trips, round_trip_ms)[-ROUND_TRIPS_KEPT:]
        self.round_trip_ms = median(self._round_trips)
        if round_trip_ms > STEADY_ROUND_TRIP_MS:
            self._pongs_until_steady = STEADY_AFTER_PONGS
        elif self._pongs_until_steady:
            self._pongs_until_steady -= 1
        self._owing_since = None

    def clears(self, stamp: float, at: int) -> None:
        stamp = min(stamp, self._probed)
        self.cleared = max(self.cleared, stamp)
        # Counted from the stamp, this includes painting, so a slow tablet on a quick network is not steady.
        self._clear_lags = (*self._clear_lags, at - stamp)[-CLEARS_KEPT:]
        self._clears_promptly = median(self._clear_lags) <= STEADY_CLEAR_MS
        self._owing_since = None

    def is_silent(self, at: int) -> bool:
        return self.closed or (self._owing_since is not None and at >= self._owing_since + SILENT_AFTER_MS)

    def awaited_until(self, stamp: int, probed_at: int) -> int | None:
        """How long a claim at `stamp` waits for this line, or None if it does not."""
        if self.closed or self.cleared >= stamp:
            return None
        out_of_time = stamp + self.allowance_ms
        if self.is_steady:
            # Its answer is due at once, and a rare hiccup should not hold up the table.
            out_of_time = min(out_of_time, probed_at + STEADY_WAIT_MS)
        return (
            out_of_time
            if self._owing_since is None
            else min(out_of_time, self._owing_since + SILENT_AFTER_MS)
        )


@dataclass(slots=True)
class _Pending(Generic[T]):
    player: int
    stamp: int
    probed_at: int
    claim: T
    awaited: dict[int, Line]


class Arbiter(Generic[T]):
    """A queue of claims. It is given the time, and says when it next needs waking."""

    def __init__(self) -> None:
        self._queue: list[_Pending[T]] = []

    def pending(self, player: int) -> T | None:
        return next((entry.claim for entry in self._queue if entry.player == player), None)

    def submit(self, player: int, stamp: int, claim: T, rivals: Mapping[int, Line], at: int) -> list[int]:
        """Queues a claim, and returns the players who must now be sent a probe for its stamp.

        `rivals` are the connected children who could have claimed: no bots, and nobody muted.
        """
        if self.pending(player) is not None:
            raise ValueError(f"player {player} already has a claim pending")
        # Whoever has a claim in the queue has no earlier one on its way.
        claimants = {player}
        for entry in self._queue:
            entry.awaited.pop(player, None)
            claimants.add(entry.player)
        probed = {rival: line for rival, line in rivals.items() if rival not in claimants}
        awaited = {rival: line for rival, line in probed.items() if not line.is_silent(at)}
        for line in probed.values():
            line.probed(stamp, at)
        # Equal stamps stay in order of arrival.
        insort(self._queue, _Pending(player, stamp, at, claim, awaited), key=lambda entry: entry.stamp)
        return list(probed)

    def wakes_at(self) -> int | None:
        """When the first claim will be ready if nobody answers. It may be in the past."""
        if not self._queue:
            return None
        head = self._queue[0]
        waits = (line.awaited_until(head.stamp, head.probed_at) for line in head.awaited.values())
        return max((until for until in waits if until is not None), default=head.stamp)

    def take_ready(self, at: int) -> T | None:
        """The next claim to judge, once no earlier one can still arrive."""
        ready_at = self.wakes_at()
        return self._queue.pop(0).claim if ready_at is not None and ready_at <= at else None

    def take_all(self) -> list[T]:
        """Every claim in order, without waiting: for when the round ends."""
        queue, self._queue = self._queue, []
        return [entry.claim for entry in queue]
