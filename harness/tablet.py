"""A scripted tablet on a real socket."""

import asyncio
import itertools
import uuid
from contextlib import suppress

import msgpack
import websockets

from harness.decks import pick
from potion_engine.cards import MIXES

# Only a test that is already failing waits this long.
PATIENCE_S = 20


class Tablet:
    def __init__(self, socket, answers=True):
        self.socket = socket
        self.answers = answers  # whether it answers pings and probes
        self.received = []
        self.view = self.you = self.task = self.player = self.token = None
        self.closed = False
        self._news = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, url, answers=True, **options):
        socket = await websockets.connect(url, proxy=None, ping_interval=None, close_timeout=1, **options)
        return cls(socket, answers)

    async def join(self, **fields):
        await self.send("join", protocol=1, **fields)
        await self.wait(lambda: self.you or self.of_type("error"))
        assert self.you, self.of_type("error")
        return self

    async def send(self, type, **fields):
        await self.socket.send(msgpack.packb({"type": type, **fields}))

    async def close(self):
        await self.socket.close()
        await self._reading

    def of_type(self, type):
        return [message for message in self.received if message["type"] == type]

    async def wait(self, found):
        """Returns the first true value of `found()`."""
        async with asyncio.timeout(PATIENCE_S):
            while not (value := found()):
                if self.closed:
                    raise ConnectionError(f"the socket closed after {self.received[-1:]}")
                self._news.clear()
                await self._news.wait()
        return value

    async def until(self, holds):
        """Returns the view once `holds(view)`."""
        return await self.wait(lambda: self.view and holds(self.view) and self.view)

    async def next(self, type, index=0):
        return (await self.wait(lambda: self.of_type(type)[index : index + 1]))[0]

    async def fresh(self):
        """A view made after all that has happened so far: for showing that something has not."""
        answered = len(self.of_type("error"))
        await self.send("no such message")
        await self.next("error", answered)
        self.received.remove(self.of_type("error")[answered])
        version = self.view["version"]
        await self.send("refresh")
        return await self.until(lambda view: view["version"] > version)

    async def send_move(self, type, id=None, **fields):
        id = id or uuid.uuid4().hex
        await self.send(type, id=id, **fields)
        return id

    def verdicts(self, id):
        return [message for message in self.of_type("verdict") if message["id"] == id]

    async def verdict(self, id, index=0):
        """As "brewed", "wrong sum" or "refused muted"."""
        message = (await self.wait(lambda: self.verdicts(id)[index : index + 1]))[0]
        return " ".join(filter(None, (message["result"], message.get("reason"))))

    async def move(self, type, **fields):
        earlier = len(self.verdicts(fields.get("id")))
        return await self.verdict(await self.send_move(type, **fields), earlier)

    def claim(self, number, cards, view=None):
        """The fields of a shout of cards such as "4 3", on the present view or an earlier one."""
        view = view or self.view
        ids = pick([(card["id"], card["value"], card["colour"]) for card in view["cards"]], cards)
        return {"number": number, "cards": ids, "seen": view["version"]}

    async def shout(self, number, cards, view=None, **fields):
        return await self.move("shout", **self.claim(number, cards, view), **fields)

    async def until_task(self, holds=lambda task: task["n"]):
        """Returns the latest `task` message once `holds` is true of it."""
        return await self.wait(lambda: self.task and holds(self.task) and self.task)

    async def answer(self, right=True, **fields):
        """Waits for a task, and answers it rightly or wrongly."""
        task = await self.until_task()
        return await self.move("answer", **{"n": task["n"], "cards": hand_for(task, right), **fields})

    def me(self, player=None):
        return next(each for each in self.view["players"] if each["id"] == (player or self.player))

    async def _read(self):
        with suppress(websockets.ConnectionClosed):
            async for frame in self.socket:
                message = msgpack.unpackb(frame)
                with suppress(websockets.ConnectionClosed):
                    await self._react(message)
                self.received.append(message)
                self._news.set()
        self.closed = True
        self._news.set()

    async def _react(self, message):
        match message["type"]:
            case "welcome":
                self.player, self.token = message["player"], message["token"]
            case "table":
                self.view = message
            case "you":
                self.you = message
            case "task":
                self.task = message
            case "ping" if self.answers:
                await self.send("pong", n=message["n"])
            case "probe" if self.answers:
                await self.send("clear", at=message["at"])


def brews(potion, cards, in_colour):
    """Whether these cards of a view brew its potion."""
    values, colours = (
        sorted((card["value"] for card in cards), reverse=True),
        {card["colour"] for card in cards},
    )
    if potion["given"] is not None:
        values, colours = [potion["given"], *values], {MIXES[potion["colour"]][0], *colours}
    made = values[0] - values[1] if potion["op"] == "take" else sum(values)
    return made == potion["number"] and (not in_colour or colours == set(MIXES[potion["colour"]]))


def hand_for(task, right=True):
    """The ids of cards that brew a task's potion, or of as many that do not."""
    hands = itertools.combinations(task["cards"], task["potion"]["count"])
    return next(
        [card["id"] for card in hand] for hand in hands if brews(task["potion"], hand, False) == right
    )


def right_shout(view):
    """The fields of a right shout on this view, or None. It does its own sums, apart from the engine's."""
    face_up = [card for card in view["cards"] if card["value"] is not None]
    for potion in view["potions"]:
        for cards in itertools.combinations(face_up, potion["count"]):
            if brews(potion, cards, view["colour"]):
                ids = [card["id"] for card in cards]
                return {
                    "number": potion["number"],
                    "potion": potion["id"],
                    "cards": ids,
                    "seen": view["version"],
                }
    return None
