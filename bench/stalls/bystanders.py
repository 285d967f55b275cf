"""The class that plays meanwhile, and how long each of its verdicts takes."""

import asyncio
import time
from contextlib import asynccontextmanager
from itertools import cycle

from bench.simulated_class import CHILDREN
from harness.tablet import right_shout

MOVE_EVERY_S = 0.01


@asynccontextmanager
async def playing_class(client):
    """Gives the list to which each wait is added, in seconds."""
    room, waits = await client.room(deal_every_ms=500, potions=60), []
    tablets = await room.tablets(CHILDREN)
    await room.start(*tablets)

    async def move(tablet):
        # With nothing to brew, a child makes a move that is refused. That verdict too waits for its commit.
        shout, began = right_shout(tablet.view), time.perf_counter()
        id = await (tablet.send_move("shout", **shout) if shout else tablet.send_move("pass"))
        await tablet.verdict(id)
        waits.append(time.perf_counter() - began)
        tablet.received.clear()

    async def play():
        moving = {}
        async with asyncio.TaskGroup() as moves:
            for tablet in cycle(tablets):
                if tablet not in moving or moving[tablet].done():
                    moving[tablet] = moves.create_task(move(tablet))
                await asyncio.sleep(MOVE_EVERY_S)

    async def start_again():
        while True:
            await asyncio.sleep(1)
            if any(tablet.view["phase"] == "over" for tablet in tablets):
                await client.http.post(f"{room.path}/commands", json={"do": "start"})

    async with asyncio.TaskGroup() as both:
        tasks = [both.create_task(play()), both.create_task(start_again())]
        yield waits
        for task in tasks:
            task.cancel()
