"""The teacher's routes for class lists."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.class_lists import CheckedList, ClassList, ListPreview, NamesAdded, NamesRead
from potion_server.room import listing
from potion_server.room.list_preview import compare
from potion_server.runtime.worker import in_worker
from potion_server.sheets.rosters import read_for_preview, read_roster
from potion_server.web.services import json_response, language_of, read_json, room_of
from potion_server.web.uploads import read_upload


async def names_in_file(request: Request) -> Response:
    return json_response(NamesRead(await in_worker(read_roster, await read_upload(request))))


async def roster(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, ClassList)
    return json_response(NamesAdded(await listing.add_listed(room, body.names)))


async def preview(request: Request) -> Response:
    room, data = await room_of(request), await read_upload(request)
    reading = await in_worker(read_for_preview, data, request.query_params.get("source", ""))
    known = room.roster
    rows, children = await in_worker(compare, reading.names, list(known.children.values()))
    problem = reading.problem.message(language_of(request)) if reading.problem else None
    return json_response(ListPreview(rows, children, reading.sources, problem, known.next_player))


async def checked(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, CheckedList)
    return json_response(await listing.save_checked(room, body))


routes: list[BaseRoute] = [
    Route("/api/rosters/read", names_in_file, methods=["POST"]),
    Route("/api/rooms/{code}/roster", roster, methods=["POST"]),
    Route("/api/rooms/{code}/roster/preview", preview, methods=["POST"]),
    Route("/api/rooms/{code}/roster/checked", checked, methods=["POST"]),
]
