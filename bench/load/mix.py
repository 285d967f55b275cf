"""The frames of a real run, and how a relay plays them again with no rules and no storage."""

import argparse
import asyncio
import random
from collections import defaultdict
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
    ping_every_s: float
    deal_every_s: float  # stands for every view that no shout led to
    shout_every_s: float
    yous_a_shout: int

    @classmethod
    def of(cls, window):
        frames = {**window.tally.down, **window.tally.up}
        table_seconds = window.tablets / TABLE_SIZE * window.seconds
        shouts = len(frames["shout"])
        samples = {kind: random.sample(sent, min(SAMPLES, len(sent))) for kind, sent in frames.items()}
        return cls(
            samples={**samples, "table": [_without_at(view) for view in samples["table"]]},
            ping_every_s=table_seconds / (len(frames["ping"]) / TABLE_SIZE),
            deal_every_s=table_seconds / max(1, len(frames["table"]) / TABLE_SIZE - shouts),
            shout_every_s=table_seconds / shouts,
            yous_a_shout=round(len(frames["you"]) / shouts),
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
            self._timers += [
                asyncio.create_task(self._repeat(table, self._mix.deal_every_s, self._view)),
                asyncio.create_task(
                    self._repeat(table, self._mix.ping_every_s, lambda _: self._next("ping"))
                ),
            ]
        return [([seat], encode({"type": "welcome"}))]

    async def _repeat(self, table, every_s, payload_at):
        due_ms = now_ms() + random.uniform(0, every_s) * 1000
        while True:
            await asyncio.sleep((due_ms - now_ms()) / 1000)
            await self._send(table.seats, payload_at(due_ms))
            due_ms += every_s * 1000

    def _view(self, due_ms):
        """Its `at` is when it was due, in microseconds, or 0 for the view after a shout."""
        return self._next("table") + round(due_ms * 1000).to_bytes(_AT_BYTES)

    def _yous(self, seat, how_many):
        return [([seat], self._next("you")) for _ in range(how_many)]

    def _next(self, kind):
        return next(self._samples[kind])
