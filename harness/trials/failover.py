"""Faults of a node or of PostgreSQL in busy play behind nginx."""

import asyncio
import os
import signal
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import Random

import httpx
from sqlalchemy import make_url

from harness.cluster import running_cluster
from harness.results import at_least, none_of
from harness.trials import classroom
from harness.trials.audit import audit, read_store
from harness.trials.player import Player, dialler, until

REPEATS = 5
ROOMS = 6
# Long rounds, so that each fault falls in mid-round and no teacher is needed to go on.
SETTINGS = {"deal_every_ms": 300, "potions": 60, "table_size": None, "children_start": True}
# What a tablet is told as it is let go, and what it hears when it asks twice for a new round.
PASSING_ERRORS = ("not_here", "database_away", "already_playing")


@asynccontextmanager
async def killed(node, postgres):
    node.process.kill()
    yield
    await node.process.start()


@asynccontextmanager
async def frozen(node, postgres):
    os.kill(node.process.pid, signal.SIGSTOP)
    yield
    os.kill(node.process.pid, signal.SIGCONT)


@asynccontextmanager
async def cut_off(node, postgres):
    """Nothing passes and no error comes back, as when a cable is pulled."""
    node.database_link.refusing = True
    node.database_link.stall()
    yield
    node.database_link.refusing = False
    node.database_link.resume()


@asynccontextmanager
async def told_to_stop(node, postgres):
    stopping = asyncio.create_task(node.process.interrupt(signal.SIGTERM))
    yield
    await stopping
    await node.process.start()


@asynccontextmanager
async def database_restarted(node, postgres):
    await asyncio.to_thread(postgres.stop)
    await asyncio.sleep(1)
    await asyncio.to_thread(postgres.start)
    yield


FAULTS = (killed, frozen, cut_off, told_to_stop, database_restarted)


async def trial(folder, postgres, repeats=REPEATS, rooms=ROOMS):
    """Returns the rows, and for each kind of fault the seconds until every tablet was playing again."""
    url, rng = postgres.new_database(), Random(0)
    times, stuck = {fault.__name__: [] for fault in FAULTS}, []
    async with running_cluster(folder, url) as cluster, AsyncExitStack() as stack:
        classes = [await cluster.client.room(**SETTINGS) for _ in range(rooms)]
        dial = dialler(cluster.client.port)
        players = [
            Player(room.code, dial, Random(rng.random()), think_s=(0.1, 0.5))
            for room in classes
            for _ in range(3)
        ]
        await classroom.seat(stack, players)
        starting = asyncio.create_task(_keep_starting(players))
        stack.callback(starting.cancel)

        for fault in FAULTS * repeats:
            room = rng.choice(classes)
            if not await _all_play_on(players):
                stuck.append(f"before {fault.__name__}")
            affected = {
                player: player.history.connections for player in players if player.history.code == room.code
            }
            node = await cluster.owner_of(room)
            began = time.perf_counter()
            async with fault(node, postgres):

                def all_are_back(affected=affected):
                    moved = all(player.history.connections > before for player, before in affected.items())
                    return moved and all(_is_playing(player) for player in players)

                if not (await until(all_are_back, classroom.SETTLE_WITHIN_S) and await _all_play_on(players)):
                    stuck.append(fault.__name__)
                times[fault.__name__].append(time.perf_counter() - began)
            await _until_healthy(cluster)
            # With the node back, the hash points at it again: nobody may be locked out by that.
            for each in classes:
                await each.api("GET")
            await asyncio.gather(*(player.hang_up() for player in players))

        starting.cancel()
        await classroom.settle(players)
        output = "".join(node.process.output for node in cluster.nodes)
    histories = [player.history for player in players]
    for history in histories:
        history.surprises = [each for each in history.surprises if each.get("error") not in PASSING_ERRORS]
    rows = [
        *classroom.play_rows(histories, least_brews=len(FAULTS) * repeats),
        at_least("faults", sum(map(len, times.values())), len(FAULTS)),
        none_of("times that play did not go on by itself", stuck),
        none_of("crashes in a node's log", [output] if "Traceback" in output else []),
        *audit(histories, read_store(make_url(url).set(drivername="postgresql+psycopg"))),
    ]
    return rows, times


def _is_playing(player):
    return bool(player.view) and player.view["phase"] == "playing"


async def _all_play_on(players):
    """Whether every tablet is shown a card dealt, a brew or a new round from now."""

    def progress(player):
        view = player.history.views[-1]
        return view["round"], view["cards_left"], view["potions_left"], len(view["cards"])

    before = {player: progress(player) for player in players}
    return await until(
        lambda: all(_is_playing(p) and progress(p) != before[p] for p in players), classroom.SETTLE_WITHIN_S
    )


async def _keep_starting(players):
    while True:
        for player in players:
            if player.view and player.view["phase"] in ("lobby", "over") and player.history.player == 1:
                await player.send({"type": "again"})
        await asyncio.sleep(0.5)


async def _until_healthy(cluster):
    deadline = time.perf_counter() + classroom.SETTLE_WITHIN_S
    for node in cluster.nodes:
        while True:
            with suppress(httpx.TransportError):
                if (await node.client.http.get("/healthz")).is_success:
                    break
            assert time.perf_counter() < deadline, f"a node did not recover:\n{node.process.output}"
            await asyncio.sleep(0.1)
