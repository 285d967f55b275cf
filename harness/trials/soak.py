"""Rooms made, played and ended as sockets come and go, and what that leaves in the server."""

import asyncio
import json
import os
import sys
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import mean

import psutil

from harness.process import server_process
from harness.results import Row, at_least
from harness.trials import classroom
from harness.trials.gauged_server import ANSWER, QUESTION
from harness.trials.player import Player, dialler, until
from potion_server.room.registry import PUT_AWAY_AFTER_MS

SOAK_S = 600
SAMPLES = 19
ROOMS_AT_ONCE = 3
LESSON_S = 6
GAUGED = (sys.executable, "-m", "harness.trials.gauged_server")
# The database's connections are opened as they are needed: up to four, each with its file and its log.
SPARE_FILES = 8


async def gauge(process):
    (process.folder / QUESTION).touch()
    assert await until(lambda: not (process.folder / QUESTION).exists(), 60), "the gauge did not answer"
    server = psutil.Process(process.pid)
    return json.loads((process.folder / ANSWER).read_text()) | {
        "files": server.num_handles() if psutil.WINDOWS else server.num_fds(),
        "sockets": len(server.net_connections()),
        "memory_mb": round(server.memory_info().rss / 2**20, 1),
    }


async def at_rest(process, put_away_ms):
    """The gauge once all that should go has gone, or has had time to."""
    deadline = asyncio.get_running_loop().time() + 1.5 * put_away_ms / 1000 + 15
    while True:
        await asyncio.sleep(put_away_ms / 10_000)
        reading = await gauge(process)
        idle = not (reading["rooms"] or reading["tables"] or reading["links"]) and reading["sockets"] == 1
        if idle or asyncio.get_running_loop().time() > deadline:
            return reading


async def lesson(client, rng, lesson_s, done):
    room = await client.room(**rng.choice(classroom.KINDS_OF_ROOM) | {"deal_every_ms": 300})
    players = [Player(room.code, dialler(client.port), Random(rng.random()), (0.1, 0.6)) for _ in range(4)]
    async with AsyncExitStack() as stack:
        await classroom.seat(stack, players)
        never_joins = await room.connect()
        await room.do("start")
        for _ in range(4):
            await asyncio.sleep(lesson_s / 4)
            await rng.choice(players).hang_up()
            await room.live(socket=rng.choice(("live", "projector")))
        never_joins.socket.transport.abort()
        # Some classes simply walk away from their round.
        if rng.random() < 0.8:
            await room.do("end")
            await room.api("GET", "/report.json")
        if rng.random() < 0.3:
            await room.api("DELETE")
    done.update(
        rooms=1,
        sockets=5 + sum(player.history.connections for player in players),
        moves=sum(len(player.history.moves) for player in players),
    )


async def load(client, rng, for_s, lesson_s):
    end, done = asyncio.get_running_loop().time() + for_s, Counter()

    async def lessons(rng):
        while asyncio.get_running_loop().time() < end:
            await lesson(client, rng, lesson_s, done)

    await asyncio.gather(*(lessons(Random(rng.random())) for _ in range(ROOMS_AT_ONCE)))
    return done


async def trial(
    folder, soak_s=SOAK_S, lesson_s=LESSON_S, put_away_ms=PUT_AWAY_AFTER_MS, samples=SAMPLES, command=GAUGED
):
    """The rows about the server at rest before and after, and the gauge's readings under load."""
    rng = Random(0)
    env = {
        "SOAK_FOLDER": str(folder),
        "SOAK_PUT_AWAY_MS": str(put_away_ms),
        "PYTHONPATH": os.pathsep.join(
            filter(None, (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")))
        ),
    }
    async with server_process(folder, env=env, command=command) as (process, client):
        # An idle HTTP connection would be counted as a socket left open.
        client.http.headers["connection"] = "close"
        await load(client, rng, soak_s / 20, lesson_s)
        before = await at_rest(process, put_away_ms)
        loading, readings = asyncio.create_task(load(client, rng, soak_s, lesson_s)), []
        began = asyncio.get_running_loop().time()
        for sample in range(1, samples + 1):
            # A reading takes time, and the last must still fall under load.
            await asyncio.sleep(began + sample * soak_s / (samples + 1) - asyncio.get_running_loop().time())
            readings.append(await gauge(process))
        done = await loading
        after = await at_rest(process, put_away_ms)
        output = process.output

    def compared(name, what, target, most):
        return Row(
            f"{what} at rest, before and after", f"{before[name]}, {after[name]}", target, after[name] <= most
        )

    return [
        at_least("rooms made", done["rooms"], ROOMS_AT_ONCE),
        Row("sockets opened; moves", f"{done['sockets']}; {done['moves']}"),
        compared("tasks", "tasks", "no more", before["tasks"]),
        compared("sockets", "sockets", "the listener", 1),
        compared("files", "open files", f"at most {SPARE_FILES} more", before["files"] + SPARE_FILES),
        *(compared(name, f"{name} in memory", "0", 0) for name in ("rooms", "tables", "links")),
        compared("objects", "Python objects", "at most 5% more", 1.05 * before["objects"]),
        classroom.log_row(output),
    ], readings


def flatness_rows(readings):
    """The first third is left out: until rooms begin to be put away, everything grows."""
    third = len(readings) // 3
    rows = []
    for name, what, growth in (
        ("memory_mb", "memory, MB", 0.05),
        ("tasks", "tasks", 0.25),
        ("files", "open files", 0.25),
    ):
        middle, last = (
            mean(each[name] for each in part) for part in (readings[third:-third], readings[-third:])
        )
        flat = last <= middle * (1 + growth)
        rows.append(
            Row(
                f"{what} under load, middle and last third",
                f"{middle:.1f}, {last:.1f}",
                f"at most {growth:.0%} more",
                flat,
            )
        )
    return rows
