"""Rounds, their events and the verdicts given, as stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter
from typing import NamedTuple, get_args

import msgspec
from sqlalchemy import Connection, Text, cast, delete, func, insert, select, update

from potion_engine.events import Event
from potion_engine.moves import Verdict
from potion_server.storage.inserting import Insert, Row
from potion_server.storage.nodes import check_epochs
from potion_server.storage.schema import events, rounds, verdicts

_DECODERS = {kind.__name__: msgspec.json.Decoder(kind) for kind in get_args(Event)}
_LIST_DECODERS = {
    kind.__name__: msgspec.json.Decoder(list[tuple[int, kind]])  # type: ignore[valid-type]
    for kind in get_args(Event)
}
_INSERT_EVENTS, _INSERT_VERDICTS = Insert(events), Insert(verdicts)


class RoundRecord(NamedTuple):
    id: int
    lesson: int
    game: str
    level: str | None
    started_at: int


class Entry(NamedTuple):
    round_id: int
    seq: int
    at: int
    event: Event


class Ruling(NamedTuple):
    player: int
    move: str
    verdict: Verdict


class StoredEvent(NamedTuple):
    version: int
    at: int
    event: Event


@dataclass(slots=True)
class Step:
    """What one table has done since its last commit."""

    entries: list[Entry] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    cleared: bool = False
    begun: RoundRecord | None = None
    # A commit that reported failure may yet have reached the disk.
    overwrites: bool = False

    def __bool__(self) -> bool:
        return bool(self.entries or self.rulings or self.cleared)


class StepWrite(NamedTuple):
    room_id: int
    epoch: int
    table: int
    version: int
    step: Step


def save_steps(connection: Connection, writes: Sequence[StepWrite]) -> None:
    """Many tables' steps, in few statements."""
    # Only one server can have a SQLite file open, so there the epoch cannot have changed.
    if connection.dialect.name != "sqlite":
        check_epochs(connection, {(write.room_id, write.epoch) for write in writes})
    event_rows, ruling_rows = [], []
    for write in writes:
        room_id, step = write.room_id, write.step
        if step.cleared or step.begun or step.overwrites:
            _make_way(connection, write)
        event_rows += [_event_row(room_id, write.version, entry) for entry in step.entries]
        ruling_rows += verdict_rows(room_id, step.rulings)
    _INSERT_EVENTS.run(connection, event_rows)
    _INSERT_VERDICTS.run(connection, ruling_rows)


def verdict_rows(room_id: int, rulings: Sequence[Ruling]) -> list[Row]:
    return [(room_id, player, move, verdict.result, verdict.reason) for player, move, verdict in rulings]


def _make_way(connection: Connection, write: StepWrite) -> None:
    room_id, _, table, _, step = write
    if step.cleared:
        shown = (rounds.c.room_id == room_id) & (rounds.c.table == table) & rounds.c.on_table
        connection.execute(update(rounds).where(shown).values(on_table=False))
    if step.begun:
        row = {"room_id": room_id, "table": table, "on_table": True, **step.begun._asdict()}
        connection.execute(insert(rounds), row)
    if step.overwrites and step.entries:
        first = step.entries[0]
        of_round = (events.c.room_id == room_id) & (events.c.round_id == first.round_id)
        connection.execute(delete(events).where(of_round, events.c.seq >= first.seq))


def load_events(connection: Connection, room_id: int, round_id: int) -> list[StoredEvent]:
    query = select(events.c.version, events.c.at, events.c.kind, events.c.data).order_by(events.c.seq)
    rows = connection.execute(query.where(events.c.room_id == room_id, events.c.round_id == round_id))
    return [StoredEvent(version, at, _DECODERS[kind].decode(data)) for version, at, kind, data in rows]


def load_some_events(
    connection: Connection, room_id: int, round_ids: Sequence[int], kinds: tuple[type[Event], ...]
) -> dict[int, list[Event]]:
    """Each round's events of these kinds, in order.

    The database joins each kind's JSON into one text a round. That leaves Python one row to fetch in place of
    a hundred, and SQLite does it without the GIL.
    """
    names = [kind.__name__ for kind in kinds]
    numbered = "[" + cast(events.c.seq, Text) + "," + events.c.data + "]"
    texts = (func.aggregate_strings(numbered, ",").filter(events.c.kind == name) for name in names)
    wanted = (events.c.room_id == room_id) & events.c.round_id.in_(round_ids) & events.c.kind.in_(names)
    found = {}
    for row in connection.execute(
        select(events.c.round_id, *texts).where(wanted).group_by(events.c.round_id)
    ).all():
        by_kind = (
            _LIST_DECODERS[n].decode(f"[{text}]") for n, text in zip(names, row[1:], strict=True) if text
        )
        found[row.round_id] = [event for _, event in sorted(chain.from_iterable(by_kind), key=itemgetter(0))]
    return found


def load_lengths(connection: Connection, room_id: int, round_ids: Sequence[int]) -> dict[int, int]:
    """How long each round has lasted, in ms."""
    query = select(events.c.round_id, func.max(events.c.at) - func.min(events.c.at))
    query = query.where(events.c.room_id == room_id, events.c.round_id.in_(round_ids))
    return dict(connection.execute(query.group_by(events.c.round_id)).all())


def load_shown_rounds(connection: Connection, room_id: int) -> dict[int, tuple[int, list[StoredEvent]]]:
    """For each table, the id and the events of the round that it shows."""
    shown = select(rounds.c.table, rounds.c.id).where(rounds.c.room_id == room_id, rounds.c.on_table)
    return {
        table: (id, load_events(connection, room_id, id)) for table, id in connection.execute(shown).all()
    }


def _event_row(room_id: int, version: int, entry: Entry) -> Row:
    round_id, seq, at, event = entry
    return room_id, round_id, seq, version, at, type(event).__name__, msgspec.json.encode(event).decode()
