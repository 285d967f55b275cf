"""A database at the stated limits."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import insert, select, text

from bench.stored_lessons import YEAR, store_lessons
from potion_server.protocol.pictures import PICTURES
from potion_server.protocol.settings import Settings
from potion_server.runtime.limits import MAX_SEATS, VERDICTS_REMEMBERED
from potion_server.storage.database import FILE_NAME, Database
from potion_server.storage.rooms import Player, RoomRecord, create_room, find_room, save_room
from potion_server.storage.schema import players, rooms


class School(NamedTuple):
    """Its data folder, and the codes of its classes."""

    folder: Path
    year: str
    decade: str
    crowd: str  # every seat taken, and each with more verdicts than are remembered
    small: list[str]


def store_school(folder, classes, decade_lessons):
    # The year is as an upgrade leaves it, so opening it sums it up.
    (year, _), (decade, _) = store_lessons(folder, YEAR, False), store_lessons(folder, decade_lessons)
    with closing(Database(folder / FILE_NAME)) as database, database.engine.begin() as connection:
        crowd = create_room(connection, RoomRecord("A crowd", Settings(), 0, next_player=MAX_SEATS + 1))
        seats = range(1, MAX_SEATS + 1)
        save_room(connection, crowd, [Player(n, f"Child {n}", PICTURES[n % len(PICTURES)]) for n in seats])
        for room in (crowd, find_room(connection, decade)):
            _add_verdicts(connection, room.id)
        small = _copy_class(connection, find_room(connection, year).id, classes)
    return School(folder, year, decade, crowd.code, small)


def _numbers(count):
    return f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"


def _add_verdicts(connection, room_id):
    connection.execute(
        text(
            f"{_numbers(VERDICTS_REMEMBERED + 200)} INSERT INTO verdicts (room_id, player, move, result)"
            " SELECT room_id, id, hex(randomblob(16)), 'late' FROM numbers CROSS JOIN players"
            f" WHERE room_id = {room_id}"
        )
    )


def _copy_class(connection, room_id, classes):
    """With its children, and without its results, until there are so many classes. Returns their codes."""
    model = dict(connection.execute(select(rooms).where(rooms.c.id == room_id)).mappings().one())
    taken = set(connection.scalars(select(rooms.c.code)))
    codes = [code for code in map(str, range(100_000, 100_000 + classes)) if code not in taken]
    ids = range(len(taken) + 1, classes + 1)
    codes = codes[: len(ids)]
    connection.execute(
        insert(rooms), [model | {"id": id, "code": code} for id, code in zip(ids, codes, strict=True)]
    )
    own = [column for column in players.c if column.name != "room_id"]
    copies = select(rooms.c.id, *own).join(players, players.c.room_id == room_id).where(rooms.c.id >= ids[0])
    connection.execute(insert(players).from_select(["room_id", *own], copies.order_by(rooms.c.id)))
    return codes
