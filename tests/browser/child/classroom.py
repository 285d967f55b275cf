"""A room with real pages in it, and Wi-Fi that a test can spoil."""

import asyncio
import json
from functools import partial

import msgpack

from harness.child_driver import Tablet
from harness.tablet import PATIENCE_S
from potion_engine.tasks import Task
from tests.support.desks import give_desks, give_task

GAME_TUTORIALS = [f"{game}{colour}" for game in ("shout", "call", "slow") for colour in ("", ":colour")]
TUTORIALS = [*GAME_TUTORIALS, "add_given", "take", "take_given"]

STOP_TIME = """() => {
  window.stoppedAtMs = performance.now();
  performance.now = () => stoppedAtMs;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => stoppedAtMs });
}"""
SKIP_TIME = """(ms) => {
  const now = performance.now.bind(performance);
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  performance.now = () => now() + ms;
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) + ms; } });
}"""
# The table is redrawn four times a second, and at any view.
PASS_TIME = """(ms) => {
  stoppedAtMs += ms;
  return new Promise((done) => setTimeout(() => requestAnimationFrame(done), 250));
}"""


class WatchedTablet(Tablet):
    """Also notes what its page sends."""

    def __init__(self, page):
        super().__init__(page)
        self._sent = []
        self._news = asyncio.Event()

    def note(self, frame: bytes) -> None:
        self._sent.append(msgpack.unpackb(frame))
        self._news.set()

    def sent(self, *types: str) -> list[dict]:
        return [message for message in self._sent if message["type"] in types]

    async def stop_time(self) -> None:
        """For all that the page measures. Its timers and frames go on."""
        await self.page.evaluate(STOP_TIME)

    async def pass_time(self, ms: int) -> None:
        await self.page.evaluate(PASS_TIME, ms)

    async def skip_time(self, ms: int) -> None:
        """For all that the page measures. Unlike `page.clock` it leaves frames real, as a resize needs."""
        await self.page.evaluate(SKIP_TIME, ms)

    async def until_sent(self, type: str, times: int = 1) -> None:
        async with asyncio.timeout(PATIENCE_S):
            while len(self.sent(type)) < times:
                self._news.clear()
                await self._news.wait()


class Wire:
    """Stands between a page and the server."""

    def __init__(self):
        self._works = True
        self._socket = None
        self._server = None
        self._held = None

    def hold(self) -> None:
        """Keeps back what the page sends on its present socket, but for its pongs."""
        self._held = []

    def release(self) -> None:
        held, self._held = self._held, None
        for frame in held:
            self._server.send(frame)

    def cut(self) -> None:
        """As when Wi-Fi is lost: nothing arrives, and nobody is told."""
        self._works = False
        self._socket = None

    def mend(self) -> None:
        """New sockets work again. The old ones stay dead."""
        self._works = True

    def carry(self, socket, tablet: WatchedTablet) -> None:
        if not self._works:
            return
        server = socket.connect_to_server()
        self._socket, self._server, self._held = socket, server, None

        def outwards(frame):
            tablet.note(frame)
            if socket is not self._socket:
                return
            if self._held is None or msgpack.unpackb(frame)["type"] == "pong":
                server.send(frame)
            else:
                self._held.append(frame)

        socket.on_message(outwards)
        server.on_message(lambda frame: socket.send(frame) if socket is self._socket else None)


