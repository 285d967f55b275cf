"""The routes, put together behind the guard."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response

from potion_server.web import (
    child_routes,
    door_route,
    keeping_routes,
    level_routes,
    list_routes,
    live_sockets,
    page_routes,
    report_routes,
    room_routes,
    server_routes,
    sheet_routes,
    tablet_socket,
    teacher_routes,
)
from potion_server.web.guard import Guard
from potion_server.web.intake import Intake
from potion_server.web.plain_pages import refusal_response
from potion_server.web.services import Services
from potion_server.words.refusal import Refusal

_PARTS = (
    tablet_socket,
    page_routes,
    door_route,
    room_routes,
    child_routes,
    server_routes,
    teacher_routes,
    keeping_routes,
    level_routes,
    sheet_routes,
    list_routes,
    report_routes,
    live_sockets,
)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refusal("wrong_method" if error.status_code == 405 else "not_found", error.status_code)
    assert isinstance(error, Refusal)
    return refusal_response(request, error)


def create_app(services: Services) -> Starlette:
    app = Starlette(
        routes=[route for part in _PARTS for route in part.routes],
        middleware=[Middleware(Intake), Middleware(Guard), Middleware(GZipMiddleware, compresslevel=6)],
        exception_handlers={Refusal: _refuse, HTTPException: _refuse},
    )
    app.state.services = services
    return app
