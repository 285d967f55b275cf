"""Backups and class files, which are too large for memory and so pass through a scratch folder."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.types import Receive, Scope, Send

from potion_server.runtime.limits import BODY_WITHIN_S
from potion_server.storage.scratch import new_scratch, no_room_to_work, remove_scratch
from potion_server.web.services import services
from potion_server.words.refusal import Refusal


@asynccontextmanager
async def scratch_for(request: Request) -> AsyncIterator[Path]:
    folder = new_scratch(services(request).store.database.location)
    try:
        yield folder
    finally:
        await asyncio.to_thread(remove_scratch, folder)


async def receive_file(request: Request, folder: Path, limit: int, too_large: Refusal) -> Path:
    """It may take any time, as long as it keeps coming."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise Refusal("file_in_form", 415)
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    path, loop = folder / "upload", asyncio.get_running_loop()
    try:
        with path.open("wb") as file:
            async with asyncio.timeout(BODY_WITHIN_S) as patience:
                async for chunk in request.stream():
                    if file.tell() + len(chunk) > limit:
                        raise too_large
                    await asyncio.to_thread(file.write, chunk)
                    patience.reschedule(loop.time() + BODY_WITHIN_S)
    except (TimeoutError, ClientDisconnect):
        raise Refusal("body_cut_short", 408) from None
    except OSError as error:
        raise no_room_to_work(error) from None
    return path


class Download(Response):
    """A file that is made in a scratch folder, which lasts until it has been sent."""

    def __init__(self, request: Request, name: str, make: Callable[[Path], Awaitable[Path]]) -> None:
        self._request, self._name, self._make = request, name, make

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with scratch_for(self._request) as folder:
            try:
                path = await self._make(folder)
            except (OSError, sqlite3.Error, DBAPIError) as error:
                raise no_room_to_work(error) from None
            # Or it would be compressed on the event loop.
            as_it_is = {"content-encoding": "identity"}
            sending = FileResponse(path, 200, as_it_is, "application/octet-stream", filename=self._name)
            await sending(scope, receive, send)