class Classroom:
    def __init__(self, server, devices, room, device_options):
        self._server = server
        self._devices = devices
        self._device_options = device_options
        self._room = room
        self._rivals = []
        self.code = room.code
        self.origin = server.origin
        self.url = f"{server.origin}/join/{room.code}"
        self.api = room.api
        self.command = room.do
        self.watching = room.watching
        self.give_desks = partial(give_desks, server, room.code)

    @classmethod
    async def open(cls, server, devices, deck=None, device_options=None, **settings):
        """`deck` is its potions and cards as text. It is dealt in that order, by hand."""
        if deck:
            room = await server.staged_room(*deck, **settings)
        else:
            room = await server.room(**{"deal_every_ms": None, **settings})
        return cls(server, devices, room, device_options or {})

    async def blank_tablet(self, wire: Wire | None = None, clock=False, **options) -> WatchedTablet:
        # Without a GPU, motion is most of what a page costs. The tests that are about it ask for it.
        options = {"reduced_motion": "reduce", **self._device_options, **options}
        tablet = WatchedTablet(await self._devices.tablet(**options))
        if clock:
            await tablet.page.clock.install()
        if wire:
            await tablet.page.route_web_socket("**/ws/*", lambda socket: wire.carry(socket, tablet))
        else:
            tablet.page.on("websocket", lambda socket: socket.on("framesent", lambda sent: tablet.note(sent)))
        return tablet

    async def tablet(self, picture: str, name: str = "", **options) -> WatchedTablet:
        """One that has been here before: it remembers its seat, and has had its tutorials."""
        return await self.tablet_of([await self._room.tablet(picture=picture, name=name)], **options)

    async def tablet_of(self, children: list, taught=TUTORIALS, **options) -> WatchedTablet:
        """Takes over the seats of children on bare sockets."""
        tickets, memory = [], {}
        for child in children:
            await child.close()
            picture, lesson = child.you["picture"], child.of_type("welcome")[0]["lesson"]
            tickets.append({"token": child.token, "picture": picture, "lesson": lesson})
            memory |= {f"taught:{self.code}:{child.player}:{picture}:{name}": True for name in taught}
        memory[f"room:{self.code}"] = tickets
        stored = [{"name": f"potion-rush:{key}", "value": json.dumps(value)} for key, value in memory.items()]
        state = {"origins": [{"origin": self.origin, "localStorage": stored}]}
        tablet = await self.blank_tablet(storage_state=state, **options)
        await tablet.page.goto(self.url)
        await tablet.wait_for("lobby", "task", "table", "end", "tutorial")
        return tablet

    async def new_tablet(self, picture: str, name: str = "", **options) -> WatchedTablet:
        """One that joins by taps."""
        tablet = await self.blank_tablet(**options)
        await Tablet.join(tablet.page, self.url, picture, name)
        return tablet

    async def rival(self, picture: str | None = None, **join):
        """A child on a bare socket."""
        self._rivals.append(await self._room.tablet(picture=picture, **join))
        return self._rivals[-1]

    async def start(self, cards: int = 0) -> None:
        await self.command("start")
        await self.deal(cards)

    async def deal(self, cards: int) -> None:
        await self._room.deal(cards)
        for rival in self._rivals:
            if not rival.closed:
                await rival.fresh()

    def drop_sockets(self) -> None:
        for link in [*self._server.services.registry.loaded[self.code].attendance.holders]:
            link.close()

    async def change(self, **settings) -> None:
        await self.api("PATCH", "", {"settings": settings})

    async def players(self) -> list[dict]:
        return (await self.api("GET"))["players"]

    async def _id_of(self, picture: str) -> int:
        (player,) = (player for player in await self.players() if player["picture"] == picture)
        return player["id"]

    async def own(self, picture: str, **changes) -> None:
        await self.api("PATCH", f"/players/{await self._id_of(picture)}", changes)

    async def give_task(self, picture: str, tablet: Tablet, task: Task) -> None:
        """In place of the one on that screen, which was drawn by chance."""
        await tablet.task()
        n = await give_task(self._server, self.code, await self._id_of(picture), task)
        await tablet.find(f'.task[data-task="{n}"]').wait_for()

    async def pin(self, picture: str, step: str) -> None:
        await self.own(picture, step=step)

    async def until_seated(self, count: int) -> None:
        await self._room.live(lambda live: sum(player["connected"] for player in live["players"]) == count)

    async def answer_request(self, approve: bool) -> None:
        (request,) = (await self._room.live(lambda live: live["requests"]))["requests"]
        await self.api("POST", f"/requests/{request['id']}", {"approve": approve})
