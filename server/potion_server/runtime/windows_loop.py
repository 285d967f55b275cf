"""asyncio's loop for Windows, mended so that a client cannot stop the server accepting others.

As it comes, it closes the listening socket at any error in accepting, such as a client that has already
reset its connection (CPython issue 93821). The selector loop is no way out: it stops at 512 sockets.
"""

import asyncio
import socket
import sys
from typing import Any

assert sys.platform == "win32"

# What Windows says of a peer that has gone: a network error, a deleted name, a timeout, not connected.
_PEER_GONE = (59, 64, 121, 10057)
_RETRY_S = 0.05


def new_event_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.ProactorEventLoop(_Proactor())
    loop.set_exception_handler(_log_unless_peer_gone)
    return loop


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_one_that_stays(listener))

    async def _accept_one_that_stays(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError as error:
                if listener.fileno() == -1:
                    raise
                # Any other cause, such as a lack of buffers, needs time to pass.
                await asyncio.sleep(0 if _is_peer_gone(error) else _RETRY_S)


def _is_peer_gone(error: object) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in _PEER_GONE


def _log_unless_peer_gone(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not _is_peer_gone(context.get("exception")):
        loop.default_exception_handler(context)
