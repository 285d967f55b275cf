"""The teacher's routes for class lists."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.class_lists import ClassList, NamesAdded, NamesRead
from potion_server.room import listing
from potion_server.runtime.worker import in_worker
from potion_server.sheets.rosters import read_roster
from potion_server.web.services import json_response, read_json, room_of
from potion_server.web.uploads import read_upload


async def roster_preview(request: Request) -> Response:
    return json_response(NamesRead(await in_worker(read_roster, await read_upload(request))))


async def roster(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, ClassList)
    return json_response(NamesAdded(await listing.add_listed(room, body.names)))


routes: list[BaseRoute] = [
    Route("/api/rosters/read", roster_preview, methods=["POST"]),
    Route("/api/rooms/{code}/roster", roster, methods=["POST"]),
]
