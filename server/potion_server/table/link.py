"""One tablet's connection, as the rest of the server sees it. Nothing here waits for the tablet."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from itertools import count

from potion_engine.arbiter import Line
from potion_server.protocol import wire
from potion_server.runtime.limits import MAX_UNSENT_MESSAGES
from potion_server.words.refusal import Refusal

PING_EVERY_MS = 2000
MISSED_PINGS_ALLOWED = 5


class Link:
    _opened = count()

    def __init__(self, language: str, on_close: Callable[[], None]) -> None:
        self.serial = next(self._opened)
        self.language = language
        self.line = Line()
        self.told: object = None  # what the last `you` was made from
        # Writes a frame past `pump`, if the socket can take it now.
        self.write_at_once: Callable[[bytes], bool] | None = None
        self.pings_sent = 0
        self._on_close: Callable[[], None] | None = on_close
        # None stands for the newest view, whichever that is when its turn comes.
        self._unsent: list[bytes | None] = []
        self._view: bytes | None = None
        self._idle: asyncio.Future[None] | None = None
        self._unanswered: list[int] = []  # when each of the latest pings was sent
        self._answers_pings = False

    @property
    def closed(self) -> bool:
        return self.line.closed

    def send(self, message: Mapping[str, object]) -> None:
        frame = wire.encode(message)
        if not self._wrote(frame):
            self._queue(frame)

    def show(self, view: bytes) -> None:
        if self._wrote(view):
            return
        if self._view is None:
            self._queue(None)
        self._view = view

    def complain(self, refusal: Refusal) -> None:
        self.send({"type": "error", **refusal.body(self.language)})

    def close(self, refusal: Refusal | None = None) -> None:
        if refusal:
            self.complain(refusal)
        self.line.closed = True
        self._wake_pump()
        on_close, self._on_close = self._on_close, None
        if on_close:
            on_close()

    async def pump(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        """Writes what had to wait, until the link is closed and all is sent."""
        while self._unsent or not self.closed:
            if not self._unsent:
                self._idle = asyncio.get_running_loop().create_future()
                await self._idle
                continue
            frame = self._unsent.pop(0)
            if frame is None:
                frame, self._view = self._view, None
            assert frame
            await send(frame)

    def ping(self, at: int) -> None:
        if len(self._unanswered) >= MISSED_PINGS_ALLOWED:
            # A script that never answers stays until TCP finds it gone.
            if self._answers_pings:
                self.close()
            del self._unanswered[0]
        self.pings_sent += 1
        self._unanswered.append(at)
        self.line.pinged(at)
        self.send({"type": "ping", "n": self.pings_sent})

    def ponged(self, n: int, at: int) -> None:
        index = len(self._unanswered) - 1 - (self.pings_sent - n)
        if 0 <= index < len(self._unanswered):
            self.line.ponged(at - self._unanswered[index])
            del self._unanswered[: index + 1]
            self._answers_pings = True

    def _wrote(self, frame: bytes) -> bool:
        """Only while `pump` has nothing in hand, so that frames keep their order."""
        return self._idle is not None and self.write_at_once is not None and self.write_at_once(frame)

    def _queue(self, frame: bytes | None) -> None:
        if self.closed:
            return
        self._unsent.append(frame)
        self._wake_pump()
        if len(self._unsent) > MAX_UNSENT_MESSAGES:
            self._unsent.clear()
            self.close()

    def _wake_pump(self) -> None:
        idle, self._idle = self._idle, None
        if idle and not idle.done():
            idle.set_result(None)
