"""The teacher's routes that go by results: the report, the practice round and seating."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.requests import Practising, Reseating
from potion_server.reports.files import file_stem, report_csv, report_xlsx
from potion_server.reports.practice import start_practice
from potion_server.reports.report import build_report
from potion_server.reports.scope import read_scope
from potion_server.room import managing
from potion_server.runtime.worker import in_worker
from potion_server.sheets.writer import CSV_TYPE, XLSX_TYPE
from potion_server.web.services import json_response, language_of, read_json, room_of, services

_FILES = {"csv": (report_csv, CSV_TYPE), "xlsx": (report_xlsx, XLSX_TYPE)}


async def report(request: Request) -> Response:
    room, scope, language = await room_of(request), read_scope(request.query_params), language_of(request)
    built = await build_report(room.roster, services(request).store, scope, language)
    extension = request.url.path.rpartition(".")[2]
    if extension == "json":
        return json_response(built)
    write, media_type = _FILES[extension]
    headers = {"content-disposition": f'attachment; filename="{file_stem(built, scope)}.{extension}"'}
    content = await in_worker(write, built, scope, language)
    return Response(content, headers=headers, media_type=media_type)


async def seating(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, Reseating)
    if body.by == "alike":
        await managing.seat_like_with_like(room, services(request).store, services(request).rng)
    else:
        await managing.reseat(room, services(request).rng)
    return json_response()


async def practise(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, Practising)
    store, scope = services(request).store, read_scope(request.query_params)
    return json_response(await start_practice(room, store, body.table, scope, language_of(request)))


routes: list[BaseRoute] = [
    *(Route(f"/api/rooms/{{code}}/report.{form}", report) for form in ("json", *_FILES)),
    Route("/api/rooms/{code}/seating", seating, methods=["POST"]),
    Route("/api/rooms/{code}/practise", practise, methods=["POST"]),
]
