"""The teacher's routes that go by results: the report, the practice round and seating."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.requests import Practising, Reseating
from potion_server.reports.delivery import deliver_report
from potion_server.reports.practice import start_practice
from potion_server.reports.progress import read_progress
from potion_server.reports.scope import read_scope
from potion_server.room import managing
from potion_server.sheets.writer import CSV_TYPE, XLSX_TYPE
from potion_server.web.services import json_response, language_of, read_json, room_of, roster_of, services

_MEDIA_TYPES = {"json": "application/json", "csv": CSV_TYPE, "xlsx": XLSX_TYPE}


async def report(request: Request) -> Response:
    roster, scope = await roster_of(request), read_scope(request.query_params)
    form, store = request.url.path.rpartition(".")[2], services(request).store
    content, file_name = await deliver_report(roster, store, scope, language_of(request), form)
    headers = {} if form == "json" else {"content-disposition": f'attachment; filename="{file_name}"'}
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[form])


async def progress(request: Request) -> Response:
    return json_response(await read_progress(await roster_of(request), services(request).store))


async def seating(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, Reseating)
    if body.by == "alike":
        async with services(request).store.long_read:
            await managing.seat_like_with_like(room, services(request).store, services(request).rng)
    else:
        await managing.reseat(room, services(request).rng)
    return json_response()


async def practise(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, Practising)
    store, scope = services(request).store, read_scope(request.query_params)
    async with store.long_read:
        return json_response(await start_practice(room, store, body.table, scope, language_of(request)))


routes: list[BaseRoute] = [
    *(Route(f"/api/rooms/{{code}}/report.{form}", report) for form in _MEDIA_TYPES),
    Route("/api/rooms/{code}/progress.json", progress),
    Route("/api/rooms/{code}/seating", seating, methods=["POST"]),
    Route("/api/rooms/{code}/practise", practise, methods=["POST"]),
]
