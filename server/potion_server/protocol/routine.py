"""The routine, "Today's ten minutes": a warm-up, an even race, and the class's cauldron."""

from typing import Literal

from msgspec import Struct

Stage = Literal["warm_up", "race", "finale"]

WARM_UP_SHARE = 0.4
# A little more than a potion usually takes, so that most tables finish their race in the time.
MS_A_POTION = 15_000


class Routine(Struct, frozen=True):
    """As it is stored. `elapsed_ms` leaves out pauses."""

    stage: Stage = "warm_up"
    elapsed_ms: int = 0


class RoutineView(Struct):
    """Both times are what is left: of this stage, and of the whole."""

    stage: Stage
    stage_left_ms: int
    left_ms: int


def begins_ms(stage: Stage, length_ms: int) -> int:
    return {"warm_up": 0, "race": round(length_ms * WARM_UP_SHARE), "finale": length_ms}[stage]


def after(stage: Stage) -> Stage:
    return "race" if stage == "warm_up" else "finale"


def potions_in(length_ms: int) -> int:
    return min(60, (length_ms - begins_ms("race", length_ms)) // MS_A_POTION)
