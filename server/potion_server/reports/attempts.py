"""The stored events that a report counts, with only the fields that it needs."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.json import Decoder
from sqlalchemy import Connection, bindparam, func, select

from potion_server.storage.schema import events


class Card(Struct, frozen=True, gc=False):
    value: int


class Potion(Struct, gc=False):
    id: int
    number: int
    count: int
    points: int


class Seated(Struct, gc=False):
    player: int
    partner: int | None = None


class Answer(Struct, gc=False):
    player: int
    potion: Potion
    cards: tuple[Card, ...]
    stamp: int
    took_ms: int
    after_glow: bool = False


class Mistake(Struct, gc=False):
    player: int
    potion: Potion | None
    cards: tuple[Card, ...]
    reason: str


class Oversight(Struct, gc=False):
    player: int
    potion: Potion


class Attempts(NamedTuple):
    """One table's round. No list is in any order."""

    seated: list[Seated]
    brewed: list[Answer]
    late: list[Answer]
    wrong: list[Mistake]
    missed: list[Oversight]


_DECODERS: dict[str, Decoder[Any]] = {
    "Joined": Decoder(list[Seated]),
    "Brewed": Decoder(list[Answer]),
    "CameLate": Decoder(list[Answer]),
    "Erred": Decoder(list[Mistake]),
    "Missed": Decoder(list[Oversight]),
}
# The database joins each kind's JSON into one text a round. That leaves Python one row to fetch in place
# of a hundred, and SQLite does it without the GIL.
_QUERY = (
    select(
        events.c.round_id,
        *(func.aggregate_strings(events.c.data, ",").filter(events.c.kind == kind) for kind in _DECODERS),
    )
    .where(events.c.room_id == bindparam("room_id"), events.c.round_id.in_(bindparam("round_ids")))
    .where(events.c.kind != "Dealt")  # most events are, and one test is cheaper than five
    .group_by(events.c.round_id)
)


def load_attempts(
    connection: Connection, room_id: int, round_ids: Sequence[int]
) -> Iterator[tuple[int, Attempts]]:
    for round_id, *texts in connection.execute(_QUERY, {"room_id": room_id, "round_ids": round_ids}).all():
        by_kind = zip(_DECODERS.values(), texts, strict=True)
        yield round_id, Attempts._make(decoder.decode(f"[{text or ''}]") for decoder, text in by_kind)
