"""A school whose every class has a year behind it.

One class's year is played, by `harness.term`. A whole copy for each class would take gigabytes, so the others
get all that a server reads of a class in play, and no events, first tries or children's summaries.
"""

import shutil
from contextlib import closing, contextmanager
from secrets import token_hex

from sqlalchemy import insert, literal, select, true

from harness.term import store_term, sum_up_now
from potion_server.runtime.limits import VERDICTS_REMEMBERED
from potion_server.storage.database import FILE_NAME, Database
from potion_server.storage.rooms import create_room, find_room
from potion_server.storage.schema import desks, players, rooms, rounds, summaries, verdicts
from potion_server.storage.summaries import WHOLE_CLASS

_COPIED = {
    players: true(),
    desks: true(),
    rounds: true(),
    verdicts: true(),
    summaries: summaries.c.player == WHOLE_CLASS,
}


@contextmanager
def _connected(folder):
    with closing(Database(folder / FILE_NAME)) as database, database.engine.begin() as connection:
        yield connection


def store_year(folder, lessons):
    """Returns the size of the file. The folder may hold the year already."""
    with _connected(folder) as connection:
        if not connection.scalar(select(rooms.c.id)):
            room = store_term(connection, lessons)
            sum_up_now(connection, room, range(1, room.next_player))
        if not connection.scalar(select(verdicts.c.id)):
            children = connection.execute(select(players.c.room_id, players.c.id)).all()
            rows = [
                {"room_id": room_id, "player": child, "move": token_hex(8), "result": "brewed"}
                for _ in range(VERDICTS_REMEMBERED)
                for room_id, child in children
            ]
            connection.execute(insert(verdicts), rows)
    return (folder / FILE_NAME).stat().st_size


def copy_year(kept, folder, classes):
    """Returns each class's code."""
    shutil.copy(kept / FILE_NAME, folder)
    with _connected(folder) as connection:
        first = find_room(connection, connection.scalar(select(rooms.c.code)))
        others = [create_room(connection, first) for _ in range(classes - 1)]
        for room in others:
            for table, wanted in _COPIED.items():
                columns = [each for each in table.c if each is not verdicts.c.id]
                values = (literal(room.id) if each.name == "room_id" else each for each in columns)
                rows = select(*values).where(table.c.room_id == first.id, wanted)
                connection.execute(insert(table).from_select(columns, rows))
    return [room.code for room in (first, *others)]
