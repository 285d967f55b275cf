"""Children's desks, and their first tries at tasks, as stored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from potion_engine.desk import Desk
from potion_engine.learner import Attempt
from potion_server.storage.nodes import check_epochs
from potion_server.storage.rounds import Ruling, verdict_rows
from potion_server.storage.schema import desks, first_tries, players, rounds, verdicts

_DECODER = msgspec.json.Decoder(Desk)


class FirstTry(NamedTuple):
    player: int
    n: int
    unix_ms: int
    attempt: Attempt


class StoredTry(NamedTuple):
    player: int
    lesson: int
    at: int
    fact: str
    right: bool
    took_ms: int


@dataclass(slots=True)
class DeskWork:
    """What has changed at a room's desks since their last commit."""

    desks: dict[int, Desk] = field(default_factory=dict)
    first_tries: list[FirstTry] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    rounds_learnt: Sequence[int] = ()

    def __bool__(self) -> bool:
        return bool(self.desks or self.rulings or self.rounds_learnt)


class DeskWrite(NamedTuple):
    room_id: int
    epoch: int
    work: DeskWork


def load_desks(connection: Connection, room_id: int) -> dict[int, Desk]:
    rows = connection.execute(select(desks.c.player, desks.c.data).where(desks.c.room_id == room_id))
    return {player: _DECODER.decode(data) for player, data in rows}


def lessons_with_tasks(connection: Connection, room_id: int, first: int) -> dict[int, int]:
    """When the first try was made in each lesson that has one, from the lesson `first` on."""
    query = select(first_tries.c.lesson, func.min(first_tries.c.at)).where(_tries_from(room_id, first))
    return dict(connection.execute(query.group_by(first_tries.c.lesson)).all())


def load_tries(connection: Connection, room_id: int, lessons: Collection[int]) -> list[StoredTry]:
    """Each child's are in the order that they were made."""
    query = select(*(first_tries.c[name] for name in StoredTry._fields)).order_by(first_tries.c.n)
    query = query.where(_tries_from(room_id, min(lessons)), first_tries.c.lesson.in_(lessons))
    return list(map(StoredTry._make, connection.execute(query)))


def _tries_from(room_id: int, lesson: int) -> ColumnElement[bool]:
    """A child's `n` rises from lesson to lesson, so the key finds these without reading earlier ones."""
    earlier = first_tries.alias()
    of_child = (earlier.c.room_id == players.c.room_id) & (earlier.c.player == players.c.id)
    last_before = select(earlier.c.n).where(of_child, earlier.c.lesson < lesson).order_by(earlier.c.n.desc())
    return (
        (players.c.room_id == room_id)
        # With the sum, SQLite cannot choose to go through the tries first.
        & (first_tries.c.room_id == players.c.room_id + 0)
        & (first_tries.c.player == players.c.id + 0)
        & (first_tries.c.n > func.coalesce(last_before.limit(1).correlate(players).scalar_subquery(), -1))
        & (first_tries.c.lesson >= lesson)
    )


def save_desk_work(connection: Connection, writes: Sequence[DeskWrite]) -> None:
    """Many rooms' work, in few statements."""
    if connection.dialect.name != "sqlite":
        check_epochs(connection, {(write.room_id, write.epoch) for write in writes})
    rooms = select(players.c.room_id, players.c.id).where(players.c.room_id.in_([w.room_id for w in writes]))
    # A child may have been erased while their answer was on its way here.
    known = set(map(tuple, connection.execute(rooms)))
    desk_rows: list[Mapping[str, object]] = []
    try_rows: list[Mapping[str, object]] = []
    ruling_rows: list[Mapping[str, object]] = []
    for room_id, _, work in writes:
        desk_rows += (_desk_row(room_id, *entry) for entry in work.desks.items())
        try_rows += (_try_row(room_id, first_try) for first_try in work.first_tries)
        ruling_rows += verdict_rows(room_id, work.rulings)
        if work.rounds_learnt:
            learnt = (rounds.c.room_id == room_id) & rounds.c.id.in_(work.rounds_learnt)
            connection.execute(update(rounds).where(learnt).values(learnt=True))
    for table, rows in ((desks, desk_rows), (first_tries, try_rows), (verdicts, ruling_rows)):
        kept = [row for row in rows if (row["room_id"], row["player"]) in known]
        if kept and table is not verdicts:
            # A first try is there already if a commit that reported failure did reach the disk.
            same_key = (column == bindparam(column.name) for column in table.primary_key)
            connection.execute(delete(table).where(*same_key), kept)
        if kept:
            connection.execute(insert(table), kept)


def _desk_row(room_id: int, player: int, desk: Desk) -> dict[str, object]:
    return {"room_id": room_id, "player": player, "data": msgspec.json.encode(desk).decode()}


def _try_row(room_id: int, first_try: FirstTry) -> dict[str, object]:
    player, n, unix_ms, attempt = first_try
    when = {"room_id": room_id, "player": player, "n": n, "lesson": attempt.lesson, "at": unix_ms}
    return {**when, "fact": str(attempt.fact), "right": attempt.right, "took_ms": attempt.took_ms}
