"""A scripted child who plays on through anything, as the page does, and writes down all that it is told."""

import asyncio
import itertools
from contextlib import suppress
from dataclasses import dataclass, field

import msgpack
import websockets

from harness.tablet import hand_for, right_shout

SILENCE_S = 5.5
RETRY_S = (0.05, 0.25)
# Beside its unanswered moves it sends its last few again, which must change nothing.
REPEATS = 3
# How often a child who owes a cork shouts instead, which must win nothing.
IMPATIENCE = 0.2
_LOST = (OSError, TimeoutError, EOFError, websockets.WebSocketException)


@dataclass
class Move:
    message: dict
    round: int
    right: bool  # known to be right on the table seen
    verdicts: list[tuple] = field(default_factory=list)

    @property
    def is_answer(self):
        return self.message["type"] == "answer"


@dataclass
class History:
    code: str
    player: int | None = None
    views: list[dict] = field(default_factory=list)
    tasks: list[dict] = field(default_factory=list)
    moves: dict[str, Move] = field(default_factory=dict)
    surprises: list[dict] = field(default_factory=list)
    connections: int = 0

    @property
    def unanswered(self):
        return [move for move in self.moves.values() if not move.verdicts]

    @property
    def answers(self):
        return [move for move in self.moves.values() if move.is_answer]


def dialler(port):
    def dial(code):
        url = f"ws://127.0.0.1:{port}/ws/{code}"
        return websockets.connect(
            url, proxy=None, ping_interval=None, open_timeout=SILENCE_S, close_timeout=0
        )

    return dial


class Player:
    """`dial(code)` gives a socket. Use it with `async with`: it plays until the block ends."""

    def __init__(self, code, dial, rng, think_s=(0.02, 0.2), slips=0.1, silence_s=SILENCE_S):
        self.history = History(code)
        self.view = self.task = None  # None while it is offline
        self.playing = True
        self._dial, self._rng = dial, rng
        self._think_s, self._slips, self._silence_s = think_s, slips, silence_s
        self._ids = itertools.count()
        self._token = self._socket = self._last_move = None
        self._seen_at_s = 0.0
        self._tasks = []

    async def __aenter__(self):
        self._tasks = [asyncio.create_task(self._stay_connected()), asyncio.create_task(self._keep_playing())]
        return self

    async def __aexit__(self, *_):
        for task in self._tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def send(self, message):
        if self._socket:
            with suppress(*_LOST):
                await self._socket.send(msgpack.packb(message))

    async def hang_up(self):
        if self._socket:
            await self._socket.close()

    async def _stay_connected(self):
        while True:
            with suppress(*_LOST):
                async with self._dial(self.history.code) as socket:
                    await socket.send(msgpack.packb({"type": "join", "protocol": 1, "token": self._token}))
                    self._socket = socket
                    try:
                        await self._listen(socket)
                    finally:
                        self._socket = self.view = self.task = None
            await asyncio.sleep(self._rng.uniform(*RETRY_S))

    async def _listen(self, socket):
        while True:
            async with asyncio.timeout(self._silence_s):
                frame = await socket.recv()
            await self._hear(msgpack.unpackb(frame))

    async def _hear(self, message):
        history = self.history
        match message["type"]:
            case "welcome":
                if history.player not in (None, message["player"]):
                    history.surprises.append(message)
                history.player, self._token = message["player"], message["token"]
                history.connections += 1
            case "table":
                was_offline, self.view = self.view is None, message
                self._seen_at_s = asyncio.get_running_loop().time()
                history.views.append(message)
                if was_offline:
                    await self.resend()
            case "task":
                self.task = message
                history.tasks.append(message)
            case "verdict" if message["id"] in history.moves:
                history.moves[message["id"]].verdicts.append((message["result"], message.get("reason")))
            case "ping":
                await self.send({"type": "pong", "n": message["n"]})
            case "probe":
                await self.answer_probe(message["at"])
            case "verdict" | "error":
                history.surprises.append(message)

    async def answer_probe(self, at):
        await self.send({"type": "clear", "at": at})

    def stamp(self, view, since_s):
        return view["at"] + round(since_s * 1000)

    async def resend(self):
        moves = list(self.history.moves.values())
        for move in [move for move in moves[:-REPEATS] if not move.verdicts] + moves[-REPEATS:]:
            await self.send(move.message)

    async def _keep_playing(self):
        while True:
            # It decides on one view and taps later, so it is often late, as a child is.
            view, seen_at_s = self.view, self._seen_at_s
            await asyncio.sleep(self._rng.uniform(*self._think_s))
            if self._last_move is None or self._last_move.verdicts:
                await self.move_on(view, seen_at_s)

    async def move_on(self, view, seen_at_s):
        if self.playing and view and self.view and (choice := self._choose(view)):
            message, right = choice
            if "seen" in message:
                message["at"] = self.stamp(view, asyncio.get_running_loop().time() - seen_at_s)
            message["id"] = str(next(self._ids))
            self._last_move = self.history.moves[message["id"]] = Move(message, view["round"], right)
            await self.send(message)

    def _choose(self, view):
        """A move and whether it is right, or None."""
        task = self.task
        if task and task["n"] and not task["paused"] and self._rng.random() > IMPATIENCE:
            # Twice a race's slips, so that some tasks get as far as their glow.
            right = self._rng.random() > 2 * self._slips
            return {"type": "answer", "n": task["n"], "cards": hand_for(task, right), "took_ms": 900}, right
        if view["phase"] != "playing":
            return None
        return self._fast_move(view) if view["game"] == "fast" else self._slow_move(view)

    def _fast_move(self, view):
        me, slips = self.history.player, self._rng.random() < self._slips
        if any(player["muted"] for player in view["players"] if player["id"] == me):
            return None
        if view["floor"] == me:
            view = view | {"potions": [p for p in view["potions"] if p["id"] == view["call"]["potion"]]}
        shout = right_shout(view)
        if shout is None or view["floor"] not in (None, me):
            return None
        if view["claim"] == "call" and view["floor"] is None:
            return {"type": "call", **{name: shout[name] for name in ("number", "potion", "seen")}}, True
        return {"type": "shout", **shout, "cards": shout["cards"][slips:]}, not slips

    def _slow_move(self, view):
        if view["turn"] != self.history.player or view["turning_back"]:
            return None
        up = [card for card in view["cards"] if card["value"] is not None]
        brew = right_shout(view)
        if brew and len(brew["cards"]) == len(up):
            return {"type": "brew", "number": brew["number"]}, False
        down = [card["id"] for card in view["cards"] if card["value"] is None]
        if len(up) < 3 and down:
            return {"type": "flip", "card": self._rng.choice(down)}, False
        return {"type": "pass"}, False


async def until(holds, within_s, every_s=0.02):
    """Whether `holds()` came true in time."""
    with suppress(TimeoutError):
        async with asyncio.timeout(within_s):
            while not holds():
                await asyncio.sleep(every_s)
    return bool(holds())
