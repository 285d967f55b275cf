"""What a stand-in may do: run one class's lesson. All that is not listed here is closed to them."""

import re

from starlette.requests import HTTPConnection

from potion_server.protocol.requests import ChildChange, RoomChange
from potion_server.storage.stand_ins import StandIn
from potion_server.words.refusal import Refusal

_CLASS = "/api/rooms/(?P<code>[0-9]+)"
_ALLOWED = [
    (method, re.compile(path))
    for method, path in (
        ("GET", "/teacher"),
        ("GET", "/projector/(?P<code>[0-9]+)"),
        ("GET", r"/api/(rooms|steps|levels|levels/[\w-]+/deck\.\w+|server|server/check\.svg)"),
        ("POST", "/api/(signout|practice)"),
        ("GET", rf"{_CLASS}(|/live|/projector|/qr\.svg|/pictures\.html|/deck\.\w+)"),
        ("POST", f"{_CLASS}/(commands|lessons|release|requests/[0-9]+|seating|teacher-seat)"),
        ("PUT", f"{_CLASS}/(routine|tables/[0-9]+)"),
        ("PATCH", f"{_CLASS}(|/players/[0-9]+)"),
        ("DELETE", f"{_CLASS}/notices"),
    )
]


def stand_in_of(connection: HTTPConnection) -> StandIn | None:
    """On a path that the guard keeps for teachers."""
    stand_in: StandIn | None = connection.state.stand_in
    return stand_in


def check_path(connection: HTTPConnection, stand_in: StandIn) -> None:
    asked = connection.scope.get("method", "GET").replace("HEAD", "GET")
    for method, path in _ALLOWED:
        if method == asked and (found := path.fullmatch(connection.scope["path"])):
            if found.groupdict().get("code", stand_in.code) != stand_in.code:
                raise Refusal("no_such_room", 404)
            return
    raise Refusal("not_for_stand_ins", 403)


def check_change(connection: HTTPConnection, change: RoomChange | ChildChange) -> None:
    """Refuses a stand-in what would overwrite a child's name, animal, pin or settings, or the deck."""
    if isinstance(change, RoomChange):
        loses_deck = change.own_deck is False or (change.settings or {}).get("deck") is not None
        overwrites = loses_deck or change.name is not None or change.archived is not None
    else:
        overwrites = (change.name, change.picture, change.step) != (None, None, None) or bool(
            change.own_settings
        )
    if overwrites and stand_in_of(connection):
        raise Refusal("not_for_stand_ins", 403)
