"""The pages, and what they fetch before anyone has joined or signed in."""

import mimetypes

from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from potion_client import PAGES, STATIC
from potion_server.protocol.answers import Health, Texts
from potion_server.web import tablet_check
from potion_server.web.guard import cookie_name, identify, stand_in_cookie_name
from potion_server.web.services import json_response, language_of, services
from potion_server.web.static_files import LeanFiles
from potion_server.words import texts
from potion_server.words.refusal import Refusal

SIGN_IN_LASTS_S = 400 * 24 * 60 * 60  # the longest that browsers allow

# Windows takes these from its registry, where they are often wrong. A module with a wrong type does not run.
for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(media_type, suffix)


def page(path: str, name: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return FileResponse(PAGES / f"{name}.html", media_type="text/html")

    return Route(path, endpoint)


async def health(request: Request) -> Response:
    if not services(request).registry.is_open:
        raise Refusal("database_away", 503)
    return json_response(Health("ok"))


async def favicon(request: Request) -> Response:
    return FileResponse(STATIC / "art" / "favicon.svg")


async def catalogue(request: Request) -> Response:
    asked = request.query_params.get("sections", "").split(",")
    sections = texts.sections(texts.DEFAULT_LANGUAGE).intersection(asked)
    language = language_of(request, sections)
    entries = {
        key: entry for key, entry in texts.catalogue(language).items() if key.split(".")[0] in sections
    }
    return json_response(Texts(language, entries, texts.direction(language)))


async def sign_in(request: Request) -> Response:
    if "stand-in" in request.query_params:
        return await _stand_in(request, request.query_params["stand-in"])
    response = RedirectResponse("/teacher", 303)
    access, signed_in = services(request).access, await identify(request)
    teacher = await access.teacher_linked_by(request.query_params.get("token", "")) or signed_in
    if teacher is None:
        # A link is known only to the node that printed it, and nginx passes a 403 on to the next.
        raise Refusal("old_sign_in_link", 403)
    if teacher != signed_in:
        _set_cookie(request, response, cookie_name(request), await access.sign_in(teacher))
    if stand_in_cookie_name(request) in request.cookies:
        response.delete_cookie(stand_in_cookie_name(request))
    return response


async def _stand_in(request: Request, secret: str) -> Response:
    if not await services(request).access.stand_in_with(secret):
        raise Refusal("old_stand_in_link", 403)
    response = RedirectResponse("/teacher", 303)
    _set_cookie(request, response, stand_in_cookie_name(request), secret)
    return response


def _set_cookie(request: Request, response: Response, name: str, secret: str) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(name, secret, SIGN_IN_LASTS_S, httponly=True, secure=secure, samesite="lax")


routes: list[BaseRoute] = [
    page("/", "child"),
    page("/join/{code}", "child"),
    page("/teacher", "teacher"),
    page("/teacher/keys", "keys"),
    page("/teacher/report/{code}", "report"),
    page("/projector/{code}", "projector"),
    Route("/healthz", health),
    Route("/favicon.ico", favicon),
    Route("/texts", catalogue),
    Route("/signin", sign_in),
    *tablet_check.routes,
    Mount("/static", LeanFiles(directory=STATIC)),
]
