"""The teacher's routes for the children of a class and their seats."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.answers import TeacherSeat
from potion_server.protocol.requests import Approval, ChildChange, Release
from potion_server.room import admitting, managing
from potion_server.room.changes import children
from potion_server.room.erasing import erase_child
from potion_server.room.moving import refuse_if_moved_on
from potion_server.web.services import json_response, read_json, room_of, services
from potion_server.web.stand_ins import check_change


async def child(request: Request) -> Response:
    room, player = await room_of(request), request.path_params["player"]
    if request.method == "DELETE":
        server = services(request)
        return json_response(await erase_child(room, player, server.registry, server.store))
    check_change(request, change := await read_json(request, ChildChange))
    if change.removed is False:
        await refuse_if_moved_on(room, player, services(request).store)
    await room.change(children.change_child, player, change)
    return json_response()


async def release(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, Release)
    await managing.release(room, body.player, services(request).network)
    return json_response()


async def answer_request(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, Approval)
    await admitting.answer_request(
        room, request.path_params["request"], body.approve, services(request).network
    )
    return json_response()


async def teacher_seat(request: Request) -> Response:
    room = await room_of(request)
    player, token = await admitting.reserve_seat(room, teacher=True)
    return json_response(TeacherSeat(player, f"/join/{room.record.code}#seat={token}"))


routes: list[BaseRoute] = [
    Route("/api/rooms/{code}/players/{player:id}", child, methods=["PATCH", "DELETE"]),
    Route("/api/rooms/{code}/release", release, methods=["POST"]),
    Route("/api/rooms/{code}/requests/{request:id}", answer_request, methods=["POST"]),
    Route("/api/rooms/{code}/teacher-seat", teacher_seat, methods=["POST"]),
]
