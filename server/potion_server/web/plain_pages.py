"""Pages that need no script, so that any browser can show them."""

from html import escape

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from potion_server.protocol.answers import Refused
from potion_server.web.services import json_response, language_of
from potion_server.words import texts
from potion_server.words.refusal import Refusal


def plain_page(
    language: str, picture: str, heading: str, text: str, status: int = 200, head: str = ""
) -> Response:
    return HTMLResponse(
        f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(heading)}</title>
<link rel="icon" href="/static/art/favicon.svg">
<link rel="stylesheet" href="/static/plain/plain.css">{head}
</head>
<body><main>
<img src="/static/plain/{picture}.svg" alt="" width="160" height="160">
<h1>{escape(heading)}</h1>
<p>{escape(text)}</p>
</main></body>
</html>""",
        status,
    )


def refusal_response(connection: HTTPConnection, refusal: Refusal) -> Response:
    """A page for a person who followed a link, and JSON for everyone else."""
    language = language_of(connection)
    headers = connection.headers
    if "text/html" in headers.get("accept", "") and "authorization" not in headers:
        heading = texts.say(language, "plain.refused")
        return plain_page(language, "question", heading, refusal.message(language), refusal.status)
    response = json_response(Refused(refusal.code, refusal.message(language)), refusal.status)
    if refusal.status == 401:
        response.headers["www-authenticate"] = "Bearer"
    return response
