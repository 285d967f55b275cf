"""How frames pass between a tablet's socket and its session.

`Transport` does it through ASGI, with any server. `DirectTransport` saves the parser, the queues and a task
switch for each frame, which docs/benchmarks.md shows to be worth it. It leans on uvicorn's internals, so
pyproject.toml allows only the versions that the tests have run on.
"""

import struct
from collections.abc import Callable
from typing import Any

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request

# It is given each frame once, in order. A text frame is None.
Receiver = Callable[[bytes | None], None]

_EXTENSION = "potion_rush.direct"
_WHOLE_BINARY_FRAME, _WHOLE_PING, _WHOLE_PONG = 0x82, 0x89, 0x8A
_SELF_CONTAINED = (_WHOLE_BINARY_FRAME, _WHOLE_PING, _WHOLE_PONG)
_MASKED = 0x80
_HEADER_BYTES = 6  # of a short frame from a client, with its mask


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
    _between_frames = True  # the library's parser is known to hold no part of one

    def data_received(self, data: bytes) -> None:
        """A tablet's frames are short and come whole. Once anything else has, the library parses them all."""
        while self._between_frames and self.handshake_initiated and data:
            size = data[1] - _MASKED if len(data) > 1 else -1
            end = _HEADER_BYTES + size
            if not 0 <= size < 126 or len(data) < end:
                self._between_frames = False
                break
            frame, data = data[:end], data[end:]
            if frame[0] == _WHOLE_BINARY_FRAME and self.receiver and self.queue.empty():
                self.receiver(apply_mask(frame[_HEADER_BYTES:], frame[2:_HEADER_BYTES]))
            else:
                # After a fragment or a close, only the library knows what may follow.
                self._between_frames = frame[0] in _SELF_CONTAINED
                super().data_received(frame)
        if data:
            super().data_received(data)

    def forget_handshake(self) -> None:
        """Its headers would be held for as long as the socket is."""
        self.request.headers.clear()
        del self.response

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
        protocol.forget_handshake()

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
