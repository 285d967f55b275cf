"""The teacher's routes that go by results: the report, parents' sheets, practice and seating."""

import asyncio
import gzip
from functools import partial
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from potion_server.learning.reading import read_in_worker
from potion_server.printouts.page import chosen_paper
from potion_server.printouts.parents import SECTIONS, Printing, parents_page
from potion_server.protocol.requests import Practising, Reseating
from potion_server.reports.delivery import deliver_progress, deliver_report
from potion_server.reports.group_practice import start_group_practice
from potion_server.reports.practice import start_practice
from potion_server.reports.progress import present_children
from potion_server.reports.scope import read_scope, read_zone
from potion_server.reports.summing import sum_up_for_reading
from potion_server.room import managing
from potion_server.sheets.writer import CSV_TYPE, XLSX_TYPE
from potion_server.web.services import json_response, language_of, read_json, room_of, roster_of, services
from potion_server.words.preferences import matching
from potion_server.words.refusal import Refusal
from potion_server.words.texts import languages

# Packed as tightly as other answers are, a year's report would take a tenth longer to open.
LARGE_BYTES = 500_000
_MEDIA_TYPES = {"json": "application/json", "csv": CSV_TYPE, "xlsx": XLSX_TYPE}


async def report(request: Request) -> Response:
    roster, scope = await roster_of(request), read_scope(request.query_params)
    form, store = request.url.path.rpartition(".")[2], services(request).store
    content, file_name = await deliver_report(roster, store, scope, language_of(request), form)
    headers = {} if form == "json" else {"content-disposition": f'attachment; filename="{file_name}"'}
    if form == "json" and len(content) > LARGE_BYTES and "gzip" in request.headers.get("accept-encoding", ""):
        content = await asyncio.to_thread(gzip.compress, content, 1)
        headers = {"content-encoding": "gzip", "vary": "Accept-Encoding"}
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[form])


async def progress(request: Request) -> Response:
    content = await deliver_progress(await roster_of(request), services(request).store)
    return Response(content, media_type=_MEDIA_TYPES["json"])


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
    if room.record.archived:
        raise Refusal("class_archived", 409)
    if body.step is None:
        return json_response(await start_practice(room, store, body.table, scope, language_of(request)))
    if body.table is not None:
        raise Refusal("practice_table_and_step")
    return json_response(await start_group_practice(room, store, body.step, language_of(request)))


async def parents(request: Request) -> Response:
    roster, store, query = await roster_of(request), services(request).store, request.query_params
    children = present_children(roster)
    if "player" in query:
        children = {id: child for id, child in children.items() if str(id) == query["player"]}
        if not children:
            raise Refusal("no_such_player", 404)
    kept = {name: query[name] for name in ("player", "tz", "default_language") if name in query}
    printing = Printing(
        roster.name or roster.code,
        services(request).clock.unix_ms(),
        read_zone(query),
        language_of(request, SECTIONS),
        any(matching(query.get("language", ""), languages(*SECTIONS))),
        language_of(request, ["parents", "sheet"]),
        chosen_paper(query.get("paper")),
        urlencode(kept),
    )
    await sum_up_for_reading(roster, store)
    page = partial(parents_page, room=roster, children=children, printing=printing)
    return HTMLResponse(await read_in_worker(store, page))


routes: list[BaseRoute] = [
    *(Route(f"/api/rooms/{{code}}/report.{form}", report) for form in _MEDIA_TYPES),
    Route("/api/rooms/{code}/progress.json", progress),
    Route("/api/rooms/{code}/parents.html", parents),
    Route("/api/rooms/{code}/seating", seating, methods=["POST"]),
    Route("/api/rooms/{code}/practise", practise, methods=["POST"]),
]
