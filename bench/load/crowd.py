"""What the tablets do at any of the servers: dial, answer pings and probes, move, and keep a tally."""

import asyncio
import os
import random
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from bench.load.messages import encode, heading_of, now_ms
from bench.load.sockets import BINARY, PING, dial

# As on the child's page.
DIAL_S, FIRST_RETRY_S, LAST_RETRY_S = 8, 0.25, 4
# Tablets come over at least this long, so that their pings are not in step.
ARRIVALS_S = 2
DIALLING_AT_ONCE = 100
SEATED_WITHIN_S = 300


@dataclass
class Tally:
    """One stretch of play. `down` and `up` hold the payloads to and from the tablets, by type."""

    down: dict[str, list[bytes]] = field(default_factory=lambda: defaultdict(list))
    up: dict[str, list[bytes]] = field(default_factory=lambda: defaultdict(list))
    # From a move to its verdict, by the move's type.
    verdict_ms: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    deal_ms: list[float] = field(default_factory=list)
    # A deal that a tablet saw, and whose lateness is not yet known: (room, round, cards left, arrival).
    deals_seen: list[tuple] = field(default_factory=list)
    brews: int = 0
    mishaps: Counter[str] = field(default_factory=Counter)


class Crowd:
    """All the tablets at one server."""

    def __init__(self, port):
        self.port = port
        self.tablets = []
        self.tally = Tally()
        self._tasks = set()

    def new_tally(self):
        self.tally = Tally()
        return self.tally

    def spawn(self, coroutine):
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def arrive(self):
        door = asyncio.Semaphore(DIALLING_AT_ONCE)

        async def arrive(tablet):
            await asyncio.sleep(random.uniform(0, ARRIVALS_S))
            async with door:
                self.spawn(tablet.stay_connected())
                await tablet.seated.wait()

        try:
            await asyncio.wait_for(asyncio.gather(*map(arrive, self.tablets)), SEATED_WITHIN_S)
        except TimeoutError:
            raise SystemExit(
                f"{self.absent} tablets had no seat after {SEATED_WITHIN_S} s, with a load average of "
                f"{os.getloadavg()[0]:.1f}. Mishaps: {dict(self.tally.mishaps)}"
            ) from None

    @property
    def absent(self):
        return sum(not tablet.seated.is_set() for tablet in self.tablets)

    def count_unanswered(self, tally):
        """A verdict that has not come counts for as long as it has been awaited."""
        for kind, sent_at in filter(None, (tablet.awaited for tablet in self.tablets)):
            tally.verdict_ms[kind].append(now_ms() - sent_at)

    async def leave(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


class Tablet:
    def __init__(self, crowd, path):
        self.crowd = crowd
        self.seated = asyncio.Event()
        self.awaited = None  # the type of the move that has no verdict yet, and when it was sent
        self._path = path
        self._socket = None
        self._gone = asyncio.Event()
        # The first join is waited for: one given up on would leave a seat that nobody holds.
        self._patience_s = None

    @property
    def is_free(self):
        return self.seated.is_set() and not self.awaited

    def join_message(self):
        raise NotImplementedError

    def saw(self, payload, heading, arrival):
        """A view. Returns the payload to keep in the tally."""
        raise NotImplementedError

    def welcomed(self, heading):
        raise NotImplementedError

    def was_set(self, task):
        pass

    async def stay_connected(self):
        failures = 0
        while True:
            if was_seated := await self._visit():
                self._patience_s = DIAL_S
            failures = 0 if was_seated else failures + 1
            self.crowd.tally.mishaps["socket lost" if was_seated else "dial failed"] += 1
            await asyncio.sleep(min(LAST_RETRY_S, FIRST_RETRY_S * 2**failures) * random.uniform(0.5, 1))

    async def _visit(self):
        """One socket, until it closes. True if it held a seat."""
        self._gone.clear()
        try:
            with suppress(OSError):
                async with asyncio.timeout(self._patience_s):
                    self._socket = await dial(self, self.crowd.port, self._path)
                    await self._seated_or_gone()
                await self._gone.wait()
            return self.seated.is_set()
        finally:
            self.drop()
            self._socket = self.awaited = None
            self.seated.clear()

    async def _seated_or_gone(self):
        waits = [asyncio.create_task(event.wait()) for event in (self.seated, self._gone)]
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()

    def drop(self):
        if self._socket:
            self._socket.transport.abort()

    def opened(self, socket):
        self._socket = socket
        self.say(self.join_message())

    def closed(self, socket):
        if socket is self._socket:
            self._gone.set()

    def heard(self, opcode, payload):
        if opcode == BINARY:
            self.read(payload)
        elif opcode == PING:
            self.count_keep_alive(payload)

    def count_keep_alive(self, payload):
        self.crowd.tally.down["keep-alive"].append(payload)
        self.crowd.tally.up["keep-alive"].append(payload)

    def read(self, payload):
        arrival, heading, tally = now_ms(), heading_of(payload), self.crowd.tally
        match heading.type:
            case "ping":
                self.say({"type": "pong", "n": heading.n})
            case "table":
                payload = self.saw(payload, heading, arrival)
            case "probe":
                self.say({"type": "clear", "at": heading.at})
            case "task":
                self.was_set(payload)
            case "verdict" if self.awaited:
                (kind, sent_at), self.awaited = self.awaited, None
                tally.verdict_ms[kind].append(arrival - sent_at)
                tally.brews += (kind, heading.result) == ("shout", "brewed")
                # Some answers are meant to be wrong.
                if heading.result != "brewed" and (kind, heading.result) != ("answer", "wrong"):
                    tally.mishaps[f"verdict {heading.result}"] += 1
            case "welcome":
                self.welcomed(heading)
            case "error":
                tally.mishaps[heading.error] += 1
        tally.down[heading.type].append(payload)

    def move(self, message):
        self.awaited = message["type"], now_ms()
        self.say(message)

    def say(self, message):
        payload = encode(message)
        self.crowd.tally.up[message["type"]].append(payload)
        self.write(payload)

    def write(self, payload):
        self._socket.send(payload)
