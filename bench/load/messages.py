"""The few fields that the benchmark reads. The rest of a message is skipped, not decoded."""

import time

from msgspec import Struct, msgpack

TABLE_SIZE = 4


class Heading(Struct, gc=False):
    type: str
    n: int | None = 0
    at: int = 0
    version: int = 0
    table: int = 0
    round: int | None = None
    phase: str = ""
    cards_left: int = 0
    held: bool = False
    token: str = ""
    result: str = ""
    error: str = ""


class Card(Struct, gc=False):
    id: int
    value: int


class Potion(Struct, gc=False):
    id: int
    number: int
    count: int
    op: str
    given: int | None


class Spread(Struct):
    potions: list[Potion]
    cards: list[Card]


class Task(Struct):
    n: int | None
    potion: Potion | None
    cards: list[Card]
    paused: bool


encode = msgpack.Encoder().encode
heading_of = msgpack.Decoder(Heading).decode
spread_of = msgpack.Decoder(Spread).decode
task_of = msgpack.Decoder(Task).decode


def now_ms():
    """The same in every process on the machine."""
    return time.clock_gettime(time.CLOCK_MONOTONIC) * 1000
