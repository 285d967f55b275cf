"""The teacher's routes for the server itself: its address, log and metrics, and quitting."""

import asyncio
import sys
from functools import cache, partial
from importlib.metadata import version

from prometheus_client import generate_latest
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.answers import Firewall, Language, ServerInfo
from potion_server.protocol.requests import Address
from potion_server.runtime import firewall, log, metrics
from potion_server.storage.preferences import save_preference
from potion_server.storage.schema import FIRST_TEACHER
from potion_server.storage.teachers import list_colleagues
from potion_server.web.qr import qr_response
from potion_server.web.reached import is_from_this_computer
from potion_server.web.services import json_response, need_first_teacher, read_json, services, teacher_of
from potion_server.web.stand_ins import stand_in_of
from potion_server.web.tablet_check import recent_checks
from potion_server.words import texts
from potion_server.words.refusal import Refusal


async def server(request: Request) -> Response:
    network, store = services(request).network, services(request).store
    database, stand_in = store.database, stand_in_of(request)
    first = teacher_of(request) == FIRST_TEACHER and not stand_in
    runs_it = first and not database.shared
    colleagues = {each.id: each.name for each in await store.read(list_colleagues)}
    return json_response(
        ServerInfo(
            version=version("potion-rush"),
            base_url=network.base_url,
            fixed=network.public_url is not None,
            reachable=bool(network.public_url or network.address),
            address=network.address,
            addresses=network.adapters(),
            languages=[
                Language(code, texts.say(code, "common.language"), texts.has(code, *texts.FOR_TEACHERS))
                for code in texts.languages()
            ],
            data_folder=database.name if runs_it else None,
            first_teacher=first,
            shared=bool(database.shared or network.public_url or colleagues),
            checks=recent_checks(services(request)),
            teacher="" if stand_in else colleagues.get(teacher_of(request), ""),
            erasing=await services(request).registry.eraser.is_pending(),
            standing_in_until=stand_in.until if stand_in else None,
            reached=services(request).reached,
            firewall=_firewall(network.port) if runs_it else None,
            has_log=runs_it,
            can_quit=first and _could_start_it_again(request),
        )
    )


@cache
def _firewall(port: int) -> Firewall:
    program = firewall.listening_program()
    return Firewall(program, port, firewall.allowing_commands(sys.platform, program, port))


def _could_start_it_again(request: Request) -> bool:
    return is_from_this_computer(request) and not services(request).store.database.shared


async def quit_server(request: Request) -> Response:
    need_first_teacher(request)
    if not _could_start_it_again(request):
        raise Refusal("quit_at_the_computer", 403)
    services(request).quitting = True
    return json_response()


async def save_log(request: Request) -> Response:
    need_first_teacher(request)
    if (file := services(request).log_file) is None:
        raise Refusal("no_log_file", 404)
    headers = {"content-disposition": 'attachment; filename="potion-rush-log.txt"'}
    return Response(await asyncio.to_thread(log.read, file), headers=headers, media_type="text/plain")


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
    Route("/api/server/log", save_log),
    Route("/api/server/quit", quit_server, methods=["POST"]),
    Route("/metrics", report_metrics),
]
