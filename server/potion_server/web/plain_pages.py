"""Pages that any browser can show, however old."""

from html import escape

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from potion_server.protocol.answers import Refused
from potion_server.web.services import json_response, language_of
from potion_server.words.refusal import Refusal
from potion_server.words.texts import say


def plain_page(language: str, title: str, body: str, status: int = 200, head: str = "") -> Response:
    """`body` and `head` are HTML."""
    return HTMLResponse(
        f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="/static/art/favicon.svg">
<link rel="stylesheet" href="/static/plain/plain.css">{head}
</head>
<body><main>{body}</main></body>
</html>""",
        status,
    )


def message(picture: str, heading: str, *paragraphs: str) -> str:
    """As HTML."""
    return (
        f'<img src="/static/plain/{picture}.svg" alt="" width="160" height="160"><h1>{escape(heading)}</h1>'
        + "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    )


def _refusal_page(language: str, refusal: Refusal) -> Response:
    heading = say(language, "plain.lost" if refusal.code == "not_found" else "plain.refused")
    body = message("question", heading, refusal.message(language))
    # A child who cannot read may have come here, and needs one thing to tap.
    if refusal.code in ("not_found", "not_signed_in"):
        body += (
            '<a class="way-in" href="/"><img src="/static/art/favicon.svg" alt="" width="72" height="72">'
            f"{escape(say(language, 'plain.play'))}</a>"
        )
    return plain_page(language, heading, body, refusal.status)


def refusal_response(connection: HTTPConnection, refusal: Refusal) -> Response:
    """A page for a person who followed a link, and JSON for everyone else."""
    language = language_of(connection)
    headers = connection.headers
    if "text/html" in headers.get("accept", "") and "authorization" not in headers:
        return _refusal_page(language, refusal)
    response = json_response(Refused(refusal.code, refusal.message(language)), refusal.status)
    if refusal.status == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response
