"""The one gate before every route. A path needs the teacher unless it is listed here as open."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from potion_server.storage.stand_ins import StandIn
from potion_server.storage.teachers import Kind
from potion_server.web import stand_ins
from potion_server.web.plain_pages import refusal_response
from potion_server.web.services import address_of, services
from potion_server.web.slips import meant_path
from potion_server.words.refusal import Refusal

OPEN_PATHS = re.compile(r"/(|healthz|texts|check|old-browser|signin|favicon\.ico|(join|ws|static)/.*)")
# Only for the words of a refusal: a stranger at any other closed path has lost their way.
_TEACHERS_PATHS = re.compile(r"/(api|teacher|projector|metrics)(/.*)?", re.DOTALL)
_PLAIN_HOST = re.compile(r"[\w.\-:\[\]]+", re.ASCII)


def cookie_name(connection: HTTPConnection) -> str:
    # Browsers share cookies between ports, and two servers on one laptop must not sign each other out.
    server = services(connection)
    return "potion_rush" if server.store.database.shared else f"potion_rush_{server.network.port}"


def stand_in_cookie_name(connection: HTTPConnection) -> str:
    """A cookie of its own, so that a teacher who stands in for a colleague keeps their own sign-in."""
    return f"{cookie_name(connection)}_stand_in"


def credential_of(connection: HTTPConnection) -> tuple[Kind, str] | None:
    scheme, _, key = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return "key", key.strip()
    cookie = connection.cookies.get(cookie_name(connection))
    return ("sign_in", cookie) if cookie else None


async def identify(connection: HTTPConnection) -> int | None:
    """The teacher who is asking, if it is one."""
    credential = credential_of(connection)
    return await services(connection).access.teacher_with(*credential) if credential else None


async def identify_stand_in(connection: HTTPConnection) -> StandIn | None:
    secret = connection.cookies.get(stand_in_cookie_name(connection))
    if not secret or "authorization" in connection.headers:
        return None
    return await services(connection).access.stand_in_with(secret)


async def is_still_allowed(connection: HTTPConnection) -> bool:
    """For a socket, which outlasts the guard's check."""
    identifying = identify_stand_in if stand_ins.stand_in_of(connection) else identify
    return await identifying(connection) is not None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._proven_keys: set[tuple[str, int]] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        if scope["type"] == "http":
            send = _with_safety_headers(connection, send)
            if scope["method"] in ("GET", "HEAD") and (meant := meant_path(scope["path"])):
                query = scope["query_string"].decode("latin-1")
                await RedirectResponse(f"{meant}?{query}" if query else meant)(scope, receive, send)
                return
        try:
            await self._check(connection)
        except Refusal as refusal:
            await refusal_response(connection, refusal)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _check(self, connection: HTTPConnection) -> None:
        if connection.scope["type"] == "websocket" and _is_from_elsewhere(connection):
            raise Refusal("foreign_origin", 403)
        if OPEN_PATHS.fullmatch(connection.scope["path"]):
            return
        if not services(connection).registry.is_open:
            raise Refusal("database_away", 503)
        credential, stand_in = credential_of(connection), await identify_stand_in(connection)
        connection.state.stand_in = stand_in
        connection.state.teacher = stand_in.teacher if stand_in else await identify(connection)
        allowed = connection.state.teacher is not None
        if credential and credential[0] == "key":
            # A given key may be short enough to guess. One that has worked from this address never waits.
            proof = (address_of(connection), hash(credential[1]))
            if proof not in self._proven_keys:
                await services(connection).key_guessing.answer(proof[0], allowed)
            if allowed:
                self._proven_keys.add(proof)
        elif allowed and _is_from_elsewhere(connection):
            raise Refusal("foreign_origin", 403)
        if (stand_in or not allowed) and not _TEACHERS_PATHS.fullmatch(connection.scope["path"]):
            raise Refusal("not_found", 404)
        if not allowed:
            was_standing_in = stand_in_cookie_name(connection) in connection.cookies
            raise Refusal("old_stand_in_link", 401) if was_standing_in else Refusal("not_signed_in", 401)
        if stand_in:
            stand_ins.check_path(connection, stand_in)


def _is_from_elsewhere(connection: HTTPConnection) -> bool:
    headers = connection.headers
    if (origin := headers.get("origin")) is not None:
        public_host = urlsplit(services(connection).network.public_url or "").netloc
        return origin.partition("://")[2].lower() not in {headers.get("host", "").lower(), public_host} - {""}
    # An image or a script tag sends no Origin. Following a link to a page is harmless.
    is_a_page = headers.get("sec-fetch-dest") == "document" and not connection.scope["path"].startswith(
        "/api/"
    )
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_a_page


def _with_safety_headers(connection: HTTPConnection, send: Send) -> Send:
    host = connection.headers.get("host", "")
    # Safari 15.0 does not count a socket to the page's own host as 'self'.
    sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    safety = {
        "content-security-policy": f"default-src 'self'; connect-src 'self'{sockets}; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
        "x-content-type-options": "nosniff",
        "referrer-policy": "same-origin",
        "cross-origin-resource-policy": "same-origin",
        "cache-control": "no-cache" if connection.scope["path"].startswith("/static/") else "no-store",
    }

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(safety)
        await send(message)

    return sending
