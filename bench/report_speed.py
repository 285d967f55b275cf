"""How long the report on a year of one class takes to open: `python -m bench.report_speed`.

The real command serves a database of simulated lessons, each of three rounds at seven tables. The server
keeps no report in memory, so every opening reads all the events.
"""

import asyncio
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from statistics import median

import psutil
from sqlalchemy import func, select, text, update

from bench.simulated_class import new_class, play_tables
from harness.process import server_process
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
OPENINGS = 5
TARGET_S, TARGET_GROWTH = 1, 11
FIRST_LESSON_AT = 1_600_000_000_000
DAY_MS, ROUND_MS = 86_400_000, 600_000
COPY_ROUND = text(
    "INSERT INTO events (room_id, round_id, seq, version, at, kind, data) "
    "SELECT room_id, :new, seq, :new, at, kind, data FROM events WHERE room_id = :room AND round_id = :old"
)


def store_lessons(folder, lessons):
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
        return room.code, connection.scalar(select(func.count()).select_from(events))


async def seconds_to_get(client, path):
    began = time.perf_counter()
    (await client.http.get(path, timeout=120)).raise_for_status()
    return time.perf_counter() - began


async def longest_wait_during(client, path):
    """How long anyone else's request can be held up by a report."""
    opening, waits = asyncio.create_task(seconds_to_get(client, path)), []
    while not opening.done():
        waits.append(await seconds_to_get(client, "/healthz"))
        await asyncio.sleep(0.01)
    await opening
    return max(waits)


async def measure(lessons):
    with tempfile.TemporaryDirectory() as folder:
        code, stored = store_lessons(Path(folder), lessons)
        path = f"/api/rooms/{code}/report"
        async with server_process(folder) as (process, client):
            server = psutil.Process(process.pid)
            cpu_before = sum(server.cpu_times()[:2])
            times = [await seconds_to_get(client, f"{path}.json") for _ in range(OPENINGS)]
            cpu = (sum(server.cpu_times()[:2]) - cpu_before) / OPENINGS
            one_lesson = await seconds_to_get(client, f"{path}.json?lesson=latest")
            workbook = await seconds_to_get(client, f"{path}.xlsx") if lessons == YEAR else None
            wait = await longest_wait_during(client, f"{path}.json")
    cells = [f"{s:.2f} s" if s else "" for s in (times[0], median(times), cpu, one_lesson, workbook)]
    print(f"| {lessons} | {stored:,} | {' | '.join(cells)} | {wait * 1000:.0f} ms |", flush=True)
    return times


async def main():
    times = f"first opening | median of {OPENINGS} | server CPU, each | one lesson | xlsx | longest stall"
    print(f"| lessons | events | {times} |")
    print("| --- " * 8 + "|")
    year, decade = await measure(YEAR), await measure(10 * YEAR)
    growth = median(decade) / median(year)
    print(f"\nTen times the data takes {growth:.1f} times as long.")
    if year[0] >= TARGET_S or growth > TARGET_GROWTH:
        raise SystemExit(f"The targets are under {TARGET_S} s for a year, and at most {TARGET_GROWTH} times.")


if __name__ == "__main__":
    asyncio.run(main())
