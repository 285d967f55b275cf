"""Erasures as they are stored, so that any can be finished after a crash."""

import secrets
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, select, tuple_, update

from potion_server.storage.nodes import NotHere
from potion_server.storage.preferences import load_preferences, save_preference
from potion_server.storage.rooms import RoomRecord
from potion_server.storage.schema import (
    desks,
    events,
    first_tries,
    players,
    preferences,
    rooms,
    rounds,
    summaries,
    verdicts,
)
from potion_server.storage.stand_ins import revoke_link

ROWS_AT_ONCE = 500
# The teacher of a class that is erased, while its results are being deleted.
NOBODY = 0
_MARK = "erasing "


class Erased(NamedTuple):
    """A class, or a child in it. With `identity`, that child in all of the teacher's classes."""

    code: str
    player: int | None = None
    identity: str | None = None


class Mark(NamedTuple):
    """Says that deleted rows may still be in the files, which tables held names, and whose they were."""

    name: str
    tables: tuple[str, ...]
    erased: Erased | None = None


class Unfinished(NamedTuple):
    marks: list[Mark]
    rooms: list[int]


def new_mark(*tables: str, erased: Erased | None = None) -> Mark:
    return Mark(_MARK + secrets.token_hex(8), tables, erased)


def save_mark(connection: Connection, mark: Mark) -> None:
    whose = f"\n{msgspec.json.encode(mark.erased).decode()}" if mark.erased else ""
    save_preference(connection, mark.name, " ".join(mark.tables) + whose)


def clear_marks(connection: Connection, marks: list[Mark]) -> None:
    connection.execute(delete(preferences).where(preferences.c.name.in_([mark.name for mark in marks])))


def find_unfinished(connection: Connection) -> Unfinished:
    # Rooms first: the last of a room's rows goes in the commit that leaves its mark.
    erased = list(connection.scalars(select(rooms.c.id).where(rooms.c.teacher == NOBODY)))
    stored = load_preferences(connection).items()
    return Unfinished([_mark(name, value) for name, value in stored if name.startswith(_MARK)], erased)


def _mark(name: str, value: str) -> Mark:
    tables, _, whose = value.partition("\n")
    return Mark(name, tuple(tables.split()), msgspec.json.decode(whose, type=Erased) if whose else None)


def really_erased(connection: Connection, marks: list[Mark]) -> list[Erased]:
    """A mark is stored first, so its deletion may have been refused."""

    def is_there(erased: Erased) -> bool:
        query = select(rooms.c.id).where(rooms.c.code == erased.code)
        if erased.player is not None:
            query = query.where(players.c.room_id == rooms.c.id, players.c.id == erased.player)
        return connection.scalar(query) is not None

    return [mark.erased for mark in marks if mark.erased and not is_there(mark.erased)]


def erase_room(connection: Connection, record: RoomRecord) -> None:
    """Deletes the names, and leaves the rest where no code, teacher or node's write can reach it."""
    blank = {"code": f"erased {record.id}", "name": "", "address": None, "teacher": NOBODY, "node": None}
    at_epoch = update(rooms).where(rooms.c.id == record.id, rooms.c.epoch == record.epoch)
    if not connection.execute(at_epoch.values(**blank, epoch=record.epoch + 1)).rowcount:
        raise NotHere
    connection.execute(delete(players).where(players.c.room_id == record.id))
    revoke_link(connection, record.id)


def delete_some_results(connection: Connection, room_id: int) -> bool:
    """Of an erased room. Returns whether there is more to do."""
    room_left = ROWS_AT_ONCE
    for table in (desks, summaries, first_tries, events, verdicts, rounds):
        some = select(*table.primary_key).where(table.c.room_id == room_id).limit(room_left)
        room_left -= connection.execute(delete(table).where(tuple_(*table.primary_key).in_(some))).rowcount
        if not room_left:
            return True
    connection.execute(delete(rooms).where(rooms.c.id == room_id))
    save_mark(connection, new_mark())
    return False
