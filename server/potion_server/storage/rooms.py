"""Rooms and their players, as stored."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

import msgspec
from sqlalchemy import Connection, delete, func, insert, select, update

from potion_server.protocol.answers import ListedRoom
from potion_server.protocol.routine import Routine
from potion_server.protocol.settings import Faces, GivenDeck, Settings, TableSettings
from potion_server.runtime.limits import MAX_ROOMS
from potion_server.storage.nodes import NotHere
from potion_server.storage.schema import (
    FIRST_TEACHER,
    desks,
    first_tries,
    players,
    rooms,
    summaries,
    verdicts,
)
from potion_server.words.refusal import Refusal

_JSON_COLUMNS = ("settings", "table_settings", "kept_deck", "routine")


@dataclass(frozen=True, slots=True)
class RoomRecord:
    name: str
    settings: Settings
    active_at: int
    id: int = 0
    code: str = ""
    table_settings: Mapping[int, TableSettings] = field(default_factory=dict)
    practice: bool = False  # the room is kept for a teacher's demo
    locked: bool = False
    lesson: int = 1
    epoch: int = -1  # goes up each time that a node takes the room or gives it up
    node: str | None = None
    teacher: int = FIRST_TEACHER
    next_player: int = 1  # ids are never used again, since old events hold them
    address: str | None = None  # where the tablets that remember a seat found it
    kept_deck: GivenDeck | None = None  # the teacher's own, while a level is played in its place
    counted_from: int = 0  # the class's total is of the rounds from this id on
    routine: Routine | None = None
    paused: bool = False  # the teacher has stopped the warm-up, and the routine's clock
    archived: bool = False

    @property
    def has_warm_up(self) -> bool:
        return self.settings.warm_up or self.routine is not None


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    picture: str
    teacher: bool = False
    listed: bool = False
    removed: bool = False
    token_digest: str | None = None
    lesson: int = 0  # the lesson in which a tablet last claimed this seat
    table: int | None = None
    sat: int = 0  # the order of sitting down
    partner: int | None = None
    beside: int | None = None
    same_tablet: bool = False  # shares a tablet with `beside`, so the two are never parted
    home: int | None = None  # the table that the teacher arranged for the child, from lesson to lesson
    placed: bool = False  # the teacher has settled who sits here today, so evening out leaves the child be
    provisional: bool = False  # made by a tap in this lesson, and nothing has come of it yet
    list_key: str | None = None  # by which a class list that is given again finds the child
    step: str | None = None  # the one that the teacher has pinned the child to
    identity: str | None = None  # the same in every class that the child has been moved between
    language: str | None = None  # the child's own, as is `faces`; without one, the class's
    faces: Faces | None = None
    calm: bool = False
    circle: int | None = None  # the same for those who last shared a screen, even if one has since come alone

    def risen(self) -> "Player":
        """Away from any table. One who was removed has no home to come back to either."""
        return replace(self, table=None, placed=False, home=None if self.removed else self.home)

    @property
    def seated_at(self) -> int | None:
        """A removed child keeps `table`, in case that is undone, but does not sit there."""
        return None if self.removed else self.table


def create_room(connection: Connection, record: RoomRecord) -> RoomRecord:
    if connection.execute(select(func.count()).select_from(rooms)).scalar_one() >= MAX_ROOMS:
        raise Refusal("too_many_rooms", 409, limit=MAX_ROOMS)
    code = free_code(connection)
    row = _room_row(replace(record, code=code))
    room_id = connection.execute(insert(rooms).values(row).returning(rooms.c.id)).scalar_one()
    return replace(record, id=room_id, code=code)


def free_code(connection: Connection) -> str:
    # Digits, because a child who cannot read can copy them, on any keyboard.
    while find_room(connection, code := str(100_000 + secrets.randbelow(900_000))):
        pass
    return code


def find_room(connection: Connection, code: str) -> RoomRecord | None:
    row = connection.execute(select(rooms).where(rooms.c.code == code)).mappings().first()
    if row is None:
        return None
    parsed = {
        "settings": msgspec.json.decode(row["settings"], type=Settings),
        "table_settings": msgspec.json.decode(row["table_settings"], type=dict[int, TableSettings]),
        "kept_deck": msgspec.json.decode(row["kept_deck"] or "null", type=GivenDeck | None),
        "routine": msgspec.json.decode(row["routine"] or "null", type=Routine | None),
    }
    return RoomRecord(**{**row, **parsed})


def teacher_of_room(connection: Connection, room_id: int) -> int | None:
    return connection.execute(select(rooms.c.teacher).where(rooms.c.id == room_id)).scalar()


def demo_room_code(connection: Connection, teacher: int) -> str | None:
    return connection.execute(
        select(rooms.c.code).where(rooms.c.practice, rooms.c.teacher == teacher)
    ).scalar()


def list_rooms(connection: Connection, teacher: int) -> list[ListedRoom]:
    is_child = (players.c.room_id == rooms.c.id) & ~players.c.removed & ~players.c.teacher
    children = select(func.count()).where(is_child).scalar_subquery().label("children")
    query = select(rooms.c.code, rooms.c.name, children, rooms.c.active_at, rooms.c.archived).where(
        ~rooms.c.practice
    )
    latest_first = query.where(rooms.c.teacher == teacher).order_by(
        rooms.c.archived, rooms.c.active_at.desc(), rooms.c.id.desc()
    )
    return [ListedRoom(*row) for row in connection.execute(latest_first)]


def load_players(connection: Connection, room_id: int) -> list[Player]:
    rows = connection.execute(select(players).where(players.c.room_id == room_id).order_by(players.c.id))
    return [msgspec.convert(row, Player, from_attributes=True) for row in rows]


def save_room(
    connection: Connection, record: RoomRecord, changed: Iterable[Player] = (), erased: Iterable[int] = ()
) -> None:
    row = _room_row(record)
    del row["teacher"]  # changed only by removing a teacher, which any node can do
    at_epoch = update(rooms).where(rooms.c.id == record.id, rooms.c.epoch == record.epoch)
    if not connection.execute(at_epoch.values(row)).rowcount:
        raise NotHere
    rows = [{"room_id": record.id, **msgspec.to_builtins(player)} for player in changed]
    if gone := [*erased, *(row["id"] for row in rows)]:
        connection.execute(delete(players).where(players.c.room_id == record.id, players.c.id.in_(gone)))
    if rows:
        connection.execute(insert(players), rows)
    for player in erased:
        for table in (verdicts, desks, first_tries, summaries):
            connection.execute(delete(table).where(table.c.room_id == record.id, table.c.player == player))


def _room_row(record: RoomRecord) -> dict[str, Any]:
    row = {each.name: getattr(record, each.name) for each in fields(RoomRecord) if each.name != "id"}
    return row | {column: msgspec.json.encode(row[column]).decode() for column in _JSON_COLUMNS}
