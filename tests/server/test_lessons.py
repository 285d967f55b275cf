"""A class through time: nights, locks, a laptop that sleeps, and what is counted from round to round."""

import asyncio

import pytest

from harness.client import Room
from potion_server.runtime.clock import Gap, SystemClock
from tests.support.server import running_server

HOUR_MS = 3_600_000


async def totals(room):
    teacher, wall = await room.live(), await room.live(socket="projector")
    assert (teacher["brewed"], teacher["potions_total"]) == (wall["brewed"], wall["potions_total"])
    return teacher["brewed"], teacher["potions_total"]


@pytest.mark.parametrize(("hours", "lessons"), [(3, [1]), (18, [1, 2])])
async def test_a_tablet_left_on_keeps_a_lesson_through_lunch_but_not_overnight(server, clock, hours, lessons):
    room = await server.staged_room("7/2", "4 3")
    mia = await room.tablet()
    await room.start(mia, cards=2)
    await mia.shout(7, "4 3")
    clock.advance(hours * HOUR_MS)
    if len(lessons) > 1:
        assert (await mia.next("error"))["error"] == "new_lesson"
        mia = await room.tablet(token=mia.token)
    await room.start(mia, cards=2)
    await mia.shout(7, "4 3")
    assert sorted(each["id"] for each in (await room.api("GET", "/report.json"))["lessons"]) == lessons


async def test_a_lock_ends_with_its_lesson(server, clock):
    room = await server.room()
    mia = await room.tablet(picture="fox")
    await room.api("PATCH", body={"locked": True})
    await mia.close()
    await room.live(lambda live: not live["players"][0]["connected"])
    clock.advance(18 * HOUR_MS)
    assert (await room.tablet(picture="fox")).player == mia.player
    assert not (await room.live())["locked"]


async def test_unlocking_admits_all_who_waited_for_a_seat_that_is_free(server):
    room = await server.room()
    await room.api("POST", "/roster", {"names": ["Lev", "Bo", "Mia"]})
    pictures = [player["picture"] for player in (await room.api("GET"))["players"]]
    await room.tablet(picture=pictures[2])
    await room.api("PATCH", body={"locked": True})
    waiting = [await room.connect() for _ in pictures]
    for tablet, picture in zip(waiting, pictures, strict=True):
        await tablet.send("join", protocol=1, picture=picture)
        await tablet.next("waiting")
    await room.api("PATCH", body={"locked": False})
    assert [(await tablet.next("you"))["name"] for tablet in waiting[:2]] == ["Lev", "Bo"]
    assert [request["player"] for request in (await room.live())["requests"]] == [3]


async def test_the_slow_games_first_turn_moves_on_across_restarts(tmp_path, clock):
    async with running_server(tmp_path, clock) as server:
        room = await server.room(game="slow")
        tokens = [tablet.token for tablet in await room.tablets(3)]
    first = []
    for _ in range(2):
        async with running_server(tmp_path, clock) as server:
            room = Room(server, room.code)
            *_, last = [await room.tablet(token=token) for token in tokens]
            for _ in range(2):
                await room.start(last)
                first.append(last.view["turn"])
                await room.do("end")
    assert first == [1, 2, 3, 1]


async def test_the_classs_total_falls_only_when_all_start_again(any_database, clock):
    async with running_server(any_database, clock) as server:
        room = await server.staged_room("7/2 9/2", "4 3 5 4", table_size=2)
        tablets = await room.tablets(4)
        mia, bo = (next(each for each in tablets if each.view["table"] == n) for n in (1, 2))
        await room.start(mia, bo, cards=2)
        for tablet in (mia, bo):
            await tablet.shout(7, "4 3")
        await room.api("PATCH", f"/players/{mia.player}", {"removed": True})
        await room.do("end")
        await room.api("PATCH", f"/players/{bo.player}", {"table": 1})
        assert await totals(room) == (2, 4)
        await room.do("start", table=1)
        await room.do("end")
        assert await totals(room) == (2, 6)
    async with running_server(any_database, clock) as server:
        room = Room(server, room.code)
        assert await totals(room) == (2, 6)
        await room.start()
        assert await totals(room) == (0, 4)


async def test_the_classs_total_leaves_out_the_teachers_brews(server):
    room = await server.staged_room("7/2 9/2", "4 3 5 4")
    teacher = await room.tablet(token=(await room.api("POST", "/teacher-seat"))["url"].split("=")[1])
    await room.start(teacher, cards=2)
    assert (await teacher.shout(7, "4 3"), await totals(room)) == ("brewed", (0, 2))


async def test_a_laptop_that_slept_pauses_the_round_as_of_then(server, clock):
    room = await server.staged_room("7/2 9/2", "4 3 5 4", claim="call", time_limit_ms=15_000)
    mia = await room.tablet()
    await room.start(mia, cards=2)
    assert await mia.move("call", number=7, seen=mia.view["version"]) == "ok"
    clock.advance(1999)
    for _ in range(2):
        clock.sleep(20_000)
        view = await mia.until(lambda view: view["phase"] != "playing")
        assert (view["phase"], view["floor"], mia.me()["muted"]) == ("paused", mia.player, False)
        assert view["time_left_ms"] == pytest.approx(13_000, abs=1)
        assert (await room.live())["notices"] == [{"kind": "slept", "detail": None}]
        await room.do("resume")
        await mia.fresh()
    assert (await mia.shout(7, "4 3"), (await room.live())["notices"]) == ("brewed", [])
    (reported,) = (await room.api("GET", "/report.json"))["players"]
    assert reported["median_ms"] <= 2001


async def test_a_table_with_no_timer_pauses_too_and_one_started_later_does_not(server, clock):
    room = await server.staged_room("7/2", "4 3", table_size=2)
    tablets = await room.tablets(4)
    await room.do("start", table=1)
    clock.sleep(20_000)
    await asyncio.gather(
        *(t.until(lambda v: v["phase"] == "paused") for t in tablets if t.view["table"] == 1)
    )
    await room.do("start", table=2)
    assert [table["view"]["phase"] for table in (await room.live())["tables"]] == ["paused", "playing"]


async def test_a_demo_has_nobody_to_resume_it_so_it_only_leaves_the_sleep_out(server, clock):
    url = (await server.api("POST", "/api/practice", {"settings": {"time_limit_ms": 15_000}}))["url"]
    code, token = url.removeprefix("/join/").split("#seat=")
    mia = await Room(server, code).tablet(token=token)
    await mia.fresh()
    clock.sleep(20_000)
    view = await mia.fresh()
    assert (view["phase"], view["time_left_ms"]) == ("playing", 14_999)


def test_the_real_clock_takes_a_long_silence_for_a_gap():
    clock = SystemClock(iter([0, 5000, 25_000, 26_000]).__next__)
    assert [(clock.now_ms(), clock.last_gap) for _ in range(3)] == [
        (5000, None),
        (25_000, Gap(5000, 25_000)),
        (26_000, Gap(5000, 25_000)),
    ]
