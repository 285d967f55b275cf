"""The link by which somebody else runs one class for a day. A class has one at most."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from potion_server.storage.rooms import RoomRecord
from potion_server.storage.schema import credentials, rooms

LASTS_MS = 24 * 60 * 60 * 1000
KIND = "stand_in"


class StandIn(NamedTuple):
    teacher: int
    code: str
    until: int  # Unix ms


def find_stand_in(connection: Connection, digest: str) -> StandIn | None:
    """Expired ones too."""
    query = select(rooms.c.teacher, rooms.c.code, credentials.c.created_at + LASTS_MS).where(
        credentials.c.kind == KIND,
        credentials.c.digest == digest,
        credentials.c.room_id == rooms.c.id,
        credentials.c.teacher == rooms.c.teacher,
        ~rooms.c.archived,
    )
    row = connection.execute(query).first()
    return StandIn(*row) if row else None


def link_lasts_until(connection: Connection, room_id: int) -> int | None:
    made_at = connection.scalar(select(credentials.c.created_at).where(credentials.c.room_id == room_id))
    return None if made_at is None else int(made_at) + LASTS_MS


def replace_link(connection: Connection, room: RoomRecord, digest: str, now: int) -> None:
    revoke_link(connection, room.id)
    row = {"kind": KIND, "name": "", "digest": digest, "created_at": now}
    connection.execute(insert(credentials).values(**row, teacher=room.teacher, room_id=room.id))


def revoke_link(connection: Connection, room_id: int) -> None:
    connection.execute(delete(credentials).where(credentials.c.room_id == room_id))
