"""Whether any other device has ever got through to this computer, which a firewall may prevent."""

from contextlib import suppress
from functools import partial

from starlette.requests import HTTPConnection

from potion_server.storage.preferences import save_preference
from potion_server.storage.store import DiskTrouble
from potion_server.web.services import address_of, services

PREFERENCE = "reached"


def is_from_this_computer(connection: HTTPConnection) -> bool:
    # Whichever of its own addresses a computer calls, it calls from that same one.
    return bool(address_of(connection) == (connection.scope.get("server") or [""])[0])


async def note_caller(connection: HTTPConnection) -> None:
    server = services(connection)
    if not server.reached and not is_from_this_computer(connection):
        server.reached = True
        with suppress(DiskTrouble):
            await server.store.write(partial(save_preference, name=PREFERENCE, value="yes"))
