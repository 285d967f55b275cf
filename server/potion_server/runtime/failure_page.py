"""Shows in the browser why the program could not start, for a teacher who has no terminal.

The page is served, once, and not saved: the disk may be full, and a sandboxed browser cannot read files.
"""

import secrets
import threading
import webbrowser
from html import escape
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from potion_client import STATIC
from potion_server.words.texts import direction, say

FETCHED_WITHIN_S = 60


def show(language: str, cause: str, details: str = "") -> None:
    """Returns when the browser has the page, or is not going to."""
    page, path = _page(language, cause, details).encode(), f"/{secrets.token_urlsafe()}"
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        timeout = 2  # a browser opens spare connections, and sends nothing on them

        def do_GET(self) -> None:
            if self.path != path:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("content-type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page)
            over.set()

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:

        def open_browser() -> None:
            if not webbrowser.open(f"http://127.0.0.1:{server.server_port}{path}"):
                over.set()

        for job in (server.serve_forever, open_browser):
            threading.Thread(target=job, daemon=True).start()
        over.wait(FETCHED_WITHIN_S)
        server.shutdown()


def _page(language: str, cause: str, details: str) -> str:
    title = escape(say(language, "plain.no_start"))
    style, cross = ((STATIC / name).read_text("utf-8") for name in ("plain/plain.css", "plain/cross.svg"))
    return f"""<!doctype html>
<html lang="{language}" dir="{direction(language)}">
<meta charset="utf-8">
<title>{title}</title>
<style>{style}
svg {{ width: 120px }} pre {{ font-size: 13px; text-align: left; white-space: pre-wrap }}</style>
<main>{cross}<h1>{title}</h1><p>{escape(cause)}</p>
<p>{escape(say(language, "plain.no_start_next"))}</p><pre dir="ltr">{escape(details)}</pre></main>
</html>"""
