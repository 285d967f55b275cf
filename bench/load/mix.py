"""The frames of a real run, and how a relay plays them again with no rules and no storage."""

import argparse
import asyncio
import random
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path

from msgspec import Struct, msgpack

from bench.load.messages import TABLE_SIZE, encode, heading_of, now_ms

FILE_NAME = "mix.msgpack"
SAMPLES = 500
_AT_BYTES = 8


class Mix(Struct):
    """Samples of real payloads, and the time between each kind of happening at one table."""

    samples: dict[str, list[bytes]]
    # By the frame's type, for those that the run had. `table` stands for every view that no shout led to.
    every_s: dict[str, float]
    yous_a_shout: int
    tasks_an_answer: int

    @classmethod
    def of(cls, window):
        frames = {kind: sent for kind, sent in {**window.tally.down, **window.tally.up}.items() if sent}
        counts = Counter({kind: len(sent) for kind, sent in frames.items()})
        shouts, answers = counts["shout"], counts["answer"]
        happenings = {kind: counts[kind] / TABLE_SIZE for kind in ("ping", "sums")}
        happenings |= {"shout": shouts, "answer": answers}
        if shouts:
            happenings["table"] = max(1, counts["table"] / TABLE_SIZE - shouts)
        table_seconds = window.tablets / TABLE_SIZE * window.seconds
        samples = {kind: random.sample(sent, min(SAMPLES, len(sent))) for kind, sent in frames.items()}
        return cls(
            samples={**samples, "table": [_without_at(view) for view in samples.get("table", ())]},
            every_s={kind: table_seconds / times for kind, times in happenings.items() if times},
            yous_a_shout=round(counts["you"] / max(1, shouts)),
            tasks_an_answer=round(counts["task"] / max(1, answers)),
        )

    def save(self, folder):
        (Path(folder) / FILE_NAME).write_bytes(encode(self))


def _without_at(view):
    """A view that lacks only its last bytes, the value of `at`, so a relay can stamp it without encoding."""
    fields = msgpack.decode(view)
    del fields["at"]
    return encode({**fields, "at": 2**63})[:-_AT_BYTES]


def read_command_line():
    """The port and the mix. A relay is started with the real command's flags."""
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int)
    parser.add_argument("--data", type=Path)
    flags, _ = parser.parse_known_args()
    return flags.port, msgpack.decode((flags.data / FILE_NAME).read_bytes(), type=Mix)


class RelayTable:
    def __init__(self):
        self.seats = []
        self.shouter = None
        self.clears_awaited = 0


class Relay:
    """Decides what is sent. A send is `(seats, payload)`; a seat is the server's handle on a socket."""

    def __init__(self, mix, send):
        self._mix = mix
        self._send = send
        self._samples = {kind: cycle(payloads) for kind, payloads in mix.samples.items()}
        self._tables = defaultdict(RelayTable)
        self._table_of = {}
        self._timers = []

    def answers(self, seat, payload):
        heading = heading_of(payload)
        if heading.type == "pong":
            return ()
        if heading.type == "join":
            return self._seat(seat, self._tables[heading.table])
        if heading.type == "answer":
            return [([seat], self._next(kind)) for kind in (*["task"] * self._mix.tasks_an_answer, "verdict")]
        table = self._table_of[seat]
        if heading.type == "shout":
            rivals = [other for other in table.seats if other != seat]
            table.shouter, table.clears_awaited = seat, len(rivals)
            return [(rivals, self._next("probe")), *self._yous(seat, self._mix.yous_a_shout - 1)]
        table.clears_awaited -= 1
        if table.clears_awaited:
            return ()
        verdict = ([table.shouter], self._next("verdict"))
        return [(table.seats, self._view(0)), *self._yous(table.shouter, 1), verdict]

    def _seat(self, seat, table):
        self._table_of[seat] = table
        table.seats.append(seat)
        if len(table.seats) == TABLE_SIZE:
            timed = self._mix.every_s.keys() & {"table", "ping", "sums"}
            self._timers += [asyncio.create_task(self._repeat(table, kind)) for kind in timed]
        return [([seat], encode({"type": "welcome"}))]

    async def _repeat(self, table, kind):
        every_s = self._mix.every_s[kind]
        due_ms = now_ms() + random.uniform(0, every_s) * 1000
        while True:
            await asyncio.sleep((due_ms - now_ms()) / 1000)
            await self._send(table.seats, self._view(due_ms) if kind == "table" else self._next(kind))
            due_ms += every_s * 1000

    def _view(self, due_ms):
        """Its `at` is when it was due, in microseconds, or 0 for the view after a shout."""
        return self._next("table") + round(due_ms * 1000).to_bytes(_AT_BYTES)

    def _yous(self, seat, how_many):
        return [([seat], self._next("you")) for _ in range(how_many)]

    def _next(self, kind):
        return next(self._samples[kind])
