"""Tasks and the routine when something else happens in the middle of them."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import select

from harness.client import Room
from harness.tablet import PATIENCE_S, hand_for
from harness.trials.player import until
from potion_server.room import tutor
from potion_server.room.registry import PUT_AWAY_AFTER_MS
from potion_server.storage import schema
from potion_server.storage.nodes import NotHere
from tests.server.test_routine import go_to, stage_of
from tests.support.clock import MovableClock
from tests.support.disks import NO_ROOM_AT_ALL, full_for, spoilt
from tests.support.server import running_server

HOUR_MS = 3_600_000


@asynccontextmanager
async def answer_on_its_way_to_the_disk(server, tablet):
    """The answer has been marked, and is stored only after the block."""
    store, reached, go_on = server.services.store, asyncio.Event(), asyncio.Event()

    async def held(*arguments):
        del store.write_with_others
        reached.set()
        await go_on.wait()
        await store.write_with_others(*arguments)

    task = await tablet.until_task()
    store.write_with_others = held
    await tablet.send_move("answer", id="held", n=task["n"], cards=hand_for(task))
    await reached.wait()
    try:
        yield
    finally:
        go_on.set()


async def whose_rows(server):
    def read(connection):
        tables = (schema.desks, schema.first_tries, schema.verdicts)
        return {player for table in tables for player in connection.scalars(select(table.c.player))}

    return await server.services.store.read(read)


async def test_on_a_spoilt_disk_a_task_stays_even_through_a_reconnect_and_then_counts_once(server):
    room = await server.room()
    mia, bo = await room.tablets(2)
    await bo.close()
    await room.live(lambda live: not live["players"][1]["connected"])
    await room.api("PATCH", body={"settings": {"warm_up": True}})
    task = await mia.until_task()
    with spoilt(server, NO_ROOM_AT_ALL):
        bo = await room.tablet(token=bo.token)  # whose first task cannot be stored
        assert await mia.answer() == "refused paused"
        assert (await room.live())["notices"]
        mia = await room.tablet(token=mia.token)
        assert await mia.until_task() == task
    assert (await mia.answer(), mia.task["done"]) == ("brewed", 1)
    await bo.until_task()


@pytest.mark.parametrize("full", ["events", "desks"])
async def test_a_cork_that_cannot_be_stored_leaves_nobody_stuck(server, full):
    room = await server.staged_room("2/2 2/2 2/2", "1 1 1 1 1 1", even=True)
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=6)
    await mia.shout(2, "1 1")
    await mia.until_task()
    with full_for(server, full):
        verdict = await mia.answer()
        # The table and the desk are stored apart. Whichever failed, the tablet is told how things stand.
        assert (verdict, mia.task["paused"], mia.task["corks"]) == (
            ("brewed", True, 1) if full == "events" else ("refused paused", False, 0)
        )
    if full == "events":
        await room.do("resume")
        assert await mia.answer() == "brewed"
    assert await mia.shout(2, "1 1") == "brewed"


async def test_a_round_that_cannot_be_learnt_from_does_not_stop_tasks(server, clock, monkeypatch, caplog):
    room = await server.staged_room("7/2", "4 3", warm_up=True)
    mia = await room.tablet()
    await room.start(mia, cards=2)
    with monkeypatch.context() as broken:
        broken.setattr(tutor, "learn_from", None)
        await mia.shout(7, "4 3")
        assert await mia.answer() == "brewed"
    assert "tried again" in caplog.text
    caplog.clear()
    clock.advance(tutor.TRY_AGAIN_AFTER_MS)
    loaded = server.services.registry.loaded[room.code]
    await loaded.tutor.catch_up()
    assert len(loaded.tutor.desk_of(mia.player).knowledge.race_ms) == 1


async def test_a_race_that_cannot_be_stored_pauses_the_routine_and_begins_on_resume(server, clock):
    room = await server.room()
    mia = await room.tablet()
    await go_to(room, "warm_up")
    with full_for(server, "events"):
        clock.advance(240_000)
        await mia.until_task(lambda task: task["paused"])
    await room.do("resume")
    await mia.until(lambda view: view["phase"] == "playing")
    await room.live(lambda live: live["routine"]["stage"] == "race")


async def test_each_stage_waits_for_a_spoilt_disk_and_then_comes_by_itself(server, clock):
    room = await server.room()
    mia = await room.tablet()
    await go_to(room, "warm_up")
    for stage, due_ms in (("race", 240_000), ("finale", 360_000)):
        with spoilt(server, NO_ROOM_AT_ALL):
            clock.advance(due_ms)
            assert await room.refusal("PUT", "/routine", {"stage": stage}) == (503, "disk_read_only")
        clock.advance(1000)
        await room.live(lambda live, stage=stage: live["routine"]["stage"] == stage)
    await mia.until_task(lambda task: task["finale"])
    assert mia.view["phase"] == "over"


@pytest.mark.parametrize("how", ["erased", "not me", "class erased"])
async def test_an_answer_on_its_way_leaves_nothing_of_a_child_who_has_gone(any_server, how):
    room = await any_server.room(warm_up=True)
    mia = await room.tablet()
    await mia.answer(right=False)
    loaded = any_server.services.registry.loaded[room.code]
    async with answer_on_its_way_to_the_disk(any_server, mia):
        if how == "not me":
            await mia.send("leave")
            await mia.next("error")
        elif how == "erased":
            await room.api("DELETE", f"/players/{mia.player}")
        else:
            erasing = asyncio.create_task(room.api("DELETE"))
            assert await until(lambda: loaded.closed, PATIENCE_S)
    await (erasing if how == "class erased" else loaded.tutor.catch_up())
    assert await whose_rows(any_server) == set()


async def test_an_answer_on_its_way_counts_once_for_a_child_who_is_removed_and_brought_back(server):
    room = await server.room(warm_up=True)
    mia = await room.tablet()
    async with answer_on_its_way_to_the_disk(server, mia):
        await room.api("PATCH", f"/players/{mia.player}", {"removed": True})
    await room.api("PATCH", f"/players/{mia.player}", {"removed": False})
    back = await room.tablet(token=mia.token)
    assert await back.move("answer", id="held", n=mia.task["n"], cards=hand_for(mia.task)) == "brewed"
    assert (await back.until_task())["done"] == 1


async def test_an_answer_on_its_way_is_not_in_the_next_lessons_cauldron_and_the_routine_ends(server):
    room = await server.room()
    mia = await room.tablet()
    await go_to(room, "warm_up")
    async with answer_on_its_way_to_the_disk(server, mia):
        await room.api("POST", "/lessons")
    assert await stage_of(room) is None
    await go_to(room, "warm_up")
    task = await (await room.tablet(token=mia.token)).until_task()
    assert (task["n"] > mia.task["n"], task["cauldron"]) == (True, 0)


async def test_a_night_with_the_lid_shut_in_the_routine_ends_the_lesson(server, clock):
    room = await server.room()
    mia = await room.tablet()
    await go_to(room, "warm_up")
    clock.sleep(18 * HOUR_MS)
    assert (await mia.next("error"))["error"] == "new_lesson"
    assert await stage_of(room) is None


async def test_a_routine_that_was_put_away_goes_on_but_not_the_next_day(server, clock):
    async def put_away():
        clock.advance(2 * PUT_AWAY_AFTER_MS)
        assert await until(lambda: not registry.loaded and not registry._busy, PATIENCE_S)

    room, registry = await server.room(), server.services.registry
    await go_to(room, "warm_up")
    await put_away()
    mia = await room.tablet()
    assert (await mia.answer(), (await stage_of(room))[0]) == ("brewed", "warm_up")
    await mia.close()
    await room.live(lambda live: not live["players"][0]["connected"])
    await put_away()
    clock.advance(18 * HOUR_MS)
    loaded = await registry.find(room.code)
    clock.advance(10_000)
    assert (await stage_of(room), loaded.record.lesson) == (None, 2)


async def test_pause_and_resume_are_not_refused_when_only_the_tasks_need_them(server):
    room = await server.room(warm_up=True)
    mia = await room.tablet()
    await room.start(mia)
    for command in ("pause", "resume"):
        await room.do(command, table=1)
        await room.do(command)
        assert (await room.live())["paused"] == (command == "pause")


async def test_two_pages_skip_at_once_while_paused_and_there_is_one_race_that_runs(server):
    room = await server.room()
    mia, _ = await room.tablets(2)
    await asyncio.gather(go_to(room, "warm_up"), go_to(room, "warm_up"))
    await asyncio.gather(room.do("pause"), room.do("pause"))
    await asyncio.gather(go_to(room, "race"), go_to(room, "race"))
    assert ((await mia.fresh())["phase"], (await room.live())["paused"]) == ("playing", False)
    await room.do("pause")
    await asyncio.gather(go_to(room, "finale"), go_to(room, "finale"))
    assert not (await mia.until_task(lambda task: task["finale"]))["paused"]
    assert len({view["round"] for view in mia.of_type("table")} - {None}) == 1


async def test_a_latecomer_the_teacher_and_a_tablet_mate_each_have_their_place_in_the_routine(server):
    room = await server.room(table_size=2)
    mia, bo, _ = await room.tablets(3)
    await go_to(room, "warm_up")
    await mia.answer()
    await mia.close()
    mate = await room.tablet(picture="bee", beside=mia.player)
    teacher = await room.tablet(token=(await room.api("POST", "/teacher-seat"))["url"].partition("seat=")[2])
    assert (await mate.until_task())["done"] == 0
    assert (await teacher.answer(), await mate.answer(), mate.task["cauldron"]) == ("brewed", "brewed", 2)
    assert teacher.player not in {each["id"] for each in (await room.api("GET", "/progress.json"))["players"]}

    await go_to(room, "race")
    assert mia.player in {each["id"] for each in (await mate.fresh())["players"]}
    late = await room.tablet()
    assert (await late.fresh())["phase"] == "playing" or await late.until_task()
    await go_to(room, "finale")
    for tablet in (bo, mate, teacher, late, await room.tablet()):
        assert (await tablet.until_task(lambda task: task["finale"]))["cauldron"] == 2


async def test_a_stop_keeps_the_answer_in_hand_and_leaves_nobody_waiting_for_the_tutor(
    tmp_path, clock, no_crashes
):
    async with running_server(tmp_path, clock) as server:
        room = await server.room()
        mia = await room.tablet()
        await go_to(room, "warm_up")
        loaded = server.services.registry.loaded[room.code]
        async with answer_on_its_way_to_the_disk(server, mia):
            closing = asyncio.create_task(loaded.close(NotHere()))
            assert await until(lambda: loaded.closed, PATIENCE_S)
        await closing
        await asyncio.wait_for(loaded.tutor.catch_up(), PATIENCE_S)
    async with running_server(tmp_path, MovableClock()) as server:
        task = await (await Room(server, room.code).tablet(token=mia.token)).until_task()
        assert (task["done"], task["paused"]) == (1, True)
