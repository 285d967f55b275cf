import re

import websockets
from starlette.routing import Route

from harness.decks import deck
from potion_server.web.app import create_app
from potion_server.web.guard import OPEN_PATHS
from tests.server.test_teachers import invite
from tests.support.classes import DAY_MS

# All that a stand-in can reach, with … for their class.
REACHED = {
    *("GET /teacher", "GET /projector/{code}", "GET /api/rooms", "GET /api/steps", "GET /api/levels"),
    *("GET /api/server", "GET /api/server/check.svg", "POST /api/practice"),
    *(
        f"GET {whose}/deck.{form}"
        for whose in ("…", "/api/levels/{level}")
        for form in ("csv", "xlsx", "html")
    ),
    *("GET …", "PATCH …", "GET …/qr.svg", "GET …/pictures.html", "PUT …/routine", "PUT …/tables/{table:id}"),
    *(f"POST …/{rest}" for rest in ("commands", "lessons", "release", "seating", "teacher-seat")),
    *("POST …/requests/{request:id}", "PATCH …/players/{player:id}", "DELETE …/notices"),
}


async def standing_in(room):
    """Opens a new link in `server.stranger`."""
    link = (await room.api("POST", "/stand-in"))["link"]
    assert (await room.client.stranger.get(link)).status_code == 303
    return link


async def test_a_stand_in_reaches_one_classs_lesson_and_nothing_else(server):
    room, other = await server.room("Owls"), await server.room("Bees")
    await standing_in(room)
    reached = {room.code: set(), other.code: set()}
    for route in create_app(server.services).routes:
        if not isinstance(route, Route) or OPEN_PATHS.fullmatch(route.path) or route.path == "/api/signout":
            continue
        for code, method in ((code, method) for code in reached for method in route.methods - {"HEAD"}):
            path = re.sub(r"{.*?}", "1", route.path.replace("{code}", code))
            answer = await server.stranger.request(method, path)
            if answer.is_success or answer.json()["error"] not in ("not_for_stand_ins", "no_such_room"):
                reached[code].add(f"{method} {route.path.replace('/api/rooms/{code}', '…')}")
    assert reached[room.code] == REACHED
    assert reached[other.code] == {each for each in REACHED if "…" not in each and "{code}" not in each}
    assert [each["name"] for each in (await server.stranger.get("/api/rooms")).json()["rooms"]] == ["Owls"]
    about = (await server.stranger.get("/api/server")).json()
    assert (about["first_teacher"], about["data_folder"]) == (False, None)


async def test_a_stand_in_runs_a_round_but_overwrites_nothing(server):
    room = await server.staged_room("7/2", "4 3")
    tablet = await room.tablet(name="Ada")
    await standing_in(room)
    for path, body in (
        *(("", body) for body in ({"name": "x"}, {"archived": True}, {"own_deck": False})),
        ("", {"settings": {"deck": deck("2/2", "1 1")}}),
        *(("/players/1", body) for body in ({"name": "x"}, {"picture": "cat"}, {"step": "tens"})),
    ):
        assert (await server.stranger.patch(room.path + path, json=body)).status_code == 403, body
    await server.stranger.patch(room.path, json={"settings": {"level": "to-5", "deck": None}})
    await server.stranger.post(f"{room.path}/commands", json={"do": "start"})
    await tablet.until(lambda view: view["phase"] == "playing")
    assert (await room.live())["kept_deck"]


async def test_the_link_ends_after_a_day_or_when_it_is_replaced_taken_back_or_its_class_goes(
    any_server, clock
):
    server, room = any_server, await any_server.room()

    async def a_day_passes():
        clock.advance(DAY_MS - 1)
        assert (await server.stranger.get(room.path)).status_code == 200
        clock.advance(1)
        assert (await room.api("GET", "/stand-in"))["until"] is None

    async def erase_and_make_another():
        await room.api("DELETE")
        await server.room()

    for ending in (
        a_day_passes,
        lambda: room.api("POST", "/stand-in"),
        lambda: room.api("DELETE", "/stand-in"),
        erase_and_make_another,
    ):
        link = await standing_in(room)
        await ending()
        assert (await server.stranger.get("/api/rooms")).json()["error"] == "old_stand_in_link"
        assert (await server.stranger.get(link)).status_code == 403


async def test_an_open_page_is_cut_off_when_the_link_is_taken_back(server):
    room = await server.room()
    await standing_in(room)
    cookie = {"cookie": "; ".join(map("=".join, server.stranger.cookies.items()))}
    url = f"ws://127.0.0.1:{server.port}{room.path}/live"
    async with websockets.connect(url, additional_headers=cookie, proxy=None) as page:
        await page.recv()
        await room.api("DELETE", "/stand-in")
        await room.api("PATCH", body={"name": "Owls"})
        await page.wait_closed()
        assert page.close_code == 4401


async def test_a_colleague_who_stands_in_has_their_own_classes_again_afterwards(server, clock):
    room = await server.room("Owls")
    await invite(server)
    await server.stranger.post("/api/rooms", json={"name": "Bees"})

    async def seen():
        return [each["name"] for each in (await server.stranger.get("/api/rooms")).json()["rooms"]]

    link = await standing_in(room)
    assert await seen() == ["Owls"]
    await server.stranger.post("/api/signout")
    assert await seen() == ["Bees"]
    await server.stranger.get(link)
    clock.advance(DAY_MS)
    assert await seen() == ["Bees"]
