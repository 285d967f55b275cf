"""What the routes work with, and how they read a request and answer it."""

import asyncio
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response

from potion_server.protocol.answers import CheckOutcome, Done
from potion_server.room.demo import Demo
from potion_server.room.handing_over import hand_to_first_teacher
from potion_server.room.loading import stored_roster
from potion_server.room.registry import Registry
from potion_server.room.room import Room
from potion_server.room.roster import Roster
from potion_server.runtime import limits
from potion_server.runtime.clock import Clock
from potion_server.runtime.network import Network
from potion_server.storage.rooms import teacher_of_room
from potion_server.storage.schema import FIRST_TEACHER
from potion_server.storage.store import DiskTrouble, Store
from potion_server.web.access import Access
from potion_server.web.guessing import Guessing
from potion_server.web.page_turns import PageTurns
from potion_server.words import texts
from potion_server.words.refusal import Refusal

T = TypeVar("T")


@dataclass(slots=True)
class Check:
    """A tablet that reached `/check`, and how far it has got since."""

    id: str
    address: str
    browser: str
    at_ms: int
    outcome: CheckOutcome = "no_socket"


@dataclass(slots=True)
class Services:
    clock: Clock
    store: Store
    network: Network
    rng: Random
    registry: Registry
    demo: Demo
    access: Access
    code_guessing: Guessing
    key_guessing: Guessing
    max_tablets: int
    log_file: Path | None
    reached: bool  # by any other device, ever
    quitting: bool = False
    tablets: int = 0
    unjoined: Counter[str] = field(default_factory=Counter)
    page_turns: PageTurns = field(default_factory=PageTurns)
    checks: deque[Check] = field(default_factory=lambda: deque(maxlen=5))

    @contextmanager
    def counting_unjoined(self, address: str) -> Iterator[None]:
        """Counts a socket that has no seat against its address, or refuses it."""
        if self.unjoined[address] >= limits.MAX_UNJOINED_PER_ADDRESS:
            raise Refusal("too_many_sockets", 429)
        self.unjoined[address] += 1
        try:
            yield
        finally:
            self.unjoined -= Counter([address])


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def is_on(connection: HTTPConnection, switch: str) -> bool:
    """A switch in the query, such as `?kept=1`, or just `?kept`."""
    return connection.query_params.get(switch, "0").lower() not in ("0", "false")


def language_of(connection: HTTPConnection, sections: Iterable[str] = texts.FOR_TEACHERS) -> str:
    """The first that has these sections: of `?language=`, `?default_language=`, and the browser's."""
    asked = [connection.query_params.get(name, "") for name in ("language", "default_language")]
    return texts.choose_language(",".join([*asked, connection.headers.get("accept-language", "")]), *sections)


def teacher_of(connection: HTTPConnection) -> int:
    """On a path that the guard keeps for teachers."""
    teacher: int = connection.state.teacher
    return teacher


def need_first_teacher(connection: HTTPConnection) -> None:
    if teacher_of(connection) != FIRST_TEACHER:
        raise Refusal("first_teacher_only", 403)


async def room_of(connection: HTTPConnection) -> Room:
    """The room in the path. Another teacher's is answered as one that does not exist."""
    room, teacher = (
        await services(connection).registry.find(connection.path_params["code"]),
        teacher_of(connection),
    )
    if room and room.record.teacher == teacher:
        return room
    # It may have passed to the first teacher since it was loaded.
    if room and teacher == await services(connection).store.read(
        partial(teacher_of_room, room_id=room.record.id)
    ):
        await hand_to_first_teacher(room)
        return room
    raise Refusal("no_such_room", 404)


async def roster_of(connection: HTTPConnection) -> Roster:
    """For a route that only reads, and so must work on a disk too full for the room to be loaded."""
    try:
        return (await room_of(connection)).roster
    except DiskTrouble:
        code = connection.path_params["code"]
        roster = await services(connection).store.read(partial(stored_roster, code=code))
    if roster is None or roster.teacher != teacher_of(connection):
        raise Refusal("no_such_room", 404)
    return roster


async def refuse_if_elsewhere(socket: HTTPConnection) -> None:
    """nginx can pass a socket on to another node only before it is accepted."""
    if services(socket).store.database.shared:
        await services(socket).registry.find(socket.path_params["code"])


async def read_bytes(request: Request, limit: int) -> bytes:
    declared = request.headers.get("content-length", "")
    too_large = Refusal("body_too_large", 413, limit=limit // 1024)
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_WITHIN_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal("body_cut_short", 408) from None
    return bytes(body)


async def read_json(request: Request, shape: type[T]) -> T:
    """An empty body counts as `{}`."""
    try:
        value = msgspec.json.decode(await read_bytes(request, limits.MAX_BODY_BYTES) or b"{}")
        if limits.has_too_many_values(value):
            raise Refusal("too_many_values", 413, limit=limits.MAX_VALUES)
        if not limits.is_too_deep(value):
            return msgspec.convert(value, shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("bad_body", cause=str(error)[:200]) from None
    except RecursionError:
        pass
    raise Refusal("too_deep", limit=limits.MAX_NESTING)


def json_response(value: msgspec.Struct | None = None, status: int = 200) -> Response:
    return Response(
        msgspec.json.encode(Done() if value is None else value), status, media_type="application/json"
    )
