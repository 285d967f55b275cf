"""The sockets that keep the teacher's page and the projector up to date."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from potion_server.protocol.to_pages import ProjectorView, TeacherView
from potion_server.room import commands, overview
from potion_server.room.room import Room, Watcher
from potion_server.web.guard import is_still_allowed
from potion_server.web.services import Services, refuse_if_elsewhere, room_of, services
from potion_server.words.refusal import Refusal

# These pace a screen and are no part of the game, so they run on real time.
SHORTEST_GAP_S = 0.1
LONGEST_GAP_S = 1.0

_ViewOf = Callable[[Room, Services], TeacherView | ProjectorView]


def watching(path: str, view_of: _ViewOf) -> WebSocketRoute:
    async def endpoint(socket: WebSocket) -> None:
        await refuse_if_elsewhere(socket)
        await socket.accept()
        sending = asyncio.create_task(_keep_sending(socket, view_of))
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            sending.cancel()

    return WebSocketRoute(path, endpoint)


async def _keep_sending(socket: WebSocket, view_of: _ViewOf) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            room = await room_of(socket)
            await commands.check_lesson(room)
            await _send_changes(socket, room, view_of)
        except Refusal as refusal:
            await socket.close(4000 + refusal.status, refusal.code)


async def _send_changes(socket: WebSocket, room: Room, view_of: _ViewOf) -> None:
    watcher, turns = Watcher(), services(socket).page_turns

    def view() -> str:
        watcher.changed.clear()
        watcher.urgent.clear()
        return msgspec.json.encode(view_of(room, services(socket))).decode()

    room.watchers.add(watcher)
    try:
        while not room.closed:
            if not await is_still_allowed(socket):
                raise Refusal("not_signed_in", 401)
            await socket.send_text(await turns.draw(view))
            await asyncio.sleep(SHORTEST_GAP_S)
            await _until(watcher.changed, LONGEST_GAP_S)
            await _until(watcher.urgent, turns.take(time.monotonic()))
    finally:
        room.watchers.discard(watcher)
    raise room.closed


async def _until(event: asyncio.Event, longest_s: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(longest_s):
            await event.wait()


def _for_the_teacher(room: Room, server: Services) -> TeacherView:
    return overview.teacher_view(room, server.network, server.store.trouble)


def _for_the_wall(room: Room, server: Services) -> ProjectorView:
    return overview.projector_view(room, server.network)


routes: list[BaseRoute] = [
    watching("/api/rooms/{code}/live", _for_the_teacher),
    watching("/api/rooms/{code}/projector", _for_the_wall),
]
