"""The teacher's routes for the server itself: its address and its metrics."""

from functools import partial
from importlib.metadata import version

from prometheus_client import generate_latest
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.answers import Language, ServerInfo
from potion_server.protocol.requests import Address
from potion_server.runtime import metrics
from potion_server.storage.preferences import save_preference
from potion_server.storage.schema import FIRST_TEACHER
from potion_server.storage.teachers import list_colleagues
from potion_server.web.qr import qr_response
from potion_server.web.services import json_response, need_first_teacher, read_json, services, teacher_of
from potion_server.web.tablet_check import recent_checks
from potion_server.words import texts
from potion_server.words.refusal import Refusal


async def server(request: Request) -> Response:
    network, store = services(request).network, services(request).store
    database, first = store.database, teacher_of(request) == FIRST_TEACHER
    colleagues = {each.id: each.name for each in await store.read(list_colleagues)}
    return json_response(
        ServerInfo(
            version=version("potion-rush"),
            base_url=network.base_url,
            fixed=network.public_url is not None,
            reachable=bool(network.public_url or network.address),
            address=network.address,
            addresses=network.adapters(),
            languages=[Language(code, texts.say(code, "common.language")) for code in texts.languages()],
            data_folder=database.name if first and not database.shared else None,
            first_teacher=first,
            shared=bool(database.shared or network.public_url or colleagues),
            checks=recent_checks(services(request)),
            teacher=colleagues.get(teacher_of(request), ""),
            erasing=await services(request).registry.eraser.is_pending(),
        )
    )


async def pick_address(request: Request) -> Response:
    need_first_teacher(request)
    network, address = services(request).network, (await read_json(request, Address)).address
    if address not in (adapter.address for adapter in network.adapters()):
        raise Refusal("no_such_address", 404)
    await services(request).store.write(partial(save_preference, name="address", value=address))
    network.chosen = address
    for room in services(request).registry.loaded.values():
        room.changed()
    return json_response()


async def check_code(request: Request) -> Response:
    return qr_response(f"{services(request).network.base_url}/check")


async def report_metrics(request: Request) -> Response:
    need_first_teacher(request)
    rooms = [room for room in services(request).registry.loaded.values() if not room.closed]
    metrics.SOCKETS.set(services(request).tablets)
    metrics.ROOMS.set(len(rooms))
    metrics.TABLES.set(sum(host.snapshot.in_play for room in rooms for host in room.hosts.values()))
    return Response(generate_latest(metrics.REGISTRY), media_type="text/plain; version=0.0.4")


routes: list[BaseRoute] = [
    Route("/api/server", server),
    Route("/api/server/address", pick_address, methods=["PUT"]),
    Route("/api/server/check.svg", check_code),
    Route("/metrics", report_metrics),
]
