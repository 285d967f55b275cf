"""The routes for a teacher's own keys, and the first teacher's routes for the others."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.answers import ColleagueList, Invitation, KeyList, MadeColleague, MadeKey
from potion_server.protocol.requests import Named
from potion_server.storage import teachers
from potion_server.storage.schema import FIRST_TEACHER
from potion_server.web.guard import cookie_name
from potion_server.web.services import json_response, need_first_teacher, read_json, services, teacher_of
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
    await services(request).access.sign_out(request.cookies.get(cookie_name(request), ""))
    response = json_response()
    response.delete_cookie(cookie_name(request))
    return response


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
    Route("/api/teachers", colleagues, methods=["GET", "POST"]),
    Route("/api/teachers/{teacher:id}", remove_colleague, methods=["DELETE"]),
    Route("/api/teachers/{teacher:id}/link", new_link, methods=["POST"]),
]
