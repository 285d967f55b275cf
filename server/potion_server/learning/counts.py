"""What is counted of any set of attempts in rounds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median
from typing import Any, Literal, get_args

from potion_server.learning.attempts import WrongKind

WRONG_KINDS: tuple[WrongKind, ...] = get_args(WrongKind)

# `fast` and `slow` are unaided right answers in each game.
Outcome = Literal["fast", "slow", "glow", "missed"] | WrongKind


@dataclass(slots=True)
class Counts:
    """`right` and the times are of unaided answers. One that followed a glow is only in `after_glow`."""

    after_glow: int = 0
    missed: int = 0
    wrong_by_kind: dict[str, int] = field(default_factory=lambda: dict.fromkeys(WRONG_KINDS, 0))
    # Apart, because a time in the slow game leaves out the search for cards.
    fast_times_ms: list[int] = field(default_factory=list)
    slow_times_ms: list[int] = field(default_factory=list)

    @property
    def right(self) -> int:
        return len(self.fast_times_ms) + len(self.slow_times_ms)

    @property
    def wrong(self) -> int:
        return sum(self.wrong_by_kind.values())

    @property
    def misses(self) -> int:
        return self.wrong + self.missed

    @property
    def attempts(self) -> int:
        return self.right + self.misses

    @property
    def figures(self) -> dict[str, Any]:
        """The fields of a report's `Figures`."""
        return {
            "attempts": self.attempts,
            "right": self.right,
            "wrong": self.wrong,
            "wrong_by_kind": self.wrong_by_kind,
            "missed": self.missed,
            "after_glow": self.after_glow,
            "median_ms": round(median(self.fast_times_ms)) if self.fast_times_ms else None,
            "slow_median_ms": round(median(self.slow_times_ms)) if self.slow_times_ms else None,
        }

    def add(self, outcome: Outcome, times_ms: list[int]) -> None:
        """There is a time for each attempt, though only a right one's is kept."""
        if outcome == "fast":
            self.fast_times_ms += times_ms
        elif outcome == "slow":
            self.slow_times_ms += times_ms
        elif outcome == "glow":
            self.after_glow += len(times_ms)
        elif outcome == "missed":
            self.missed += len(times_ms)
        else:
            self.wrong_by_kind[outcome] += len(times_ms)


def total(parts: Iterable[Counts]) -> Counts:
    whole = Counts()
    for part in parts:
        whole.after_glow += part.after_glow
        whole.missed += part.missed
        whole.fast_times_ms += part.fast_times_ms
        whole.slow_times_ms += part.slow_times_ms
        for kind, count in part.wrong_by_kind.items():
            whole.wrong_by_kind[kind] += count
    return whole
