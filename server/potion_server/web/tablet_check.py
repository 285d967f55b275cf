"""Whether a tablet can play: it gets a page, passes the gate, and trades frames on a socket.

The socket belongs to no class. The server sends a frame, the tablet sends it back, and a second frame says
that it arrived.
"""

import asyncio
import secrets
from contextlib import suppress
from html import escape

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from potion_server.protocol.answers import CheckOutcome, TabletCheck
from potion_server.runtime import limits
from potion_server.web.browsers import browser_of
from potion_server.web.plain_pages import message, plain_page
from potion_server.web.services import Check, Services, address_of, language_of, services
from potion_server.words.refusal import Refusal
from potion_server.words.texts import say

_FRAME = b"potion"
_SCRIPTS = (
    '<script src="/static/child/gate.es5.js"></script>'
    '<script src="/static/plain/check.es5.js" defer></script>'
)


def recent_checks(server: Services) -> list[TabletCheck]:
    """The newest first. One that has not got through counts as failed once its time is up."""

    def shown(check: Check) -> TabletCheck:
        ago_ms = server.clock.now_ms() - check.at_ms
        trying = check.outcome in ("no_socket", "socket_cut") and ago_ms < limits.JOIN_WITHIN_MS
        return TabletCheck(check.address, check.browser, ago_ms, "trying" if trying else check.outcome)

    return [shown(check) for check in server.checks]


def _checks_by(request: Request) -> list[Check]:
    tablet = address_of(request), browser_of(request)
    return [check for check in services(request).checks if (check.address, check.browser) == tablet]


async def check_page(request: Request) -> Response:
    server, language = services(request), language_of(request, ["plain"])
    for earlier in _checks_by(request):
        server.checks.remove(earlier)
    check = Check(secrets.token_hex(8), address_of(request), browser_of(request), server.clock.now_ms())
    server.checks.appendleft(check)

    def outcome(name: str, picture: str, heading: str, *texts: str) -> str:
        return f'<div id="{name}" hidden>{message(picture, say(language, heading), *texts)}</div>'

    def failure(name: str) -> str:
        cause = say(language, f"plain.check.{name}", address=request.headers.get("host", ""))
        return outcome(name, "cross", "plain.check.failed", say(language, "plain.check.tell_it"), cause)

    trying = say(language, "plain.check.trying")
    return plain_page(
        language,
        say(language, "plain.check.title"),
        f'<div id="check" aria-live="polite" data-socket="/ws/check/{check.id}" '
        f'data-within-ms="{limits.JOIN_WITHIN_MS}"><div id="trying">{message("question", trying)}'
        f"<noscript><p>{escape(say(language, 'plain.check.no_script'))}</p></noscript></div>"
        f"{outcome('ready', 'tick', 'plain.reached', say(language, 'plain.reached_next'))}"
        f"{failure('no_socket')}{failure('socket_cut')}</div>",
        head=_SCRIPTS,
    )


async def check_socket(socket: WebSocket) -> None:
    """It has the limits of any socket that has not joined, and counts as one."""
    try:
        with (
            services(socket).counting_unjoined(address_of(socket)),
            suppress(WebSocketDisconnect, RuntimeError),
        ):
            await socket.accept()
            await _trade_frames(socket)
            await socket.close()
    except Refusal as refusal:
        await socket.close(4429, refusal.code)


async def _trade_frames(socket: WebSocket) -> None:
    def note(outcome: CheckOutcome) -> None:
        for check in services(socket).checks:
            if check.id == socket.path_params["check"] and check.outcome != "too_old":
                check.outcome = outcome

    note("socket_cut")
    with suppress(TimeoutError):
        async with asyncio.timeout(None) as deadline:
            timer = services(socket).clock.call_later(limits.JOIN_WITHIN_MS, lambda: deadline.reschedule(0))
            try:
                await socket.send_bytes(_FRAME)
                answer = await socket.receive()
            finally:
                timer.cancel()
        if answer.get("bytes") == _FRAME:
            note("ready")
            await socket.send_bytes(_FRAME)


async def old_browser(request: Request) -> Response:
    """Where the gate sends a browser that lacks what the pages need."""
    language = language_of(request, ["plain"])
    # The answer is the same for any code, so it cannot be used to find one.
    code = request.query_params.get("code")
    for room in list(services(request).registry.loaded.values()):
        if room.record.code == code or (not code and room.watchers):
            room.old_browser = browser_of(request)
            room.changed()
    for check in _checks_by(request):
        check.outcome = "too_old"
    heading = say(language, "plain.old_browser")
    return plain_page(language, heading, message("question", heading, say(language, "plain.old_browser_why")))


routes: list[BaseRoute] = [
    Route("/check", check_page),
    WebSocketRoute("/ws/check/{check}", check_socket),
    Route("/old-browser", old_browser),
]
