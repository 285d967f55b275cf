"""The teacher's routes that keep classes from year to year: moves, class files and backups."""

import re
from datetime import datetime
from functools import partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server.protocol.answers import MadeRoom
from potion_server.protocol.keeping import CopyList, MovedChild
from potion_server.protocol.requests import ChildMove, Named
from potion_server.reports.summing import sum_up
from potion_server.room import moving, restoring
from potion_server.room.class_files import open_class_file
from potion_server.runtime.worker import in_worker
from potion_server.storage import class_files
from potion_server.storage.copies import Copies
from potion_server.storage.database import copy_database
from potion_server.web.large_files import Download, receive_file, scratch_for
from potion_server.web.services import (
    json_response,
    need_first_teacher,
    read_json,
    room_of,
    services,
    teacher_of,
)
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal

MAX_BACKUP_BYTES = 4 * 2**30


async def move_child(request: Request) -> Response:
    source, body, server = await room_of(request), await read_json(request, ChildMove), services(request)
    target = await server.registry.find_other(body.to, teacher_of(request))
    player = request.path_params["player"]
    arrived = await moving.move_child(source, player, target, body.picture, server.store, sum_up)
    return json_response(MovedChild(arrived))


async def move_up(request: Request) -> Response:
    old, body, server = await room_of(request), await read_json(request, Named), services(request)
    code = await moving.move_up(old, clean_name(body.name), server.registry, server.store, sum_up)
    return json_response(MadeRoom(code, server.network.join_url(code)), 201)


async def save_class(request: Request) -> Response:
    room, location = (await room_of(request)).record, services(request).store.database.location
    title = "-".join(re.findall(r"\w+", room.name)) or room.code
    packing = partial(in_worker, class_files.pack, location, room.id)
    return Download(request, f"{title}-{_today(request)}.potionclass", packing)


async def open_class(request: Request) -> Response:
    server = services(request)
    async with scratch_for(request) as folder:
        too_large = class_files.too_large_a_class_file()
        packed = await receive_file(request, folder, class_files.MAX_FILE_BYTES, too_large)
        opened = await open_class_file(
            packed, teacher_of(request), server.registry, server.store, server.clock.unix_ms()
        )
    return json_response(MadeRoom(opened.code, server.network.join_url(opened.code)), 201)


async def back_up(request: Request) -> Response:
    live = _copies(request).live

    async def copy(folder: Path) -> Path:
        await services(request).store.beside_commits(partial(copy_database, live, folder / "backup"))
        return folder / "backup"

    return Download(request, f"potion-rush-{_today(request)}.sqlite3", copy)


async def kept_copies(request: Request) -> Response:
    return json_response(CopyList(await _copies(request).described()))


async def restore(request: Request) -> Response:
    copies, server = _copies(request), services(request)
    async with scratch_for(request) as folder:
        if "copy" in request.path_params:
            backup = copies.path_of(request.path_params["copy"])
        else:
            too_large = Refusal("backup_too_large", 413, limit=MAX_BACKUP_BYTES // 2**30)
            backup = await receive_file(request, folder, MAX_BACKUP_BYTES, too_large)
        restored = await restoring.restore(backup, folder, copies, server.registry, server.store)
    server.access.doubt_all()
    return json_response(restored)


def _copies(request: Request) -> Copies:
    need_first_teacher(request)
    if (copies := services(request).registry.copies) is None:
        raise Refusal("backups_are_the_administrators", 409)
    return copies


def _today(request: Request) -> str:
    return f"{datetime.fromtimestamp(services(request).clock.unix_ms() // 1000):%Y-%m-%d}"


routes: list[BaseRoute] = [
    Route("/api/rooms/{code}/players/{player:id}/move", move_child, methods=["POST"]),
    Route("/api/rooms/{code}/move-up", move_up, methods=["POST"]),
    Route("/api/rooms/{code}/class-file", save_class),
    Route("/api/class-files", open_class, methods=["POST"]),
    Route("/api/server/backup", back_up),
    Route("/api/server/restore", restore, methods=["POST"]),
    Route("/api/server/copies", kept_copies),
    Route("/api/server/copies/{copy}/restore", restore, methods=["POST"]),
]
