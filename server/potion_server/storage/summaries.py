"""Lessons summed up, as stored. What a row's `data` holds is `learning.summary`'s to say."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from potion_server.storage.nodes import check_epochs
from potion_server.storage.rooms import RoomRecord
from potion_server.storage.schema import players, summaries

WHOLE_CLASS = 0
# A row that is dated after the year 2200 is malformed, and could not be shown on every system.
_DATES_MS = 0, 7_258_118_400_000


class SummaryRow(NamedTuple):
    player: int
    lesson: int
    at: int
    data: str


_ROWS = select(*(summaries.c[name] for name in SummaryRow._fields))


def load_summaries(
    connection: Connection, room_id: int, player: int, lessons: Collection[int] | None = None
) -> Sequence[tuple[int, int, str]]:
    """Each one's lesson, time and data. With `lessons`, those from the least of them to the greatest."""
    query = select(summaries.c.lesson, summaries.c.at, summaries.c.data)
    query = query.where(summaries.c.room_id == room_id, summaries.c.player == player)
    query = query.where(summaries.c.at.between(*_DATES_MS))
    if lessons is not None:
        query = query.where(summaries.c.lesson.between(min(lessons, default=1), max(lessons, default=0)))
    return connection.execute(query.order_by(summaries.c.lesson)).all()


def summaries_before(
    connection: Connection, room_id: int, player: int, lesson: int, at: int
) -> Iterator[SummaryRow]:
    """The child's latest few, newest first, of this class's lessons and of those that they brought along."""
    query = _ROWS.where(summaries.c.room_id == room_id, summaries.c.player == player)
    own = query.where(summaries.c.lesson.between(1, lesson - 1)).order_by(summaries.c.lesson.desc())
    brought = query.where(summaries.c.lesson < 1, summaries.c.at <= at).order_by(summaries.c.lesson.desc())
    rows = [SummaryRow(*row) for each in (own, brought) for row in connection.execute(each.limit(3))]
    return iter(sorted(rows, key=lambda row: -row.at))


def save_summaries(connection: Connection, room: RoomRecord, rows: Sequence[SummaryRow]) -> None:
    """They take the place of all that their lessons had."""
    check_epochs(connection, {(room.id, room.epoch)})
    # A child may have been erased while their lesson was being summed up.
    known = {WHOLE_CLASS, *connection.scalars(select(players.c.id).where(players.c.room_id == room.id))}
    of_room = (summaries.c.room_id == room.id) & summaries.c.player.in_(known)
    connection.execute(delete(summaries).where(of_room, summaries.c.lesson.in_({row.lesson for row in rows})))
    connection.execute(
        insert(summaries), [{"room_id": room.id, **row._asdict()} for row in rows if row.player in known]
    )
