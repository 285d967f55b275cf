import asyncio
import socket

import msgpack
import pytest
import websockets

from potion_server.room.attendance import EARLY_TIMER_MS
from potion_server.room.changes.lessons import NEW_LESSON_AFTER_MS
from potion_server.table.link import MISSED_PINGS_ALLOWED, PING_EVERY_MS


async def picture_states(room):
    door = (await room.client.stranger.get(f"/join/{room.code}/door")).json()
    return {each["picture"]: each["state"] for each in door["pictures"]}


async def test_a_seat_keeps_its_score_mute_and_verdicts_across_sockets(server):
    room = await server.staged_room("7/2 9/2", "4 3 5 5 1")
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=4)
    first = mia.claim(7, "4 3")
    await mia.move("shout", id="first", **first)
    await mia.shout(9, "5 5")
    await mia.close()
    await bo.until(lambda _: not bo.me(mia.player)["connected"])

    again = await room.tablet(token=mia.token)
    assert again.player == mia.player
    assert (again.me()["score"], again.me()["muted"], again.you["mistake"]["reason"]) == (7, True, "sum")
    assert await again.move("shout", id="first", **first) == "brewed"
    assert again.me()["score"] == 7


async def test_the_newest_socket_holds_the_seat_and_the_old_ones_close_does_not_evict_it(server):
    room = await server.room()
    old = await room.tablet()
    new = await room.tablet(token=old.token)
    assert (await old.next("error"))["error"] == "replaced"
    await old.wait(lambda: old.closed)
    assert [player["connected"] for player in (await new.fresh())["players"]] == [True]


async def test_a_child_joins_in_mid_round_and_a_new_tab_is_no_way_out_of_a_mute(server):
    room = await server.staged_room("7/2 9/2", "4 3 5 5 1")
    mia = await room.tablet()
    await room.start(mia, cards=4)
    bo = await room.tablet()
    assert await bo.shout(7, "4 3") == "brewed"
    await bo.shout(9, "5 5")
    assert (await room.tablet()).me()["muted"]


async def test_two_children_with_one_short_name_are_two_seats(server):
    room = await server.room()
    one, other = await room.tablet(name="Al"), await room.tablet(name="Al")
    assert one.player != other.player
    assert one.me()["picture"] != other.me()["picture"]


async def test_forty_tablets_join_from_one_address_at_once(server):
    room = await server.room()
    await asyncio.gather(*(room.tablet() for _ in range(40)))
    players = (await room.api("GET"))["players"]
    assert len({player["picture"] for player in players if player["connected"]}) == 40


async def test_a_tablet_that_stops_answering_is_dropped(server, clock):
    room = await server.room()
    mia, bo = await room.tablets(2)
    await bo.next("ping")
    await bo.fresh()
    bo.answers = False
    for _ in range(MISSED_PINGS_ALLOWED + 1):
        clock.advance(PING_EVERY_MS + EARLY_TIMER_MS)  # the longest gap, whatever the room's code
        await mia.fresh()
    await mia.until(lambda _: not mia.me(bo.player)["connected"])
    assert mia.me()["connected"]


async def test_a_tablet_that_stops_reading_holds_up_nobody_and_then_gets_the_newest_view(server):
    room = await server.staged_room("300/2", "1 " * 400)
    small_window = socket.socket()
    small_window.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    small_window.connect(("127.0.0.1", server.port))
    async with websockets.connect(
        f"ws://127.0.0.1/ws/{room.code}", sock=small_window, max_queue=1
    ) as stalled:
        await stalled.send(msgpack.packb({"type": "join", "protocol": 1}))
        mia = await room.tablet()
        await room.start(mia, cards=300)
        assert len(mia.view["cards"]) == 300

        views = []
        while not views or len(views[-1]["cards"]) < 300:
            if (message := msgpack.unpackb(await stalled.recv()))["type"] == "table":
                views.append(message)
        assert len(views) < 200


@pytest.mark.parametrize("approve", [True, False])
async def test_taking_a_picture_in_use_needs_the_teacher(server, approve):
    room = await server.room()
    old = await room.tablet(picture="owl")
    new = await room.connect()
    await new.send("join", protocol=1, picture="owl")
    await new.next("waiting")
    (request,) = (await room.live())["requests"]
    assert request["player"] == old.player
    await room.api("POST", f"/requests/{request['id']}", {"approve": approve})
    if approve:
        assert (await new.next("welcome"))["player"] == old.player
        assert await room.join_error(token=old.token) == "bad_token"
    else:
        assert (await new.next("error"))["error"] == "not_approved"
        await old.fresh()


async def test_the_teacher_hands_a_seat_to_another_tablet(server):
    room = await server.staged_room("7/2 9/2", "4 3 1")
    old = await room.tablet(picture="owl")
    await room.start(old, cards=2)
    await old.shout(7, "4 3")
    await room.api("POST", "/release", {"player": old.player})
    assert (await old.next("error"))["error"] == "bad_token"
    assert (await room.tablet(picture="owl")).me()["score"] == 7


