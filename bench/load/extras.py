"""What else can happen while the tables play."""

import asyncio
import random
import tempfile
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from statistics import median

from bench.load.messages import encode, heading_of, now_ms
from bench.load.sockets import BINARY, TEXT, dial
from harness.client import AS_TEACHER
from harness.process import ServerProcess

TEACHER_RESTS_S = 0.5
TEACHER_WAITS_S = 180
NEWCOMERS_PER_SECOND = 50
BACK_WITHIN_S = 120
STARTS = 3


@dataclass
class Reconnection:
    seconds: float
    absent: int
    mishaps: Counter[str]


class Teacher:
    """Downloads a report and uploads a deck, over and over."""

    def __init__(self, school, code, lessons):
        self._http = school.client.http
        self._report = f"/api/rooms/{code}/report.xlsx"
        self._lessons = lessons
        self._report_ms, self._upload_ms = [], []

    async def run(self, over):
        deck = (await self._http.get("/api/levels/to-20/deck.xlsx")).raise_for_status().content
        while not (over.is_set() and self._report_ms):
            self._report_ms.append(await self._time("GET", self._report))
            self._upload_ms.append(await self._time("POST", "/api/decks/read", deck))
            await asyncio.sleep(TEACHER_RESTS_S)
        return (
            f"{len(self._report_ms)} reports on {self._lessons} lessons and as many decks, "
            f"in a median of {median(self._report_ms):,.0f} and {median(self._upload_ms):,.0f} ms"
        )

    async def _time(self, method, path, content=None):
        began = now_ms()
        (await self._http.request(method, path, content=content, timeout=TEACHER_WAITS_S)).raise_for_status()
        return now_ms() - began


class Newcomers:
    """Tablets with no seat, which knock at a full server."""

    def __init__(self, school):
        self._school = school
        self._answers = Counter()

    async def run(self, over):
        knocks, began = 0, now_ms()
        while not over.is_set():
            knocks += 1
            with suppress(OSError):
                await dial(self, self._school.port, f"/ws/{random.choice(self._school.classrooms).room.code}")
            await asyncio.sleep(knocks / NEWCOMERS_PER_SECOND - (now_ms() - began) / 1000)
        await asyncio.sleep(1)
        answers = ", ".join(f"{count:,} got `{answer}`" for answer, count in self._answers.most_common())
        return f"of {knocks:,} newcomers, {answers or 'none got an answer'}"

    def opened(self, socket):
        socket.send(encode({"type": "join", "protocol": 1}))

    def heard(self, opcode, payload):
        if opcode == BINARY and (heading := heading_of(payload)).type in ("error", "welcome"):
            self._answers[heading.error or heading.type] += 1

    def closed(self, socket):
        pass


class Pages:
    """Every class has its teacher's page open."""

    def __init__(self, school):
        self._school = school
        self._messages = self._bytes = 0

    async def run(self, over):
        port = self._school.port
        paths = [f"{classroom.room.path}/live" for classroom in self._school.classrooms]
        sockets = [await dial(self, port, path, AS_TEACHER) for path in paths]
        await over.wait()
        for socket in sockets:
            socket.transport.abort()
        return f"{len(sockets)} pages got {self._messages:,} messages, {self._bytes / 1e6:,.1f} MB"

    def opened(self, socket):
        pass

    def heard(self, opcode, payload):
        if opcode == TEXT:
            self._messages += 1
            self._bytes += len(payload)

    def closed(self, socket):
        pass


async def window_beside(visitor, meter, school, seconds):
    over = asyncio.Event()
    visiting = asyncio.create_task(visitor.run(over))
    try:
        window = await meter.window(school, seconds)
    finally:
        over.set()
        note = await visiting
    window.note = note
    return window


async def reconnect_all(school):
    """From the drop until every tablet has its seat and a view again. They retry as the child's page does."""
    tally, began = school.new_tally(), now_ms()
    for tablet in school.tablets:
        tablet.drop()
    while len(tally.down["welcome"]) < len(school.tablets) or school.absent:
        if now_ms() - began > BACK_WITHIN_S * 1000:
            break
        await asyncio.sleep(0.05)
    meant = Counter({"socket lost": len(school.tablets)})
    return Reconnection((now_ms() - began) / 1000, school.absent, tally.mishaps - meant)


async def seconds_to_start(command, folder=None):
    """The median time from the command to a 200 from /healthz. With no folder, each start has a new one."""
    times = []
    for _ in range(STARTS):
        with (
            tempfile.TemporaryDirectory() as new,
            closing(ServerProcess(folder or new, command=command)) as server,
        ):
            began = now_ms()
            await server.start()
            times.append((now_ms() - began) / 1000)
    return median(times)
