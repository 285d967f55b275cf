"""Pages that any browser can show, however old."""

from html import escape

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from potion_server.protocol.answers import Refused
from potion_server.web.services import json_response, language_of
from potion_server.words.refusal import Refusal
from potion_server.words.texts import direction, has, say


def plain_page(language: str, title: str, body: str, status: int = 200, head: str = "") -> Response:
    """`body` and `head` are HTML."""
    return HTMLResponse(
        f"""<!doctype html>
<html lang="{language}" dir="{direction(language)}">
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


def _refusal_page(connection: HTTPConnection, refusal: Refusal) -> Response:
    # A child who is lost needs their own language more than they need the reason.
    is_lost = refusal.code == "not_found"
    language = language_of(connection, ["plain"] if is_lost else ["plain", "error"])
    heading = say(language, "plain.lost" if is_lost else "plain.refused")
    reasons = [refusal.message(language)] if has(language, "error") else []
    body = message("question", heading, *reasons)
    # A child who cannot read may have come here, and needs one thing to tap.
    if refusal.code in ("not_found", "not_signed_in"):
        body += (
            '<a class="way-in" href="/"><img src="/static/art/favicon.svg" alt="" width="72" height="72">'
            f"{escape(say(language, 'plain.play'))}</a>"
        )
    return plain_page(language, heading, body, refusal.status)


def refusal_response(connection: HTTPConnection, refusal: Refusal) -> Response:
    """A page for a person who followed a link, and JSON for everyone else."""
    headers = connection.headers
    if "text/html" in headers.get("accept", "") and "authorization" not in headers:
        return _refusal_page(connection, refusal)
    language = language_of(connection, ["error"])
    response = json_response(Refused(refusal.code, refusal.message(language)), refusal.status)
    if refusal.status == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response
