"""The real server in the test's own loop, on a loopback port, and a teacher's script for it."""

import asyncio
import json
from contextlib import asynccontextmanager
from random import Random

import httpx
import websockets

from potion_server.serving import Options, prepare
from potion_server.storage.location import locate
from tests.support.decks import deck
from tests.support.tablet import PATIENCE_S, Tablet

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


class Server(Client):
    def __init__(self, prepared, clock):
        super().__init__(prepared.listener.getsockname()[1])
        self.clock = clock
        self.services = prepared.services
        self.sign_in_path = f"/signin?token={prepared.services.access.link_token}"
        # Browser tests map this name to loopback. Unlike localhost, it is not a secure context.
        self.origin = f"http://classroom.test:{self.port}"


@asynccontextmanager
async def running_server(where, clock, port=0, public=False, **more):
    """`where` is a data folder or a database's URL. With `public`, join addresses are on `Server.origin`."""
    database = locate(None, where) if isinstance(where, str) else locate(where, None)
    # A lease runs on real time, and a busy test machine must not let it lapse.
    options = Options(database, "127.0.0.1", port, teacher_key=KEY, lease_ms=600_000, **more)
    async with prepare(options, clock, Random(1)) as prepared:
        server = Server(prepared, clock)
        if public:
            prepared.services.world.network.public_url = server.origin
        serving = asyncio.create_task(prepared.server.serve([prepared.listener]))
        try:
            await server.api("GET", "/healthz")
            yield server
        finally:
            await server.close()
            prepared.server.should_exit = True
            await serving
