"""A tablet's socket: frames in, to its room or its table."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial

from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from potion_engine.moves import refused
from potion_server.protocol import frames
from potion_server.protocol import from_tablet as said
from potion_server.room import admitting, commands
from potion_server.room.changes import joining, sharing
from potion_server.room.room import Room
from potion_server.runtime import limits
from potion_server.table.link import Link
from potion_server.table.seat import Seat
from potion_server.web.services import address_of, language_of, refuse_if_elsewhere, services
from potion_server.web.transport import transport_for
from potion_server.words import texts
from potion_server.words.refusal import Refusal

# How long a closing socket may take to send its last words to a tablet that has stopped reading.
FAREWELL_S = 1

_Request = Callable[[], Awaitable[object]]


class TabletSession:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._services = services(socket)
        self._address = address_of(socket)
        self._transport = transport_for(socket)
        self._link = Link(self._transport, language_of(socket), self._on_close)
        self._frames = limits.Budget(self._services.clock, limits.FRAMES_PER_SECOND, limits.FRAMES_AT_ONCE)
        self._room: Room | None = None
        self._until_joined: ExitStack | None = None
        self._deadline: asyncio.Timeout | None = None
        # Play is dealt with as it arrives. Anything else waits for the room, and what follows waits for it.
        self._asking: asyncio.Task[None] | None = None
        self._backlog: list[bytes | None] = []

    async def run(self) -> None:
        writing = asyncio.create_task(self._write())
        self._services.tablets += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as self._deadline:
                    self._await_join()
                    await self._transport.deliver_to(self._receive)
                    while self._asking:
                        await self._asking
        finally:
            self._deadline = None
            self._link.close()
            self._stop_awaiting_join()
            self._services.tablets -= 1
            writing.cancel()
            if self._asking:
                self._asking.cancel()

    def _on_close(self) -> None:
        if self._room:
            self._room.attendance.detach(self._link)
        if self._deadline:
            self._deadline.reschedule(asyncio.get_running_loop().time() + FAREWELL_S)

    def _await_join(self) -> None:
        services = self._services
        self._until_joined = ExitStack()
        try:
            self._until_joined.enter_context(services.counting_unjoined(self._address))
        except Refusal as refusal:
            self._link.close(refusal)
            return
        timer = services.clock.call_later(limits.JOIN_WITHIN_MS, lambda: self._link.close(Refusal("no_join")))
        self._until_joined.callback(timer.cancel)

    def _stop_awaiting_join(self) -> None:
        if self._until_joined:
            self._until_joined.close()
            self._until_joined = None

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._link.pump()
            await self._socket.close()

    def _receive(self, frame: bytes | None) -> None:
        if not self._frames.spend() or len(self._backlog) >= limits.FRAMES_AT_ONCE:
            self._link.close(Refusal("too_many_frames", 429))
        elif not self._link.closed:
            self._backlog.append(frame)
            self._work_off_backlog()

    def _work_off_backlog(self) -> None:
        while self._backlog and not self._asking and not self._link.closed:
            try:
                if request := self._handle(frames.decode(self._backlog.pop(0))):
                    self._asking = asyncio.create_task(self._wait_for(request))
            except Refusal as refusal:
                self._link.complain(refusal)

    async def _wait_for(self, request: _Request) -> None:
        try:
            await request()
        except Refusal as refusal:
            self._link.complain(refusal)
        except Exception:
            self._link.close()  # `run` then raises it
            raise
        self._asking = None
        self._work_off_backlog()

    def _handle(self, message: said.FromTablet) -> _Request | None:
        """Returns what is left to wait for, if anything."""
        room = self._room
        if room and isinstance(message, said.Pong):
            self._link.ponged(message.n, room.clock.now())
            return None
        if isinstance(message, said.Join):
            if room:
                raise Refusal("already_joined")
            return partial(self._join, message)
        if room is None or self._link not in room.attendance.holders:
            raise Refusal("join_first")
        return self._handle_seated(room, room.attendance.holders[self._link], message)

    def _handle_seated(self, room: Room, seat: Seat, message: said.FromTablet) -> _Request | None:
        host = room.host_of(seat.player)
        if isinstance(message, said.Clear):
            self._link.line.clears(message.at, room.clock.now())
            if host:
                host.line_cleared()
        elif isinstance(message, said.MoveMessage | said.Answer):
            if not seat.admit(message.id):
                return None
            if isinstance(message, said.Answer):
                room.tutor.answer(seat, message)
            elif host:
                host.move(seat, message, self._link.line)
            else:
                seat.answer(message.id, refused("not_playing"))
        elif not seat.may_ask():
            raise Refusal("too_many_tries", 429)
        elif isinstance(message, said.BookMessage):
            room.tutor.ask(seat, message)
        elif isinstance(message, said.Refresh) and host:
            host.refresh()
        elif isinstance(message, said.Beside):
            return partial(room.change, sharing.sit_beside, seat.player, message.picture)
        elif isinstance(message, said.Pair):
            return partial(room.change, sharing.pair, seat.player, message.picture)
        elif isinstance(message, said.Leave):
            return partial(admitting.leave, room, seat.player)
        elif isinstance(message, said.Again) and host:
            if not room.record.settings.children_start or room.record.routine or room.record.paused:
                raise Refusal("teacher_starts", 403)
            return partial(commands.start, room, host.snapshot.number)
        return None

    async def _join(self, message: said.Join) -> None:
        if message.language:
            self._link.language = texts.choose_language(f"{message.language},{self._link.language}", "error")
        self._link.next_child = message.next_child
        try:
            self._room = await self._find_room(message)
            await admitting.join(self._room, self._link, message, self._services.network)
        except Refusal as refusal:
            self._link.close(refusal)
        finally:
            self._stop_awaiting_join()

    async def _find_room(self, message: said.Join) -> Room:
        if message.protocol != said.PROTOCOL:
            raise Refusal("bad_protocol", protocol=said.PROTOCOL)
        # A child who has a seat can always come back to it.
        if not message.token and self._services.tablets > self._services.max_tablets:
            raise Refusal("server_full", 503, limit=self._services.max_tablets)
        room = await self._services.registry.find(self._socket.path_params["code"])
        # A tablet that holds a seat is not guessing, whatever its neighbours do.
        if not (room and message.token and joining.holder_of(room.roster, message.token)):
            await self._services.code_guessing.answer(self._address, room is not None)
        if room is None:
            raise Refusal("no_such_room", 404)
        return room


async def tablet(socket: WebSocket) -> None:
    await refuse_if_elsewhere(socket)
    await socket.accept()
    await TabletSession(socket).run()


routes: list[BaseRoute] = [WebSocketRoute("/ws/{code}", tablet)]
