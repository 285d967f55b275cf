import asyncio
import logging
import re

import pytest
import websockets
from starlette.routing import Mount, WebSocketRoute

from harness.client import KEY
from potion_server.web.app import create_app
from potion_server.web.guessing import FREE_GUESSES

OPEN_TO_ALL = {
    *("/", "/healthz", "/texts", "/check", "/old-browser", "/signin", "/favicon.ico", "/static"),
    *("/join/{code}", "/join/{code}/door", "/ws/{code}", "/ws/check/{check}"),
}


async def handshake_status(server, path, **options):
    try:
        async with websockets.connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None, **options):
            return 101
    except websockets.InvalidStatus as refused:
        return refused.response.status_code


async def signed_in(server):
    await server.stranger.get(server.sign_in_path)
    return server.stranger


async def test_every_route_that_is_not_meant_for_children_needs_the_teacher(server):
    room = await server.room()
    routes = create_app(server.services).routes
    assert {route.path for route in routes} >= OPEN_TO_ALL
    for route in routes:
        if route.path in OPEN_TO_ALL:
            continue
        path = re.sub(r"{.*?}", "1", route.path.replace("{code}", room.code))
        assert not isinstance(route, Mount)
        if isinstance(route, WebSocketRoute):
            assert await handshake_status(server, path) == 401, path
            continue
        for method in route.methods - {"HEAD"}:
            response = await server.stranger.request(method, path)
            assert (response.status_code, response.json()["error"]) == (401, "not_signed_in"), path


async def test_a_seat_token_is_no_key_and_a_key_is_no_cookie(server):
    token = (await (await server.room()).tablet()).token
    for headers in ({"authorization": f"Bearer {token}"}, {"cookie": f"potion_rush_{server.port}={KEY}"}):
        assert (await server.stranger.get("/api/rooms", headers=headers)).status_code == 401


async def test_the_link_gives_a_guarded_cookie_until_signing_out(server):
    assert (await server.stranger.get("/signin?token=guess")).status_code == 403
    response = await server.stranger.get(server.sign_in_path)
    assert response.headers["location"] == "/teacher"
    assert {"httponly", "samesite=lax"} <= set(response.headers["set-cookie"].lower().split("; "))
    cookie = response.headers["set-cookie"].split(";")[0]
    assert (await server.stranger.get("/api/rooms")).status_code == 200
    await server.stranger.post("/api/signout")
    assert (await server.stranger.get("/api/rooms", headers={"cookie": cookie})).status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://elsewhere.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
async def test_a_page_from_elsewhere_gets_nothing_through_the_teachers_browser(server, headers):
    room, browser = await server.room(), await signed_in(server)
    assert (await browser.post("/api/rooms", headers={"origin": server.url})).status_code == 201
    for method in ("GET", "POST"):
        assert (await browser.request(method, "/api/rooms", headers=headers)).status_code == 403
    with_cookie = {
        "cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items()),
        **headers,
    }
    for path in (f"{room.path}/live", f"/ws/{room.code}"):
        assert await handshake_status(server, path, additional_headers=with_cookie) == 403


async def test_a_key_is_shown_once_and_can_be_revoked(server):
    made = await server.api("POST", "/api/keys", {"name": "marks"})
    headers = {"authorization": f"Bearer {made['key']}"}
    listing = await server.stranger.get("/api/keys", headers=headers)
    assert [key["name"] for key in listing.json()["keys"]] == ["marks"]
    assert made["key"] not in listing.text
    await server.api("DELETE", f"/api/keys/{made['id']}")
    assert (await server.stranger.get("/api/keys", headers=headers)).status_code == 401


async def test_secrets_are_long_and_neither_stored_nor_logged(server, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.WARNING, "httpx")
    browser = await signed_in(server)
    key = (await server.api("POST", "/api/keys"))["key"]
    token = (await (await server.room()).tablet()).token
    stored = b"".join(path.read_bytes() for path in (tmp_path / "data").glob("*.sqlite3*"))
    for secret in (key, token, *browser.cookies.values(), server.sign_in_path.split("=")[1]):
        assert len(secret) >= 43
        assert secret.encode() not in stored
        assert secret not in caplog.text


async def test_guessing_codes_slows_newcomers_but_shuts_out_nobody(server, clock):
    room = await server.room()
    seated = await room.tablet()
    for _ in range(FREE_GUESSES):
        assert (await server.stranger.get("/join/000000/door")).status_code == 404
    guess = asyncio.create_task(server.stranger.get("/join/000001/door"))
    newcomers = [await room.connect() for _ in range(40)]
    for tablet in newcomers:
        await tablet.send("join", protocol=1)

    await room.tablet(token=seated.token)
    assert len((await room.api("GET"))["players"]) == 1
    assert not guess.done()
    clock.advance(4000)
    for tablet in newcomers:
        await tablet.next("welcome")
    assert (await guess).status_code == 404


async def test_guessing_keys_is_slowed_but_not_a_teacher_who_is_in(server, clock):
    def guessing():
        return server.http.get("/api/rooms", headers={"authorization": "Bearer guess"})

    await server.api("GET", "/api/rooms")
    for _ in range(FREE_GUESSES):
        await guessing()
    guess = asyncio.create_task(guessing())
    assert (await (await signed_in(server)).get("/api/rooms")).status_code == 200
    await server.api("GET", "/api/rooms")
    assert not guess.done()
    clock.advance(4000)
    assert (await guess).status_code == 401


@pytest.mark.parametrize("path", ["/", "/check", "/old-browser", "/teacher", "/no-such-page"])
async def test_pages_have_a_strict_policy(server, path):
    policy = (await server.http.get(path)).headers["content-security-policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


async def test_a_script_with_a_key_gets_json_whatever_it_accepts(server):
    accept = {"accept": "text/html, */*"}
    assert (await server.http.get("/api/rooms/000000", headers=accept)).json()["error"] == "no_such_room"
    assert "<h1>" in (await server.stranger.get("/api/rooms/000000", headers=accept)).text
