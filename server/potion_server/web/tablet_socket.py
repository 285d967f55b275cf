"""A tablet's socket: frames in, to its room or its table."""

import asyncio
from collections import Counter
from contextlib import suppress

from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from potion_engine.moves import refused
from potion_server.protocol import wire
from potion_server.room import commands, joining, tables
from potion_server.room.room import Room
from potion_server.runtime import limits
from potion_server.table.link import Link
from potion_server.table.seat import Seat
from potion_server.web.direct_socket import direct_socket_of
from potion_server.web.services import address_of, language_of, refuse_if_elsewhere, services
from potion_server.words import texts
from potion_server.words.refusal import Refusal

# How long a closing socket may take to send its last words to a tablet that has stopped reading.
FAREWELL_S = 1


class TabletSession:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._services = services(socket)
        self._address = address_of(socket)
        self._link = Link(language_of(socket), self._on_close)
        self._room: Room | None = None
        self._deadline: asyncio.Timeout | None = None
        self._counts_as_unjoined = False
        self._in_hand = False
        clock = self._services.world.clock
        self._frames = limits.Budget(clock, limits.FRAMES_PER_SECOND, limits.FRAMES_AT_ONCE)
        self._join_timer = clock.call_later(
            limits.JOIN_WITHIN_MS, lambda: self._link.close(Refusal("no_join"))
        )

    async def run(self) -> None:
        writing = asyncio.create_task(self._write())
        self._services.tablets += 1
        if direct := direct_socket_of(self._socket.scope):
            direct.take_at_once, self._link.write_at_once = self._take_at_once, direct.write_at_once
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(None) as self._deadline:
                    self._count_as_unjoined()
                    await self._read()
        finally:
            self._deadline = None
            self._link.close()
            self._end_of_waiting_to_join()
            self._services.tablets -= 1
            writing.cancel()

    def _on_close(self) -> None:
        if self._room:
            self._room.detach(self._link)
        if self._deadline:
            self._deadline.reschedule(asyncio.get_running_loop().time() + FAREWELL_S)

    def _count_as_unjoined(self) -> None:
        if self._services.unjoined[self._address] >= limits.MAX_UNJOINED_PER_ADDRESS:
            self._link.close(Refusal("too_many_sockets", 429))
        else:
            self._services.unjoined[self._address] += 1
            self._counts_as_unjoined = True

    def _end_of_waiting_to_join(self) -> None:
        self._join_timer.cancel()
        if self._counts_as_unjoined:
            self._services.unjoined -= Counter([self._address])
            self._counts_as_unjoined = False

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._link.pump(self._socket.send_bytes)
            await self._socket.close()

    async def _read(self) -> None:
        while (frame := await self._socket.receive())["type"] != "websocket.disconnect":
            self._in_hand = True
            try:
                if message := self._admit(frame.get("bytes")):
                    await self._handle(message)
            except Refusal as refusal:
                self._link.complain(refusal)
            self._in_hand = False

    def _take_at_once(self, frame: bytes) -> bool:
        """Deals with the frames of play, which need no waiting. Any other is left for `_read`."""
        if self._in_hand or self._room is None:
            return False
        try:
            message = self._admit(frame)
        except Refusal as refusal:
            self._link.complain(refusal)
            return True
        return message is None or self._play(self._room, message)

    def _admit(self, frame: bytes | None) -> wire.Message | None:
        if not self._frames.spend():
            self._link.close(Refusal("too_many_frames", 429))
        return None if self._link.closed else wire.decode(frame)

    def _play(self, room: Room, message: wire.Message) -> bool:
        """Whether the message was one of play, and has been dealt with."""
        if isinstance(message, wire.Pong):
            self._link.ponged(message.n, room.clock.now())
            return True
        seat = room.holders.get(self._link)
        if seat and isinstance(message, wire.Clear):
            self._link.line.clears(message.at, room.clock.now())
            if seat.host:
                seat.host.wake()
            return True
        if seat and isinstance(message, wire.MoveMessage):
            if not seat.admit(message.id):
                return True
            if seat.host:
                seat.host.move(seat, message, self._link.line)
            else:
                seat.answer(message.id, refused("not_playing"))
            return True
        return False

    async def _handle(self, message: wire.Message) -> None:
        room = self._room
        if isinstance(message, wire.Join):
            if room:
                raise Refusal("already_joined")
            try:
                await self._join(message)
            except Refusal as refusal:
                self._link.close(refusal)
            self._end_of_waiting_to_join()
        elif room is None or not self._play(room, message):
            if room is None or self._link not in room.holders:
                raise Refusal("join_first")
            await self._ask(room, room.holders[self._link], message)

    async def _join(self, message: wire.Join) -> None:
        if message.language:
            self._link.language = texts.choose_language(message.language)
        if message.protocol != wire.PROTOCOL:
            raise Refusal("bad_protocol", protocol=wire.PROTOCOL)
        # A child who has a seat can always come back to it.
        if not message.token and self._services.tablets > self._services.max_tablets:
            raise Refusal("server_full", 503, limit=self._services.max_tablets)
        room = await self._services.registry.find(self._socket.path_params["code"])
        # A tablet that holds a seat is not guessing, whatever its neighbours do.
        if not (room and message.token and joining.holder_of(room, message.token)):
            await self._services.code_guessing.answer(self._address, room is not None)
        if room is None:
            raise Refusal("no_such_room", 404)
        self._room = room
        await joining.join(room, self._link, message)

    async def _ask(self, room: Room, seat: Seat, message: wire.Message) -> None:
        host, player = seat.host, seat.player.id
        if not seat.may_ask():
            raise Refusal("too_many_tries", 429)
        if isinstance(message, wire.Refresh) and host:
            host.refresh()
        elif isinstance(message, wire.Beside):
            await tables.sit_beside(room, player, message.picture)
        elif isinstance(message, wire.Pair):
            await joining.pair(room, player, message.picture)
        elif isinstance(message, wire.Again) and host:
            if not room.record.settings.children_start:
                raise Refusal("teacher_starts", 403)
            await commands.start(room, host.table.number)


async def tablet(socket: WebSocket) -> None:
    await refuse_if_elsewhere(socket)
    await socket.accept()
    await TabletSession(socket).run()


routes: list[BaseRoute] = [WebSocketRoute("/ws/{code}", tablet)]
