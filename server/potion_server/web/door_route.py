"""A room's door: who may come in, as a tablet asks before it opens a socket."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.room import admitting
from potion_server.web.guard import identify
from potion_server.web.services import address_of, is_on, json_response, services
from potion_server.words.refusal import Refusal


async def door(request: Request) -> Response:
    room = await services(request).registry.find(request.path_params["code"])
    await services(request).code_guessing.answer(address_of(request), room is not None)
    if room is None:
        raise Refusal("no_such_room", 404)
    with_names = is_on(request, "names")
    is_teachers = with_names and await identify(request) == room.record.teacher
    return json_response(await admitting.door(room, with_names, is_teachers, is_on(request, "due")))


routes: list[BaseRoute] = [Route("/join/{code}/door", door)]
