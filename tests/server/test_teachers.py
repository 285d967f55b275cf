import re

from starlette.routing import Route

from harness.client import Room
from potion_server.room.registry import LOOK_FOR_REMOVALS_MS
from potion_server.web.access import INVITATION_LASTS_MS
from potion_server.web.app import create_app
from tests.support.server import running_server


async def invite(server):
    """Signs `server.stranger` in as a second teacher."""
    invited = await server.api("POST", "/api/teachers", {"name": "Second"})
    assert (await server.stranger.get(invited["link"])).status_code == 303
    return invited


async def test_each_teacher_sees_only_their_own_classes_and_keys(any_server):
    server, second = any_server, any_server.stranger
    room, key = await server.room(name="First's"), await server.api("POST", "/api/keys")
    await invite(server)
    own = (await second.post("/api/rooms", json={"name": "Second's"})).json()
    assert [each["name"] for each in (await second.get("/api/rooms")).json()["rooms"]] == ["Second's"]
    assert (await server.http.get(f"/api/rooms/{own['code']}")).status_code == 404
    assert (await second.get("/api/keys")).json() == {"keys": []}
    assert (await second.delete(f"/api/keys/{key['id']}")).status_code == 404

    routes = create_app(server.services).routes
    for route in (r for r in routes if isinstance(r, Route) and r.path.startswith("/api/rooms/")):
        path = re.sub(r"{.*?}", "1", route.path.replace("{code}", room.code))
        for method in route.methods - {"HEAD"}:
            assert (await second.request(method, path)).json()["error"] == "no_such_room", path


async def test_only_the_first_teacher_manages_the_server(server):
    await invite(server)
    for method, path in (("POST", "/api/teachers"), ("DELETE", "/api/teachers/2"), ("GET", "/metrics")):
        assert (await server.stranger.request(method, path)).status_code == 403
    assert (await server.http.delete("/api/teachers/1")).status_code == 404


async def test_a_removed_teacher_is_signed_out_and_their_classes_pass_to_the_first(any_server):
    server = any_server
    invited = await invite(server)
    path = f"/api/rooms/{(await server.stranger.post('/api/rooms')).json()['code']}"
    assert (await server.stranger.get(path)).status_code == 200
    assert await server.api("GET", "/api/teachers") == {
        "teachers": [{"id": 2, "name": "Second", "classes": 1}]
    }
    await server.api("DELETE", f"/api/teachers/{invited['id']}")
    assert (await server.stranger.get(path)).status_code == 401
    assert (await server.stranger.get(invited["link"])).status_code == 403
    await server.api("PATCH", path, {"name": "Kept"})
    assert [each["name"] for each in (await server.api("GET", "/api/rooms"))["rooms"]] == ["Kept"]


async def own_seat(server):
    """A new class of the second teacher's, and the token of their seat in it."""
    room = Room(server, (await server.stranger.post("/api/rooms")).json()["code"])
    seat = (await server.stranger.post(f"{room.path}/teacher-seat")).json()
    return room, seat["url"].partition("#seat=")[2]


async def test_a_removed_teachers_own_seats_stop_working_and_the_childrens_do_not(any_server, clock):
    server = any_server
    invited, registry = await invite(server), server.services.registry
    put_away, unused_token = await own_seat(server)
    while put_away.code in registry.loaded:
        clock.advance(60_000)
        await server.api("GET", "/healthz")
    room, token = await own_seat(server)
    demo = re.findall(r"/join/(\d+)#seat=(.+)", (await server.stranger.post("/api/practice")).json()["url"])[
        0
    ]
    seat, mia = await room.tablet(token=token), await room.tablet()
    await room.client.stranger.post(f"{room.path}/commands", json={"do": "start"})

    await server.api("DELETE", f"/api/teachers/{invited['id']}")
    assert (await seat.next("error"))["error"] == "bad_token"
    for where, spent in ((room, token), (put_away, unused_token), (Room(server, demo[0]), demo[1])):
        assert await where.join_error(token=spent) == "bad_token"
    assert (await room.tablet(token=mia.token)).view["phase"] == "playing"

    heir = await room.tablet(token=(await room.api("POST", "/teacher-seat"))["url"].partition("#seat=")[2])
    await registry.follow_removals()
    assert (await heir.fresh())["phase"] == "playing"


async def test_a_teacher_removed_on_another_node_loses_their_seat(postgres, clock, no_crashes):
    url = postgres.new_database()
    async with running_server(url, clock) as server, running_server(url, clock) as other:
        invited = await invite(server)
        room, token = await own_seat(server)
        seat = await room.tablet(token=token)
        await other.api("DELETE", f"/api/teachers/{invited['id']}")
        clock.advance(LOOK_FOR_REMOVALS_MS)
        assert (await seat.next("error"))["error"] == "bad_token"
        assert await room.join_error(token=token) == "bad_token"


async def test_an_invitation_ends_with_a_new_one_or_after_a_week(server, clock):
    old = await server.api("POST", "/api/teachers")
    new = await server.api("POST", f"/api/teachers/{old['id']}/link")
    assert (await server.stranger.get(old["link"])).status_code == 403
    clock.advance(INVITATION_LASTS_MS)
    assert (await server.stranger.get(new["link"])).status_code == 403


async def test_a_lone_teacher_is_not_on_a_shared_server(server):
    assert (await server.api("GET", "/api/server"))["shared"] is False


async def test_metrics_count_sockets_tables_and_times(server):
    async def metrics():
        lines = (await server.http.get("/metrics")).text.splitlines()
        return {
            line.split()[0].removeprefix("potion_rush_"): float(line.split()[1])
            for line in lines
            if line.startswith("potion")
        }

    before = await metrics()
    room = await server.staged_room("7/2 9/2", "4 3 1")
    mia, _ = await room.tablets(2)
    await room.start(mia, cards=2)
    await mia.shout(7, "4 3")
    after = await metrics()
    assert (after["sockets"], after["tables"]) == (2, 1)
    assert after["verdict_seconds_count"] == before["verdict_seconds_count"] + 1
    assert after["commit_seconds_count"] > before["commit_seconds_count"]
    assert "loop_lag_seconds_count" in after


async def test_a_full_server_refuses_newcomers_and_takes_back_its_own(server):
    server.services.max_tablets = 2
    room = await server.room()
    mia, _ = await room.tablets(2)
    assert await room.join_error() == "server_full"
    assert (await room.tablet(token=mia.token)).player == mia.player
