"""The whole server in simulated time: a loop that skips its waits, and sockets that are only queues."""

import asyncio
import selectors
from collections import deque
from contextlib import asynccontextmanager

from tests.support.clock import AUTUMN_MORNING_MS

COMMIT_S = (0.0003, 0.015)
KEEP_ALIVE_S = 40


class _SkippingSelector(selectors.SelectSelector):
    now_s = 0.0

    def select(self, timeout=None):
        if timeout is None:
            raise RuntimeError("every task is waiting, and no timer is set")
        self.now_s += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    """What would run in a thread runs here, after a random delay."""

    def __init__(self, rng):
        self._skipping = _SkippingSelector()
        self._rng = rng
        super().__init__(self._skipping)

    def time(self):
        return self._skipping.now_s

    def run_in_executor(self, executor, work, *arguments):
        async def later():
            await asyncio.sleep(self._rng.uniform(*COMMIT_S))
            return work(*arguments)

        return self.create_task(later())


class LoopClock:
    last_gap = None

    def now_ms(self):
        # Without the nudge, a timer could fire a rounding error before its millisecond.
        return int(asyncio.get_running_loop().time() * 1000 + 0.001)

    def unix_ms(self):
        return AUTUMN_MORNING_MS + self.now_ms()

    def call_later(self, delay_ms, callback):
        return asyncio.get_running_loop().call_later(delay_ms / 1000, callback)


class _Pipe:
    """Delivers in order, each message after `draw_delay_s()`. None is the end."""

    def __init__(self, draw_delay_s):
        self._draw_delay_s = draw_delay_s
        self._in_flight = deque()
        self.arrived = asyncio.Queue()
        self._last_arrival_s = 0.0
        self.cut = False

    def put(self, frame):
        if not self.cut:
            loop = asyncio.get_running_loop()
            self._last_arrival_s = max(self._last_arrival_s, loop.time() + self._draw_delay_s())
            self._in_flight.append(frame)
            loop.call_at(self._last_arrival_s, lambda: self.arrived.put_nowait(self._in_flight.popleft()))

    async def get(self):
        return await self.arrived.get()


class Socket:
    """The tablet's end. `watch(frame)` sees each frame at the moment that the server reads or writes it."""

    def __init__(self, draw_delay_s, watch):
        self.up, self.down = _Pipe(draw_delay_s), _Pipe(draw_delay_s)
        self._watch = watch
        self._accepted = False

    async def send(self, frame):
        self.up.put(frame)

    async def recv(self):
        if (frame := await self.down.get()) is None:
            raise EOFError
        return frame

    async def close(self):
        self.up.put(None)
        self.down.put(None)

    def cut(self, pipe):
        """Nothing more passes that way. In the end the WebSocket's own keep-alive gives up on both ends."""
        pipe.cut = True
        for each in (self.up, self.down):
            asyncio.get_running_loop().call_later(KEEP_ALIVE_S, each.arrived.put_nowait, None)

    async def server_receives(self):
        if not self._accepted:
            return {"type": "websocket.connect"}
        if (frame := await self.up.get()) is None:
            return {"type": "websocket.disconnect", "code": 1006}
        self._watch(frame)
        return {"type": "websocket.receive", "bytes": frame}

    async def server_sends(self, message):
        if message["type"] == "websocket.accept":
            self._accepted = True
        elif message["type"] == "websocket.send":
            self._watch(message["bytes"])
            self.down.put(message["bytes"])
        else:
            self.down.put(None)


@asynccontextmanager
async def connected(app, code, socket, sessions):
    """Has the app serve the socket, in a task that is added to `sessions`."""
    scope = {"type": "websocket", "path": f"/ws/{code}", "headers": [], "query_string": b""}
    sessions.append(asyncio.create_task(app(scope, socket.server_receives, socket.server_sends)))
    try:
        yield socket
    finally:
        socket.up.put(None)
