"""A class on its way in from a file. Until its last commit it has no name, no code and no teacher."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from sqlalchemy import Connection, RowMapping, Table, insert, select, update

from potion_server.storage.erasing import NOBODY
from potion_server.storage.rooms import Player, RoomRecord, create_room, find_room, free_code, save_room
from potion_server.storage.schema import rooms
from potion_server.words.names import MAX_NAME_LENGTH

ARRIVING = -1  # in place of its teacher
# Longer than any file takes, so that no node gives up a class that another is still writing.
GIVEN_UP_AFTER_MS = 60 * 60 * 1000


def begin(connection: Connection, record: RoomRecord, now: int) -> int:
    """Returns the room's id."""
    id = create_room(connection, replace(record, name="", teacher=ARRIVING, active_at=now)).id
    connection.execute(update(rooms).where(rooms.c.id == id).values(code=f"arriving {secrets.token_hex(8)}"))
    return id


def add_rows(connection: Connection, table: Table, room_id: int, rows: Sequence[RowMapping]) -> None:
    connection.execute(insert(table), [{**row, "room_id": room_id} for row in rows])


def finish(connection: Connection, record: RoomRecord, children: Sequence[Player]) -> RoomRecord:
    """It keeps its code where that is free, since printed cards carry it. No other class is touched."""
    if find_room(connection, record.code):
        # Beside its original it is a copy, whose children go their own way.
        record = replace(record, code=free_code(connection))
        children = [replace(child, identity=None) for child in children]
    record = replace(record, name=_unlike_the_others(connection, record))
    save_room(connection, record, children)
    connection.execute(update(rooms).where(rooms.c.id == record.id).values(teacher=record.teacher))
    return record


def give_up(connection: Connection, ids: Sequence[int]) -> None:
    """Leaves them to the eraser."""
    connection.execute(
        update(rooms).where(rooms.c.id.in_(ids), rooms.c.teacher == ARRIVING).values(teacher=NOBODY)
    )


def left_by_a_crash(connection: Connection, now: int) -> list[int]:
    is_stale = (rooms.c.teacher == ARRIVING) & (rooms.c.active_at < now - GIVEN_UP_AFTER_MS)
    return list(connection.scalars(select(rooms.c.id).where(is_stale)))


def _unlike_the_others(connection: Connection, record: RoomRecord) -> str:
    taken = set(connection.scalars(select(rooms.c.name).where(rooms.c.teacher == record.teacher))) - {""}
    endings = (f" ({n})" if n > 1 else "" for n in count(1))
    names = (record.name[: MAX_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(name for name in names if name not in taken)
