"""What must hold whatever the network does: `python -m tests.trials.properties`.

Each seed plays a round on the whole server, in simulated time, with its own rules, lags, drops and liars.
"""

import asyncio
import logging
import tempfile
from contextlib import AsyncExitStack
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random

import httpx
import msgpack

from harness.client import AS_TEACHER, KEY
from harness.results import Row, none_of, report
from harness.trials import classroom
from harness.trials.audit import audit, read_store
from harness.trials.player import Player
from potion_server.serving import Options, prepare
from potion_server.storage.database import FILE_NAME
from tests.trials.virtual import COMMIT_S, LoopClock, Socket, VirtualLoop, connected

SEEDS = 150
PLAY_S = 25
# A long and quick round, so that even a few seeds have plenty of corks.
WITH_TASKS = {"even": True, "warm_up": True, "potions": 24, "deal_every_ms": 150, "time_limit_ms": None}
# The longest allowance. A claim can also wait behind one commit and then for its own, each behind another's.
LONGEST_WAIT_MS = 500 + round(4 * 1000 * COMMIT_S[1])


class UnrulyPlayer(Player):
    """Its network has a lag of its own, and it may lie about its stamps or be slack about probes."""

    def __init__(self, app, code, rng, sessions):
        super().__init__(code, self._connect, rng, think_s=(0.05, rng.choice((0.2, 1.5))), slips=0.15)
        self.waits_ms = []
        self._app, self._sessions = app, sessions
        self._lag_s = rng.choice((0, 0.005, 0.05, 0.15, 0.6))
        self._spike_chance = rng.choice((0, 0.02, 0.1))
        self._lies = rng.random() < 0.3
        self._clear_chance = rng.choice((1, 1, 1, 0.5, 0))

    def stamp(self, view, since_s):
        honest = super().stamp(view, since_s)
        lies = (None, 0, 2**53, honest - self._rng.uniform(0, 1000), honest + 1000)
        return self._rng.choice(lies) if self._lies else honest

    async def answer_probe(self, at):
        if self._rng.random() < self._clear_chance:
            await super().answer_probe(self._rng.choice((at, 2**53, -1)) if self._lies else at)

    async def misbehave(self):
        socket, fault = (
            self._socket,
            self._rng.choice(("hang up", "cut up", "cut down", "repeat", "double tap")),
        )
        if socket is None:
            return
        if fault == "hang up":
            await socket.close()
        elif fault == "repeat":
            await self.resend()
        elif fault == "double tap":
            await self.move_on(self.view, asyncio.get_running_loop().time())
        else:
            socket.cut(socket.up if fault == "cut up" else socket.down)

    def _connect(self, code):
        socket = Socket(self._draw_delay_s, partial(self._watch, {}))
        return connected(self._app, code, socket, self._sessions)

    def _draw_delay_s(self):
        spike_s = self._rng.uniform(0.1, 2) if self._rng.random() < self._spike_chance else 0
        return self._lag_s * self._rng.uniform(0.5, 1.5) + spike_s

    def _watch(self, arrivals_ms, frame):
        """Waits are timed on one socket: a move that reaches a replaced one is ignored, and comes again."""
        message, now_ms = msgpack.unpackb(frame), LoopClock().now_ms()
        if message["type"] in ("shout", "call"):
            arrivals_ms.setdefault(message["id"], now_ms)
        elif message["type"] == "verdict" and message["id"] in arrivals_ms:
            self.waits_ms.append(now_ms - arrivals_ms.pop(message["id"]))


async def _play_round(app, teacher, seed):
    rng = Random(seed)
    settings = {
        "claim": rng.choice(("shout", "shout", "call")),
        "colour": rng.random() < 0.3,
        "level": rng.choice(("to-5", "to-10", "make-10", "one-less", "teens")),
        "brisk": rng.random() < 0.3,
        "potions": rng.choice((4, 12, 24)),
        "deal_every_ms": rng.choice((150, 400, 1000)),
        "time_limit_ms": rng.choice((None, None, rng.randrange(5000, 20_000))),
        "bots": rng.choice(([], [], ["sharp"])),
        "table_size": None,
        **(WITH_TASKS if seed % 2 else {}),
    }
    code = (await teacher.post("/api/rooms", json={"settings": settings})).json()["code"]

    async def command(do):
        response = await teacher.post(f"/api/rooms/{code}/commands", json={"do": do})
        assert response.status_code in (200, 409), response.text

    sessions = []
    players = [UnrulyPlayer(app, code, Random(rng.random()), sessions) for _ in range(rng.randint(2, 6))]
    async with AsyncExitStack() as stack:
        await classroom.seat(stack, players)
        await command("start")
        for _ in range(PLAY_S * 2):
            await asyncio.sleep(rng.uniform(0, 1))
            if rng.random() < 0.5:
                await rng.choice(players).misbehave()
            else:
                await command(rng.choices(("resume", "start", "deal", "pause", "end"), (10, 4, 3, 3, 0.5))[0])
        await classroom.settle(players)
    await asyncio.wait(sessions, timeout=15)
    for session in sessions:
        session.cancel()
    return players


async def _play_all(database, seeds):
    options = Options(database, "127.0.0.1", 0, teacher_key=KEY)
    async with prepare(options, LoopClock(), Random(0)) as prepared:
        app = prepared.server.config.app
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(
            transport=transport, base_url="http://test", headers=AS_TEACHER
        ) as teacher:
            return [player for seed in seeds for player in await _play_round(app, teacher, seed)]


def play(folder, seeds):
    """The players of those seeds' rounds, and what was stored."""
    database = Path(folder) / FILE_NAME
    with asyncio.Runner(loop_factory=lambda: VirtualLoop(Random(0))) as runner:
        players = runner.run(_play_all(database, seeds))
    return players, read_store(database)


def judge(players, stored, seeds):
    histories = [player.history for player in players]
    waits_ms = [wait_ms for player in players for wait_ms in player.waits_ms]
    longest_ms = max(waits_ms)
    return [
        Row("seeds", len(seeds)),
        *classroom.play_rows(histories, least_brews=3 * len(seeds)),
        Row(
            "longest wait for a verdict",
            f"{longest_ms} ms",
            f"{LONGEST_WAIT_MS} ms",
            longest_ms <= LONGEST_WAIT_MS,
        ),
        *classroom.task_rows(histories, least=len(seeds) // 3),
        *audit(histories, stored),
    ]


def main():
    log = BufferingHandler(capacity=10**6)
    logging.basicConfig(level=logging.ERROR, handlers=[log])
    with tempfile.TemporaryDirectory() as folder:
        rows = judge(*play(folder, range(SEEDS)), range(SEEDS))
    report([*rows, none_of("errors in the server's log", [log.format(record) for record in log.buffer])])


if __name__ == "__main__":
    main()
