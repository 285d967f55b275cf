"""The teacher's routes for the server itself: its address, keys and sign-ins."""

from functools import partial
from importlib.metadata import version

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_server import texts
from potion_server.names import clean_name
from potion_server.refusal import Refusal
from potion_server.storage.preferences import save_preference
from potion_server.web.guard import cookie_name
from potion_server.web.qr import qr_response
from potion_server.web.services import json_response, read_json, services


class Address(Struct, forbid_unknown_fields=True):
    address: str


class NewKey(Struct, forbid_unknown_fields=True):
    name: str = ""


async def server(request: Request) -> Response:
    world = services(request).world
    network, now_ms = world.network, world.clock.now_ms()
    return json_response(
        {
            "version": version("potion-rush"),
            "base_url": network.base_url,
            "fixed": network.public_url is not None,
            "reachable": bool(network.public_url or network.address),
            "address": network.address,
            "addresses": network.adapters(),
            "languages": [{"code": c, "name": texts.say(c, "common.language")} for c in texts.languages()],
            "data_folder": str(world.store.database.path.parent),
            "checks": [
                {"address": check.address, "browser": check.browser, "ago_ms": now_ms - check.at_ms}
                for check in services(request).checks
            ],
        }
    )


async def pick_address(request: Request) -> Response:
    world, address = services(request).world, (await read_json(request, Address)).address
    if address not in (adapter.address for adapter in world.network.adapters()):
        raise Refusal("no_such_address", 404)
    await world.store.write(partial(save_preference, name="address", value=address))
    world.network.chosen = address
    for room in services(request).registry.loaded.values():
        room.changed()
    return json_response()


async def check_code(request: Request) -> Response:
    return qr_response(f"{services(request).world.network.base_url}/check")


async def keys(request: Request) -> Response:
    access = services(request).access
    if request.method != "POST":
        return json_response({"keys": access.keys()})
    id, key = await access.issue("key", clean_name((await read_json(request, NewKey)).name))
    return json_response({"id": id, "key": key}, 201)


async def revoke_key(request: Request) -> Response:
    await services(request).access.revoke_key(request.path_params["key"])
    return json_response()


async def sign_out(request: Request) -> Response:
    await services(request).access.sign_out(request.cookies.get(cookie_name(request), ""))
    response = json_response()
    response.delete_cookie(cookie_name(request))
    return response


routes: list[BaseRoute] = [
    Route("/api/server", server),
    Route("/api/server/address", pick_address, methods=["PUT"]),
    Route("/api/server/check.svg", check_code),
    Route("/api/keys", keys, methods=["GET", "POST"]),
    Route("/api/keys/{key:id}", revoke_key, methods=["DELETE"]),
    Route("/api/signout", sign_out, methods=["POST"]),
]
