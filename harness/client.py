"""A teacher's script for a server on a loopback port."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx
import websockets

from harness.decks import deck
from harness.tablet import PATIENCE_S, Tablet

KEY = "a-teacher-key-for-the-tests"
AS_TEACHER = {"authorization": f"Bearer {KEY}"}


class Client:
    """Talks to a server on `port`: `http` as the teacher, `stranger` with no key."""

    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        common = {"base_url": self.url, "trust_env": False, "verify": False, "timeout": PATIENCE_S}
        # Well before the server closes an idle connection, so that no request races that.
        common["limits"] = httpx.Limits(keepalive_expiry=1)
        self.http = httpx.AsyncClient(headers=AS_TEACHER, **common)
        self.stranger = httpx.AsyncClient(**common)
        self._tablets = []

    async def api(self, method, path, body=None):
        """The JSON of an answer that must succeed."""
        response = await self.http.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json()

    async def room(self, name="", **settings):
        created = await self.api("POST", "/api/rooms", {"name": name, "settings": settings})
        return Room(self, created["code"])

    async def staged_room(self, potions, cards, **settings):
        """A room with one table, dealt by hand from this deck in this order."""
        staged = {"deck": deck(potions, cards), "shuffle": False, "deal_every_ms": None, "table_size": None}
        return await self.room(**{**staged, **settings})

    async def connect(self, code, **options):
        tablet = await Tablet.connect(f"ws://127.0.0.1:{self.port}/ws/{code}", **options)
        self._tablets = [*(each for each in self._tablets if not each.closed), tablet]
        return tablet

    async def close(self):
        await asyncio.gather(*(tablet.close() for tablet in self._tablets))
        await self.http.aclose()
        await self.stranger.aclose()


class Room:
    def __init__(self, client, code):
        self.client = client
        self.code = code
        self.path = f"/api/rooms/{code}"

    async def api(self, method, path="", body=None):
        return await self.client.api(method, self.path + path, body)

    async def refusal(self, method, path="", body=None):
        """The status and code of an answer that must fail."""
        response = await self.client.http.request(method, self.path + path, json=body)
        assert response.json()["message"]
        return response.status_code, response.json()["error"]

    async def do(self, command, table=None):
        await self.api("POST", "/commands", {"do": command, "table": table})

    async def deal(self, cards=1, table=None):
        for _ in range(cards):
            await self.do("deal", table)

    async def start(self, *tablets, cards=0):
        """Starts a round, deals, and waits until these tablets show it."""
        await self.do("start")
        await self.deal(cards)
        for tablet in tablets:
            await tablet.fresh()

    async def connect(self, **options):
        return await self.client.connect(self.code, **options)

    async def tablet(self, answers=True, **join):
        return await (await self.connect(answers=answers)).join(**join)

    async def tablets(self, count):
        return [await self.tablet() for _ in range(count)]

    async def join_error(self, **join):
        tablet = await self.connect()
        await tablet.send("join", **{"protocol": 1, **join})
        return (await tablet.next("error"))["error"]

    @asynccontextmanager
    async def watching(self, socket="live"):
        url = f"ws://127.0.0.1:{self.client.port}{self.path}/{socket}"
        async with (
            asyncio.timeout(PATIENCE_S),
            websockets.connect(url, additional_headers=AS_TEACHER, proxy=None) as page,
        ):
            yield page

    async def live(self, holds=lambda _: True, socket="live"):
        """The first message on the teacher's or the projector's socket of which `holds` is true."""
        async with self.watching(socket) as watching:
            while not holds(message := json.loads(await watching.recv())):
                pass
        return message
