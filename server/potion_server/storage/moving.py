"""A child who has been in several classes: finding them in each, and carrying their progress across."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, Text, cast, delete, func, insert, literal, select

from potion_engine.desk import Desk
from potion_engine.events import Joined
from potion_server.storage.rooms import Player, RoomRecord
from potion_server.storage.schema import desks, events, players, rooms, summaries


class Enrolment(NamedTuple):
    """A child, in one class."""

    code: str
    name: str
    player: int
    is_present: bool  # neither removed from it nor in the archive


class Carried(NamedTuple):
    source: int  # the child's id in the class that they leave
    target: int
    desk: Desk


def identity_of(room: RoomRecord, child: Player) -> str:
    """A child goes by their first class and their id in it, so a copy from before any move knows them too."""
    return child.identity or f"{room.code}:{child.id}"


# The same, for a query that joins `players` to `rooms`.
STORED_IDENTITY: ColumnElement[str] = func.coalesce(
    players.c.identity, rooms.c.code + ":" + cast(players.c.id, Text)
)


def enrolments(connection: Connection, teacher: int, identity: str) -> list[Enrolment]:
    query = select(rooms.c.code, rooms.c.name, players.c.id, ~players.c.removed & ~rooms.c.archived).where(
        players.c.room_id == rooms.c.id, rooms.c.teacher == teacher, STORED_IDENTITY.in_([identity])
    )
    return [Enrolment(*row) for row in connection.execute(query.order_by(rooms.c.id))]


def was_a_partner(connection: Connection, room_id: int, player: int) -> bool:
    joins = select(events.c.data).where(events.c.room_id == room_id, events.c.kind == Joined.__name__)
    return any(msgspec.json.decode(data, type=Joined).partner == player for data in connection.scalars(joins))


def carry(connection: Connection, source: int, target: int, children: Iterable[Carried]) -> None:
    """`source` and `target` are rooms' ids. Moves and first tries stay where they were made."""
    for child in children:
        connection.execute(delete(desks).where(desks.c.room_id == target, desks.c.player == child.target))
        data = msgspec.json.encode(child.desk).decode()
        connection.execute(insert(desks).values(room_id=target, player=child.target, data=data))
        _carry_summaries(connection, source, target, child)


def _carry_summaries(connection: Connection, source: int, target: int, child: Carried) -> None:
    """They are numbered below all of the new class's. A child who comes back has some of them already."""
    held = summaries.alias("held")
    of_child = (summaries.c.room_id == source) & (summaries.c.player == child.source)
    is_held = (held.c.room_id == target) & (held.c.player == child.target)
    last = connection.scalar(select(func.max(summaries.c.lesson)).where(of_child))
    if last is None:
        return
    # A lesson that was carried while it was going on may have grown since.
    own = select(held.c.at).where(held.c.room_id == source, held.c.player == child.source, held.c.lesson > 0)
    carried = (
        (summaries.c.room_id == target) & (summaries.c.player == child.target) & (summaries.c.lesson < 1)
    )
    connection.execute(delete(summaries).where(carried, summaries.c.at.in_(own)))
    lowest = min(connection.scalar(select(func.min(held.c.lesson)).where(is_held)) or 0, 0)
    renumbered = summaries.c.lesson - (last - lowest + 1)
    rows = select(literal(target), literal(child.target), renumbered, summaries.c.at, summaries.c.data).where(
        of_child, summaries.c.at.not_in(select(held.c.at).where(is_held))
    )
    connection.execute(insert(summaries).from_select(["room_id", "player", "lesson", "at", "data"], rows))
