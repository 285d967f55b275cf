"""What a teacher can choose for a round, and the figures that the rules fix."""

from dataclasses import dataclass, replace
from typing import Literal

Game = Literal["fast", "slow"]  # the printed ones; `games.GAMES` has all
ClaimStyle = Literal["shout", "call"]
Strength = Literal["gentle", "steady", "sharp"]

OPEN_POTIONS = 3

HOLD_AT_CARDS = 12
# After a hold, a new card must not land at once on a place that was just emptied.
BREATH_MS = 1000
# At the brisk pace, cards come this many times as fast while nothing can be brewed.
BRISK_TIMES = 10
GLOW_AFTER_MS = 20_000
FIRST_UNMUTE_MS = 3000
LONGEST_UNMUTE_MS = 12_000

MOST_CORKS = 5
CORK_MS = 20_000
# A child who has tried nothing for so long does not count as the last. It is most of a round, since the
# slowest child, who is always beaten to the tap, looks just like one who has walked away.
LEFT_OUT_AFTER_MS, BRISK_LEFT_OUT_AFTER_MS = 210_000, 135_000

SLOW_TABLE_CARDS = 16
MOST_FLIPS = 3
TURN_BACK_MS = 2000
IDLE_TURN_MS = 45_000
# A reload takes a moment, and should not cost a child the turn.
ABSENT_TURN_MS = 2000

CLOSE_RACE_MS = 500
# How long a table that has changed, or ended, can still be answered as it was.
LATE_FOR_MS = 20_000


@dataclass(frozen=True, slots=True)
class Rules:
    game: str = "fast"
    colour: bool = False
    claim: ClaimStyle = "shout"
    deal_every_ms: int | None = 4000
    floor_ms: int = 5000
    glow: bool = True
    time_limit_ms: int | None = None
    # The figures that a replay needs. Rounds stored without them were played by these defaults, which
    # therefore never change.
    open_potions: int = 3
    breath_ms: int = 1000
    first_unmute_ms: int = 3000
    longest_unmute_ms: int = 12_000
    # The teacher's choices too. They are last because programs give the fields above by position.
    brisk: bool = False
    even: bool = False

    def for_a_new_round(self) -> "Rules":
        return replace(
            self,
            open_potions=OPEN_POTIONS,
            breath_ms=BREATH_MS,
            first_unmute_ms=FIRST_UNMUTE_MS,
            longest_unmute_ms=LONGEST_UNMUTE_MS,
        )
