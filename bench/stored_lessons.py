"""A class with many lessons of three rounds at seven tables, which is quick to make, for runs under load."""

from contextlib import closing
from dataclasses import replace
from itertools import count
from random import Random

from sqlalchemy import func, select, text, update

from bench.simulated_class import new_class, play_tables
from harness.term import sum_up_now
from potion_engine.seating import seat_in_order, table_sizes
from potion_server.protocol.pictures import PICTURES
from potion_server.protocol.settings import Settings
from potion_server.storage.database import FILE_NAME, Database
from potion_server.storage.rooms import Player, RoomRecord, create_room, save_room
from potion_server.storage.rounds import Entry, RoundRecord, Step, StepWrite, save_steps
from potion_server.storage.schema import events, rounds

YEAR = 100
ROUNDS_A_LESSON = 3
DIFFERENT_ROUNDS = 10
FIRST_LESSON_AT = 1_600_000_000_000
DAY_MS, ROUND_MS = 86_400_000, 600_000
COPY_ROUND = text(
    "INSERT INTO events (room_id, round_id, seq, version, at, kind, data) "
    "SELECT room_id, :new, seq, :new, at, kind, data FROM events WHERE room_id = :room AND round_id = :old"
)


def store_lessons(folder, lessons, summed_up=True):
    """Returns the room's code and the number of events. The first rounds are played, and the rest copied."""
    rng, round_ids = Random(0), count(1)
    usual_ms = new_class(rng)
    plan = seat_in_order(sorted(usual_ms, key=usual_ms.get), table_sizes(len(usual_ms), "auto"), rng)
    tables = sorted(set(plan.values()))
    with closing(Database(folder / FILE_NAME)) as database, database.engine.begin() as connection:
        room = create_room(
            connection, RoomRecord("A year", Settings(), FIRST_LESSON_AT, lesson=lessons + 1, epoch=0)
        )
        for index in range(lessons * ROUNDS_A_LESSON):
            day, number = divmod(index, ROUNDS_A_LESSON)
            started_at = FIRST_LESSON_AT + day * DAY_MS + number * ROUND_MS
            played = play_tables(usual_ms, plan, rng) if index < DIFFERENT_ROUNDS else {}
            for table in tables:
                id = next(round_ids)
                entries = [Entry(id, seq, at, event) for seq, (at, event) in enumerate(played.get(table, ()))]
                begun = Step(entries, begun=RoundRecord(id, day + 1, "fast", "to-10", started_at))
                save_steps(connection, [StepWrite(room.id, room.epoch, table, id, begun)])
                if not played:
                    old = id - DIFFERENT_ROUNDS * len(tables)
                    connection.execute(COPY_ROUND, {"room": room.id, "new": id, "old": old})
        connection.execute(update(rounds).values(on_table=False))
        children = [Player(child, f"Child {child}", PICTURES[child]) for child in usual_ms]
        save_room(
            connection, replace(room, next_player=len(children) + 1, counted_from=next(round_ids)), children
        )
        if summed_up:
            sum_up_now(connection, room, usual_ms)
        return room.code, connection.scalar(select(func.count()).select_from(events))
