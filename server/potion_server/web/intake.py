"""What holds for every request: its head is small, and its caller's coming and leaving are noticed."""

from functools import partial

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from potion_server.runtime.caller import until_caller_leaves
from potion_server.runtime.limits import MAX_ADDRESS_BYTES, MAX_HEAD_BYTES
from potion_server.web.plain_pages import refusal_response
from potion_server.web.reached import note_caller
from potion_server.words.refusal import Refusal


class Intake:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and (refusal := _oversize(scope)):
            unread = HTTPConnection({**scope, "headers": [], "query_string": b""})
            await refusal_response(unread, refusal)(scope, receive, send)
            return
        if scope["type"] != "lifespan":
            await note_caller(HTTPConnection(scope))
        if scope["type"] == "http":
            until_caller_leaves.set(partial(_until_disconnect, receive))
        await self._app(scope, receive, send)


class BoundedHeads(AutoHTTPProtocol):  # type: ignore[misc,valid-type]
    """httptools would gather a head of any length before `Intake` saw it. h11 has a limit of its own."""

    _head_bytes: int | None = None  # while a head is coming in

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is None or self.transport.is_closing():
            return
        if self._head_bytes > MAX_HEAD_BYTES:
            self.send_400_response(str(_too_large_a_head()))
        self._head_bytes += len(data)

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()


def _oversize(scope: Scope) -> Refusal | None:
    if len(scope["path"]) + len(scope["query_string"]) > MAX_ADDRESS_BYTES:
        return Refusal("address_too_long", 414, limit=MAX_ADDRESS_BYTES // 1024)
    if sum(len(name) + len(value) + len(": \r\n") for name, value in scope["headers"]) > MAX_HEAD_BYTES:
        return _too_large_a_head()
    return None


def _too_large_a_head() -> Refusal:
    return Refusal("headers_too_large", 431, limit=MAX_HEAD_BYTES // 1024)


async def _until_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
