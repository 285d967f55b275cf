"""The teacher's routes for rooms and their tables."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.answers import DemoBegun, Erased, MadeRoom, RoomList
from potion_server.protocol.requests import DealerCommand, NewDemo, NewRoom, RoomChange, RoutineChange
from potion_server.protocol.settings import Settings
from potion_server.room import admitting, commands, managing, moving, overview, routine
from potion_server.room.changes.arranging import change_table
from potion_server.room.changes.settings import change_room
from potion_server.storage.rooms import list_rooms
from potion_server.web.qr import qr_response
from potion_server.web.services import json_response, read_json, room_of, services, teacher_of
from potion_server.web.stand_ins import check_change, stand_in_of
from potion_server.words.names import clean_name


async def rooms(request: Request) -> Response:
    if request.method != "POST":
        own = await services(request).store.read(partial(list_rooms, teacher=teacher_of(request)))
        stand_in = stand_in_of(request)
        return json_response(RoomList([each for each in own if not stand_in or each.code == stand_in.code]))
    body = await read_json(request, NewRoom)
    settings = Settings().changed(body.settings or {})
    code = await services(request).registry.create(teacher_of(request), clean_name(body.name or ""), settings)
    return json_response(MadeRoom(code, services(request).network.join_url(code)), 201)


async def room(request: Request) -> Response:
    found = await room_of(request)
    if request.method == "DELETE":
        pending = await services(request).registry.erase(found)
        services(request).access.doubt_all()  # its stand-in's link has gone with it
        return json_response(Erased(pending))
    if request.method == "PATCH":
        check_change(request, change := await read_json(request, RoomChange))
        if change.archived is not None:
            change_room(found.roster, change)  # what is refused in part must change nothing
            await moving.set_archived(found, change.archived)
        await found.change(change_room, change)
        await admitting.admit_waiting(found, services(request).network)
    return json_response(overview.summary(found, services(request).network))


async def command(request: Request) -> Response:
    found, body = await room_of(request), await read_json(request, DealerCommand)
    await (
        commands.start(found, body.table)
        if body.do == "start"
        else commands.command(found, body.do, body.table)
    )
    return json_response()


async def change_routine(request: Request) -> Response:
    found, body = await room_of(request), await read_json(request, RoutineChange)
    await routine.go_to(found, body.stage)
    return json_response()


async def table_settings(request: Request) -> Response:
    found, own = await room_of(request), await read_json(request, dict[str, Any])
    await found.change(change_table, request.path_params["table"], own)
    return json_response()


async def new_lesson(request: Request) -> Response:
    found = await room_of(request)
    await commands.new_lesson(found)
    await admitting.admit_waiting(found, services(request).network)
    return json_response()


async def dismiss_notices(request: Request) -> Response:
    await managing.dismiss_notices(await room_of(request), services(request).network)
    return json_response()


async def qr_code(request: Request) -> Response:
    found = await room_of(request)
    return qr_response(services(request).network.join_url(found.record.code))


async def demo(request: Request) -> Response:
    body = await read_json(request, NewDemo)
    url = await services(request).demo.begin(teacher_of(request), body.settings or {}, body.shared)
    return json_response(DemoBegun(url))


routes: list[BaseRoute] = [
    Route("/api/rooms", rooms, methods=["GET", "POST"]),
    Route("/api/rooms/{code}", room, methods=["GET", "PATCH", "DELETE"]),
    Route("/api/rooms/{code}/commands", command, methods=["POST"]),
    Route("/api/rooms/{code}/tables/{table:id}", table_settings, methods=["PUT"]),
    Route("/api/rooms/{code}/routine", change_routine, methods=["PUT"]),
    Route("/api/rooms/{code}/lessons", new_lesson, methods=["POST"]),
    Route("/api/rooms/{code}/notices", dismiss_notices, methods=["DELETE"]),
    Route("/api/rooms/{code}/qr.svg", qr_code),
    Route("/api/practice", demo, methods=["POST"]),
]
