"""One tablet's connection, as the rest of the server sees it. Nothing here waits for the tablet."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping

from potion_engine.arbiter import Line
from potion_server import wire
from potion_server.clock import Timer
from potion_server.limits import MAX_UNSENT_MESSAGES
from potion_server.play.room_clock import RoomClock
from potion_server.refusal import Refusal

PING_EVERY_MS = 2000
MISSED_PINGS_ALLOWED = 5


class Link:
    def __init__(self, language: str, on_close: Callable[[], None]) -> None:
        self.language = language
        self.line = Line()
        self.told: object = None  # what the last `you` was made from
        self._on_close = on_close
        # None stands for the newest view, whichever that is when its turn comes.
        self._unsent: deque[bytes | None] = deque()
        self._view: bytes | None = None
        self._has_work = asyncio.Event()
        self._pings_sent = 0
        self._unanswered: dict[int, int] = {}
        self._answers_pings = False
        self._ping_timer: Timer | None = None

    @property
    def closed(self) -> bool:
        return self.line.closed

    def send(self, message: Mapping[str, object]) -> None:
        self._queue(wire.encode(message))

    def show(self, view: bytes) -> None:
        if self._view is None:
            self._queue(None)
        self._view = view

    def complain(self, refusal: Refusal) -> None:
        self.send({"type": "error", **refusal.body(self.language)})

    def close(self, refusal: Refusal | None = None) -> None:
        if refusal:
            self.complain(refusal)
        if self.closed:
            return
        self.line.closed = True
        self._has_work.set()
        if self._ping_timer:
            self._ping_timer.cancel()
        self._on_close()

    async def pump(self, send: Callable[[bytes], Awaitable[None]]) -> None:
        """Writes to the socket until the link is closed and all is sent."""
        while self._unsent or not self.closed:
            if not self._unsent:
                self._has_work.clear()
                await self._has_work.wait()
                continue
            frame = self._unsent.popleft()
            if frame is None:
                frame, self._view = self._view, None
            assert frame
            await send(frame)

    def start_pinging(self, clock: RoomClock) -> None:
        if self._ping_timer is None:
            self._ping(clock)

    def _ping(self, clock: RoomClock) -> None:
        if len(self._unanswered) >= MISSED_PINGS_ALLOWED:
            # A script that never answers is left to the WebSocket's own keep-alive.
            if self._answers_pings:
                self.close()
            self._unanswered.pop(min(self._unanswered))
        if self.closed:
            return
        self._pings_sent += 1
        self._unanswered[self._pings_sent] = at = clock.now()
        self.line.pinged(at)
        self.send({"type": "ping", "n": self._pings_sent})
        self._ping_timer = clock.call_at(at + PING_EVERY_MS, lambda: self._ping(clock))

    def ponged(self, n: int, at: int) -> None:
        if n in self._unanswered:
            self.line.ponged(at - self._unanswered[n])
            self._unanswered = {later: sent for later, sent in self._unanswered.items() if later > n}
            self._answers_pings = True

    def _queue(self, frame: bytes | None) -> None:
        if self.closed:
            return
        self._unsent.append(frame)
        self._has_work.set()
        if len(self._unsent) > MAX_UNSENT_MESSAGES:
            self._unsent.clear()
            self.close()
