"""How long a year's report takes to open, and a next task to choose: `python -m bench.report_speed`.

The year is `harness.term`'s: 28 simulated children play the ten minutes on 190 days. Ten years are that one
ten times over. The last lesson is not over, so it is counted afresh. The server keeps no report in memory.
Playing the year takes minutes: with `--data FOLDER` it is kept there for the next run.
"""

import argparse
import asyncio
import shutil
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

import psutil
from sqlalchemy import func, insert, select, update

from harness.process import server_process
from harness.pupils import new_class
from harness.results import Row, print_table, report
from harness.ten_minutes import Lesson
from harness.term import YEAR, store_term, sum_up_now
from potion_engine.desk import Desk, Purpose, with_new_task
from potion_server.storage.database import FILE_NAME, Database
from potion_server.storage.desks import load_desks
from potion_server.storage.rooms import find_room
from potion_server.storage.schema import events, first_tries, rooms, rounds, summaries

OPENINGS = 7
TARGET_S, TARGET_GROWTH, TARGET_CHOOSING = 0.2, 10, 1.5
YEAR_MS = 52 * 7 * 86_400_000


@contextmanager
def connected(folder):
    with closing(Database(folder / FILE_NAME)) as database, database.engine.begin() as connection:
        yield connection


def store_year(folder):
    """Returns the room's record. The folder may hold the year already."""
    with connected(folder) as connection:
        code = connection.scalar(select(rooms.c.code)) or store_term(connection, YEAR).code
        room = replace(find_room(connection, code), lesson=YEAR + 1)
        sum_up_now(connection, room, range(1, room.next_player))
        connection.execute(update(rooms).values(lesson=YEAR))
        return room


def repeat_year(folder, room, years):
    with connected(folder) as connection:
        ids = room.counted_from
        for table, of_first_year, strides in (
            (rounds, rounds.c.id < ids, {"id": ids, "lesson": YEAR, "started_at": YEAR_MS}),
            (events, events.c.round_id < ids, {"round_id": ids}),
            (first_tries, first_tries.c.n < ids, {"n": ids, "lesson": YEAR, "at": YEAR_MS}),
            (summaries, summaries.c.lesson <= YEAR, {"lesson": YEAR, "at": YEAR_MS}),
        ):
            for year in range(1, years):
                moved = (
                    each + year * strides[each.name] if each.name in strides else each for each in table.c
                )
                connection.execute(insert(table).from_select(table.c, select(*moved).where(of_first_year)))
        connection.execute(update(rooms).values(lesson=years * YEAR, counted_from=years * ids))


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


async def measure(folder, code):
    """A row of the table, and the median time to open the whole report."""
    with connected(folder) as connection:
        stored = [connection.scalar(select(func.count()).select_from(each)) for each in (events, first_tries)]
    path = f"/api/rooms/{code}"
    async with server_process(folder) as (process, client):
        await seconds_to_get(client, path)  # the teacher comes from the class's page

        async def times(rest):
            return [await seconds_to_get(client, f"{path}/{rest}") for _ in range(OPENINGS)]

        server = psutil.Process(process.pid)

        def cpu_s():
            return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children()))

        before, whole = cpu_s(), await times("report.json")
        cpu = (cpu_s() - before) / OPENINGS
        recent, progress = await times("report.json?last=5"), await times("progress.json")
        files = [await seconds_to_get(client, f"{path}/{rest}") for rest in ("report.xlsx", "parents.html")]
        wait = await longest_wait_during(client, f"{path}/report.json")
    seconds = (whole[0], median(whole), cpu, median(recent), median(progress), *files)
    row = [*(f"{n:,}" for n in stored), *(f"{s:.2f} s" for s in seconds), f"{wait * 1000:.0f} ms"]
    return row, median(whole)


def choosing_us(folder, room):
    """After the year, and on the first day. In turns and the least of several, to favour neither."""
    rng = Random(0)
    pupils = new_class(rng)
    first_day = Lesson(pupils, dict.fromkeys(pupils, Desk()), 1, rng).only_warm_up().desks
    with connected(folder) as connection:
        after_a_year = load_desks(connection, room.id)

    def timed(desks):
        began, each = time.process_time(), [*desks.values()] * 50
        for desk in each:
            with_new_task(desk, Purpose("warm_up", desk.lesson), 0, 0, rng)
        return (time.process_time() - began) * 1e6 / len(each)

    return map(min, zip(*[(timed(after_a_year), timed(first_day)) for _ in range(7)], strict=True))


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        kept, folder = (
            (parser.parse_args().data or Path(scratch) / "kept").absolute(),
            Path(scratch) / "served",
        )
        room = store_year(kept)
        late_us, early_us = choosing_us(kept, room)
        shutil.copytree(kept, folder)
        year_row, year_s = await measure(folder, room.code)
        repeat_year(folder, room, 10)
        decade_row, decade_s = await measure(folder, room.code)
    times = (
        "first opening",
        f"median of {OPENINGS}",
        "server's CPU",
        "last five lessons",
        "progress",
        "xlsx",
        "parents' sheets",
    )
    print_table(("years", "events", "tasks", *times, "longest stall"), [(1, *year_row), (10, *decade_row)])
    growth = decade_s / year_s
    report(
        [
            Row("a year's report", f"{year_s:.2f} s", f"at most {TARGET_S} s", year_s <= TARGET_S),
            Row(
                "ten years'", f"{growth:.1f} times that", f"at most {TARGET_GROWTH}", growth <= TARGET_GROWTH
            ),
            Row(
                "a next task after the year; on the first day",
                f"{late_us:.0f} µs; {early_us:.0f} µs",
                "within a half",
                late_us <= TARGET_CHOOSING * early_us,
            ),
        ]
    )


if __name__ == "__main__":
    asyncio.run(main())
