"""What the tablets do at any of the servers: dial, answer pings and probes, shout, and keep a tally."""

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
    verdict_ms: list[float] = field(default_factory=list)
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

    def unanswered_ms(self):
        return [now_ms() - tablet.shouted_at for tablet in self.tablets if tablet.shouted_at]

    async def leave(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


class Tablet:
    def __init__(self, crowd, path):
        self.crowd = crowd
        self.seated = asyncio.Event()
        self.shouted_at = None
        self._path = path
        self._socket = None
        self._gone = asyncio.Event()
        # The first join is waited for: one given up on would leave a seat that nobody holds.
        self._patience_s = None

    def join_message(self):
        raise NotImplementedError

    def saw(self, payload, heading, arrival):
        """A view. Returns the payload to keep in the tally."""
        raise NotImplementedError

    def welcomed(self, heading):
        raise NotImplementedError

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
            self._socket = self.shouted_at = None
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
            case "verdict" if self.shouted_at:
                tally.verdict_ms.append(arrival - self.shouted_at)
                self.shouted_at = None
                if heading.result == "brewed":
                    tally.brews += 1
                else:
                    tally.mishaps[f"verdict {heading.result}"] += 1
            case "welcome":
                self.welcomed(heading)
            case "error":
                tally.mishaps[heading.error] += 1
        tally.down[heading.type].append(payload)

    def shout(self, message):
        self.shouted_at = now_ms()
        self.say(message)

    def say(self, message):
        payload = encode(message)
        self.crowd.tally.up[message["type"]].append(payload)
        self.write(payload)

    def write(self, payload):
        self._socket.send(payload)
