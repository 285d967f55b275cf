"""The routes that let others in: a teacher's keys and stand-ins, and the first teacher's colleagues."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.answers import ColleagueList, Invitation, KeyList, MadeColleague, MadeKey
from potion_server.protocol.keeping import StandInLink
from potion_server.protocol.requests import Named
from potion_server.runtime.credentials import digest, new_secret
from potion_server.storage import stand_ins, teachers
from potion_server.storage.schema import FIRST_TEACHER
from potion_server.web.guard import cookie_name, stand_in_cookie_name
from potion_server.web.services import (
    json_response,
    need_first_teacher,
    read_json,
    room_of,
    services,
    teacher_of,
)
from potion_server.web.stand_ins import stand_in_of
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal


async def keys(request: Request) -> Response:
    teacher = teacher_of(request)
    if request.method != "POST":
        own = await services(request).store.read(partial(teachers.list_keys, teacher=teacher))
        return json_response(KeyList(own))
    name = clean_name((await read_json(request, Named)).name)
    id, key = await services(request).access.issue(teacher, "key", name)
    return json_response(MadeKey(id, key), 201)


async def revoke_key(request: Request) -> Response:
    key = request.path_params["key"]
    await services(request).access.revoke(partial(teachers.revoke_key, teacher=teacher_of(request), key=key))
    return json_response()


async def sign_out(request: Request) -> Response:
    response = json_response()
    response.delete_cookie(stand_in_cookie_name(request))
    if not stand_in_of(request):
        await services(request).access.sign_out(request.cookies.get(cookie_name(request), ""))
        response.delete_cookie(cookie_name(request))
    return response


async def stand_in_link(request: Request) -> Response:
    room, server = (await room_of(request)).record, services(request)
    now = server.clock.unix_ms()
    if request.method == "POST":
        if room.archived:
            raise Refusal("class_archived", 409)
        secret = new_secret()
        await server.access.revoke(partial(stand_ins.replace_link, room=room, digest=digest(secret), now=now))
        link = f"{server.network.base_url}/signin?stand-in={secret}"
        return json_response(StandInLink(now + stand_ins.LASTS_MS, link), 201)
    if request.method == "DELETE":
        await server.access.revoke(partial(stand_ins.revoke_link, room_id=room.id))
    until = await server.store.read(partial(stand_ins.link_lasts_until, room_id=room.id))
    return json_response(StandInLink(until if until and now < until else None))


async def colleagues(request: Request) -> Response:
    need_first_teacher(request)
    store = services(request).store
    if request.method != "POST":
        return json_response(ColleagueList(await store.read(teachers.list_colleagues)))
    name = clean_name((await read_json(request, Named)).name)
    teacher = await store.write(partial(teachers.add_teacher, name=name))
    return json_response(MadeColleague(await _invitation(request, teacher), teacher), 201)


async def new_link(request: Request) -> Response:
    return json_response(Invitation(await _invitation(request, _colleague(request))))


async def remove_colleague(request: Request) -> Response:
    await services(request).access.revoke(partial(teachers.remove_teacher, teacher=_colleague(request)))
    await services(request).registry.follow_removals()
    return json_response()


def _colleague(request: Request) -> int:
    need_first_teacher(request)
    teacher: int = request.path_params["teacher"]
    if teacher == FIRST_TEACHER:
        raise Refusal("no_such_teacher", 404)
    return teacher


async def _invitation(request: Request, teacher: int) -> str:
    _, token = await services(request).access.issue(teacher, "invitation")
    return f"{services(request).network.base_url}/signin?token={token}"


routes: list[BaseRoute] = [
    Route("/api/keys", keys, methods=["GET", "POST"]),
    Route("/api/keys/{key:id}", revoke_key, methods=["DELETE"]),
    Route("/api/signout", sign_out, methods=["POST"]),
    Route("/api/rooms/{code}/stand-in", stand_in_link, methods=["GET", "POST", "DELETE"]),
    Route("/api/teachers", colleagues, methods=["GET", "POST"]),
    Route("/api/teachers/{teacher:id}", remove_colleague, methods=["DELETE"]),
    Route("/api/teachers/{teacher:id}/link", new_link, methods=["POST"]),
]
