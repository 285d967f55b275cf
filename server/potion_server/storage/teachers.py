"""Teachers, and the digests of their keys, sign-ins and invitations."""

from typing import Any, Literal

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from potion_server.protocol.answers import Colleague, Key
from potion_server.runtime.limits import MAX_KEYS
from potion_server.storage.schema import FIRST_TEACHER, credentials, players, rooms, teachers
from potion_server.words.refusal import Refusal

Kind = Literal["key", "sign_in", "invitation"]


def find_credential(connection: Connection, kind: Kind, digest: str) -> Row[Any, Any] | None:
    query = select(credentials.c.teacher, credentials.c.created_at)
    return connection.execute(query.where(credentials.c.digest == digest, credentials.c.kind == kind)).first()


def add_credential(connection: Connection, teacher: int, kind: Kind, name: str, digest: str, now: int) -> int:
    _check_exists(connection, teacher)
    if kind == "key" and len(list_keys(connection, teacher)) >= MAX_KEYS:
        raise Refusal("too_many_keys", 409, limit=MAX_KEYS)
    if kind == "invitation":
        connection.execute(
            delete(credentials).where(credentials.c.teacher == teacher, credentials.c.kind == kind)
        )
    row = {"teacher": teacher, "kind": kind, "name": name, "digest": digest, "created_at": now}
    return int(connection.execute(insert(credentials).returning(credentials.c.id), row).scalar_one())


def list_keys(connection: Connection, teacher: int) -> list[Key]:
    own_keys = select(credentials).where(credentials.c.teacher == teacher, credentials.c.kind == "key")
    rows = connection.execute(own_keys.order_by(credentials.c.id))
    return [Key(row.id, row.name, row.created_at) for row in rows]


def revoke_key(connection: Connection, teacher: int, key: int) -> None:
    if key not in (each.id for each in list_keys(connection, teacher)):
        raise Refusal("no_such_key", 404)
    connection.execute(delete(credentials).where(credentials.c.id == key))


def revoke_sign_in(connection: Connection, digest: str) -> None:
    connection.execute(
        delete(credentials).where(credentials.c.digest == digest, credentials.c.kind == "sign_in")
    )


def list_colleagues(connection: Connection) -> list[Colleague]:
    """Every teacher but the first."""
    classes = (
        select(func.count()).where(rooms.c.teacher == teachers.c.id, ~rooms.c.practice).scalar_subquery()
    )
    query = select(teachers.c.id, teachers.c.name, classes).where(teachers.c.id != FIRST_TEACHER)
    rows = connection.execute(query.order_by(teachers.c.id))
    return [Colleague(*row) for row in rows]


def add_teacher(connection: Connection, name: str) -> int:
    return int(connection.execute(insert(teachers).values(name=name).returning(teachers.c.id)).scalar_one())


def remove_teacher(connection: Connection, teacher: int) -> None:
    """Their classes pass to the first teacher, so that no child's results are lost. Their own seats end."""
    _check_exists(connection, teacher)
    theirs = select(rooms.c.id).where(rooms.c.teacher == teacher)
    own_seats = players.c.room_id.in_(theirs) & players.c.teacher
    for seats in (own_seats, players.c.room_id.in_(theirs.where(rooms.c.practice))):
        connection.execute(update(players).where(seats).values(token_digest=None, lesson=0))
    connection.execute(update(rooms).where(rooms.c.teacher == teacher).values(teacher=FIRST_TEACHER))
    connection.execute(delete(credentials).where(credentials.c.teacher == teacher))
    connection.execute(delete(teachers).where(teachers.c.id == teacher))


def removed_among(connection: Connection, ids: set[int]) -> set[int]:
    return ids - set(connection.scalars(select(teachers.c.id)))


def _check_exists(connection: Connection, teacher: int) -> None:
    if removed_among(connection, {teacher}):
        raise Refusal("no_such_teacher", 404)
