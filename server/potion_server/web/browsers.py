"""A browser's name, to tell the teacher which tablet is meant. Only its features say whether it can play."""

import re

from starlette.requests import HTTPConnection

_NAMES = (
    # Every browser on an iPad is Safari inside, and as old as the system.
    (r"(?:iPad|iPhone).*? OS (\d{1,3})_", "Safari {}"),
    # These hide the system's version when they ask for the desktop site, and make up a `Version/`.
    (r"CriOS/", "Chrome (iOS)"),
    (r"EdgiOS/", "Edge (iOS)"),
    (r"FxiOS/", "Firefox (iOS)"),
    (r"Firefox/(\d{1,3})", "Firefox {}"),
    (r"Chrome/(\d{1,3})", "Chrome {}"),
    (r"Version/(\d{1,3})", "Safari {}"),
    (r"(?:MSIE |rv:)(\d{1,3})", "Internet Explorer {}"),
)


def browser_of(connection: HTTPConnection) -> str:
    user_agent = connection.headers.get("user-agent", "")[:300]
    for pattern, name in _NAMES:
        if found := re.search(pattern, user_agent):
            return name.format(*found.groups())
    return "?"
