"""A short cut between a tablet's socket and its link, past the ASGI queues and a task switch for each frame.

It leans on uvicorn's internals, so it is used only with the versions that the tests have run on.
With any other, every frame takes the ordinary way, which does the same more slowly.
"""

import struct
from collections.abc import Callable
from typing import Any

import uvicorn
from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request

TESTED_UVICORN = ("0.58.",)
_EXTENSION = "potion_rush.direct"
_WHOLE_BINARY_FRAME = 0x82


class DirectSocket(WebSocketsSansIOProtocol):
    # Is offered each whole binary frame, and says whether it has dealt with it.
    take_at_once: Callable[[bytes], bool] | None = None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            extensions: Any = self.scope["extensions"]
            extensions[_EXTENSION] = self

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Without these cycles a closed socket is freed at once, and not at the next full collection.
        self.take_at_once = None
        if hasattr(self, "scope"):
            self.scope["extensions"].pop(_EXTENSION, None)

    def handle_bytes(self, event: Frame) -> None:
        # Frames keep their order: none is taken past one that waits in the queue.
        if not (
            self.take_at_once and event.fin and self.queue.empty() and self.take_at_once(bytes(event.data))
        ):
            super().handle_bytes(event)

    def write_at_once(self, payload: bytes) -> bool:
        """False when the socket is closing, or its buffer is full."""
        if self.close_sent or not self.writable.is_set() or self.transport.is_closing():
            return False
        size = len(payload)
        if size < 126:
            header = bytes((_WHOLE_BINARY_FRAME, size))
        elif size < 65_536:
            header = struct.pack("!BBH", _WHOLE_BINARY_FRAME, 126, size)
        else:
            return False
        self.transport.write(header + payload)
        return True


def socket_protocol() -> type[WebSocketsSansIOProtocol]:
    return DirectSocket if uvicorn.__version__.startswith(TESTED_UVICORN) else WebSocketsSansIOProtocol


def direct_socket_of(scope: Scope) -> DirectSocket | None:
    found: DirectSocket | None = scope.get("extensions", {}).get(_EXTENSION)
    return found
