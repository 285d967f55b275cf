"""The teacher's routes for the children of a class and their seats."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.room import children, joining, tables
from potion_server.web.services import json_response, read_json, room_of


class ChildChange(Struct, forbid_unknown_fields=True):
    name: str | None = None
    picture: str | None = None
    removed: bool | None = None
    table: int | None = None


class Release(Struct, forbid_unknown_fields=True):
    player: int | None = None


class Answer(Struct, forbid_unknown_fields=True):
    approve: bool


class Roster(Struct, forbid_unknown_fields=True):
    names: list[str]


async def child(request: Request) -> Response:
    room, player = await room_of(request), request.path_params["player"]
    if request.method == "DELETE":
        await children.erase_child(room, player)
        await room.world.store.scrub()
        return json_response()
    body = await read_json(request, ChildChange)
    if body.table is not None:
        await tables.move_child(room, player, body.table)
    await children.change_child(room, player, body.name, body.picture, body.removed)
    return json_response()


async def release(request: Request) -> Response:
    await children.release(await room_of(request), (await read_json(request, Release)).player)
    return json_response()


async def answer_request(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, Answer)
    await joining.answer_request(room, request.path_params["request"], body.approve)
    return json_response()


async def roster(request: Request) -> Response:
    room, body = await room_of(request), await read_json(request, Roster)
    return json_response({"added": await children.add_listed(room, body.names)})


async def teacher_seat(request: Request) -> Response:
    room = await room_of(request)
    player, token = await joining.reserve_seat(room, teacher=True)
    return json_response({"player": player, "url": f"/join/{room.record.code}#seat={token}"})


routes: list[BaseRoute] = [
    Route("/api/rooms/{code}/players/{player:id}", child, methods=["PATCH", "DELETE"]),
    Route("/api/rooms/{code}/release", release, methods=["POST"]),
    Route("/api/rooms/{code}/requests/{request:id}", answer_request, methods=["POST"]),
    Route("/api/rooms/{code}/roster", roster, methods=["POST"]),
    Route("/api/rooms/{code}/teacher-seat", teacher_seat, methods=["POST"]),
]
