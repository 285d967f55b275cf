"""How frames pass between a tablet's socket and its session.

`Transport` does it through ASGI, with any server. `DirectTransport` saves the queues and a task switch for
each frame, which docs/benchmarks.md shows to be worth it. It leans on uvicorn's internals, so pyproject.toml
allows only the versions that the tests have run on.
"""

import struct
from collections.abc import Callable
from typing import Any

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

# It is given each frame once, in order. A text frame is None.
Receiver = Callable[[bytes | None], None]

_EXTENSION = "potion_rush.direct"
_WHOLE_BINARY_FRAME = 0x82


class Transport:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket

    async def deliver_to(self, receiver: Receiver) -> None:
        """Returns when the socket has closed."""
        while (frame := await self._socket.receive())["type"] != "websocket.disconnect":
            receiver(frame.get("bytes"))

    def write_at_once(self, frame: bytes) -> bool:
        return False

    async def write(self, frame: bytes) -> None:
        await self._socket.send_bytes(frame)


class DirectProtocol(WebSocketsSansIOProtocol):
    receiver: Receiver | None = None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: Any = self.scope["extensions"]
            extensions[_EXTENSION] = self

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Without this cycle a closed socket is freed at once, and not at the next full collection.
        if hasattr(self, "scope"):
            self.scope["extensions"].pop(_EXTENSION, None)

    def handle_bytes(self, event: Frame) -> None:
        # Frames keep their order: none is taken past one that waits in the queue.
        if self.receiver and event.fin and self.queue.empty():
            self.receiver(bytes(event.data))
        else:
            super().handle_bytes(event)


class DirectTransport(Transport):
    def __init__(self, socket: WebSocket, protocol: DirectProtocol) -> None:
        super().__init__(socket)
        self._protocol = protocol

    async def deliver_to(self, receiver: Receiver) -> None:
        self._protocol.receiver = receiver
        try:
            await super().deliver_to(receiver)
        finally:
            self._protocol.receiver = None

    def write_at_once(self, frame: bytes) -> bool:
        protocol, size = self._protocol, len(frame)
        if protocol.close_sent or not protocol.writable.is_set() or protocol.transport.is_closing():
            return False
        if size < 126:
            header = bytes((_WHOLE_BINARY_FRAME, size))
        elif size < 65_536:
            header = struct.pack("!BBH", _WHOLE_BINARY_FRAME, 126, size)
        else:
            return False
        protocol.transport.write(header + frame)
        return True


def transport_for(socket: WebSocket) -> Transport:
    protocol = socket.scope.get("extensions", {}).get(_EXTENSION)
    return DirectTransport(socket, protocol) if protocol else Transport(socket)
