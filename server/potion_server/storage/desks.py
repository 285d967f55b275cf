"""Children's desks, and their first tries at tasks, as stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, bindparam, delete, insert, select, update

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