async def test_removing_a_child_can_be_undone(server):
    room = await server.staged_room("7/2 9/2", "4 3 1")
    mia, bo = await room.tablets(2)
    await room.start(mia, cards=2)
    await mia.shout(7, "4 3")
    await room.api("PATCH", f"/players/{mia.player}", {"removed": True})
    assert (await mia.next("error"))["error"] == await room.join_error(token=mia.token) == "removed"
    await bo.until(lambda view: len(view["players"]) == 1)
    await room.api("PATCH", f"/players/{mia.player}", {"removed": False, "name": "Mia"})
    back = await room.tablet(token=mia.token)
    assert (back.me()["score"], back.me()["name"]) == (7, "Mia")


async def test_a_locked_room_takes_back_its_seats_and_makes_no_new_ones(server):
    room = await server.room()
    mia = await room.tablet()
    await room.api("PATCH", body={"locked": True})
    assert await room.join_error() == "locked"
    assert (await room.tablet(token=mia.token)).player == mia.player


async def test_a_token_opens_only_its_own_room(server):
    mia = await (await server.room()).tablet()
    assert await (await server.room()).join_error(token=mia.token) == "bad_token"


async def test_a_class_list_gives_lasting_pictures_and_can_be_given_again(server):
    room = await server.room()
    assert await room.api("POST", "/roster", {"names": ["Mia", "Bo", "Mia"]}) == {"added": 3}
    assert await room.api("POST", "/roster", {"names": ["Mia", "Bo", "Mia", "Lev"]}) == {"added": 1}
    assert await room.refusal("POST", "/roster", {"names": list(map(str, range(45)))}) == (
        409,
        "too_few_pictures",
    )
    bo = (await room.api("GET"))["players"][1]
    assert (bo["table"], (await picture_states(room))[bo["picture"]]) == (None, "waiting")
    assert "Mia" not in (await server.stranger.get(f"/join/{room.code}/door")).text

    tablet = await room.tablet(picture=bo["picture"], name="Someone")
    assert (tablet.me()["name"], (await picture_states(room))[bo["picture"]]) == ("Bo", "taken")


async def test_a_list_brings_back_a_removed_child_unless_a_namesake_is_in_the_class(server):
    room = await server.room()
    await room.api("POST", "/roster", {"names": ["Mia", "Mia", "Bo"]})
    first_mia, _, bo = (await room.api("GET"))["players"]
    for child in (first_mia, bo):
        await room.api("PATCH", f"/players/{child['id']}", {"removed": True})
    assert await room.api("POST", "/roster", {"names": ["Mia", "Bo"]}) == {"added": 1}
    players = (await room.api("GET"))["players"]
    assert ([player["name"] for player in players], players[1]) == (["Mia", "Bo"], bo)


async def test_each_lesson_frees_the_seats_and_asks_tablets_who_they_are(server, clock):
    room = await server.room()
    mia = await room.tablet(picture="owl")
    await mia.close()
    await room.live(lambda live: not live["players"][0]["connected"])
    clock.advance(NEW_LESSON_AFTER_MS + 1)
    assert await room.join_error(token=mia.token, lesson=1) == "new_lesson"
    assert (await picture_states(room))["owl"] == "waiting"
    elsewhere = await room.tablet(picture="owl")
    assert (elsewhere.player, (await elsewhere.next("welcome"))["lesson"]) == (mia.player, 2)


async def test_two_children_share_a_seat_until_one_comes_on_another_tablet(server):
    room = await server.room()
    mia = await room.tablet(picture="owl")
    await mia.send("pair", picture="fox")
    await mia.until(lambda _: mia.me()["partner"] == {"name": "", "picture": "fox"})
    partner = (await room.live())["players"][0]["partner"]
    await room.api("POST", "/release", {"player": partner})
    assert (await room.tablet(picture="fox")).player == partner
    await mia.until(lambda _: mia.me()["partner"] is None)


async def test_the_teacher_can_take_a_seat(server):
    room = await server.room()
    seat = await room.api("POST", "/teacher-seat")
    teacher = await room.tablet(token=seat["url"].split("#seat=")[1])
    assert teacher.player == seat["player"] == (await room.api("POST", "/teacher-seat"))["player"]
    assert [player["teacher"] for player in (await room.live())["players"]] == [True]


async def test_asking_again_for_the_same_partner_stores_nothing(server, clock):
    mia = await (await server.room()).tablet()
    await mia.send("pair", picture="owl")
    await mia.fresh()
    before = await server.api("GET", "/api/rooms")
    clock.advance(1000)
    await mia.send("pair", picture="owl")
    await mia.fresh()
    assert await server.api("GET", "/api/rooms") == before
