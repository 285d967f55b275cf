"""The warm-up and corks, on real sockets."""

import sqlite3
from contextlib import closing

import pytest

from harness.client import Room
from harness.tablet import hand_for
from potion_engine.facts import fact_of
from potion_engine.path import STEPS
from potion_server.storage.database import FILE_NAME
from tests.support.clock import MovableClock
from tests.support.server import running_server


def fact_in(task):
    values = tuple(card["value"] for card in task["cards"] if card["id"] in hand_for(task))
    return fact_of(task["potion"]["op"], values, task["potion"]["given"])


async def progress(room):
    return {child["id"]: child for child in (await room.api("GET", "/progress.json"))["players"]}


async def test_a_room_with_none_of_the_new_settings_hears_nothing_of_tasks(server):
    room = await server.room()
    mia = await room.tablet()
    await mia.fresh()
    assert mia.task is None
    assert await mia.move("answer", n=1, cards=[1]) == "refused stale"
    assert await room.refusal("POST", "/commands", {"do": "pause"}) == (409, "not_playing")


async def test_a_child_has_a_task_on_joining_and_the_next_at_once(any_server):
    room = await any_server.room(warm_up=True)
    mia, bo = await room.tablets(2)
    first = await mia.until_task()
    assert (first["why"], 4 <= len(first["cards"]) <= 6, first["glow"]) == ("warm_up", True, [])
    assert (await mia.answer(id="a"), await bo.answer()) == ("brewed", "brewed")
    second = mia.task
    assert (second["n"] > first["n"], second["done"], bo.task["cauldron"]) == (True, 1, 2)

    assert await mia.move("answer", id="a", n=first["n"], cards=hand_for(first)) == "brewed"
    assert await mia.move("answer", n=first["n"], cards=hand_for(first)) == "refused stale"
    assert mia.task == second
    assert (await progress(room))[mia.player]["facts"] == {str(fact_in(first)): "learning"}
    live = await room.live()
    assert (live["cauldron"], [(each["working"], each["done"]) for each in live["players"]]) == (
        2,
        [(True, 1)] * 2,
    )
    assert (await room.live(socket="projector"))["cauldron"] == 2


async def test_a_wrong_answer_is_explained_the_task_stays_and_after_two_its_answer_glows(server):
    room = await server.room(warm_up=True)
    mia = await room.tablet()
    task = await mia.until_task()
    for cards in ([], [99], [1, 1]):
        assert await mia.answer(cards=cards) == "refused bad_cards"
    assert await mia.answer(right=False) == "wrong sum"
    assert (mia.task["n"], mia.task["glow"], bool(mia.task["mistake"]["off_by"])) == (task["n"], [], True)
    assert await mia.answer(right=False) == "wrong sum"
    assert sorted(mia.task["glow"]) == hand_for(task)
    await mia.answer(right=False)
    assert (await room.live())["players"][0]["help"] == ["stuck"]
    assert (await mia.answer(), mia.task["mistake"], mia.me()["muted"]) == ("brewed", None, False)


async def test_only_the_first_try_is_stored_with_a_bounded_time_and_erasing_takes_it(server, clock, tmp_path):
    def stored(query):
        with closing(sqlite3.connect(tmp_path / "data" / FILE_NAME)) as database:
            return database.execute(query).fetchall()

    room = await server.room(warm_up=True)
    mia = await room.tablet()
    for fields in ({"took_ms": -5}, {"took_ms": 2000}, {"took_ms": 9e9}, {"right": False}, {}):
        await mia.until_task()
        clock.advance(3000)
        await mia.answer(**fields)
    assert stored("SELECT right, took_ms FROM first_tries ORDER BY n") == [
        (1, 300),
        (1, 2000),
        (1, 3000),
        (0, 3000),
    ]
    await room.api("DELETE", f"/players/{mia.player}")
    assert stored("SELECT player FROM first_tries UNION SELECT player FROM desks") == []


async def test_the_warm_up_takes_effect_at_once_gives_way_to_a_round_and_comes_back(server):
    room = await server.room()
    mia = await room.tablet()
    await room.api("PATCH", body={"settings": {"warm_up": True}})
    task = await mia.until_task()
    await room.start(mia)
    await mia.until_task(lambda task: task["n"] is None)
    assert await mia.move("answer", n=task["n"], cards=hand_for(task)) == "refused stale"
    await room.do("end")
    assert await mia.answer() == "brewed"
    await room.api("PATCH", body={"settings": {"warm_up": False}})
    await mia.until_task(lambda task: task["n"] is None)


@pytest.mark.parametrize("goes_on", ["resume", "end"])
async def test_pause_stops_tasks_with_no_round_in_play(server, goes_on):
    room = await server.room(warm_up=True, children_start=True)
    mia = await room.tablet()
    await room.do("pause")
    await room.do("pause")
    await mia.until_task(lambda task: task["paused"])
    assert await mia.answer() == "refused paused"
    await mia.send("again")
    assert (await mia.next("error"))["error"] == "teacher_starts"
    await room.do(goes_on)
    assert await mia.answer() == "brewed"


async def test_a_task_follows_its_child_to_another_table_and_through_a_restart(
    any_database, clock, no_crashes
):
    async with running_server(any_database, clock) as server:
        room = await server.room(warm_up=True)
        mia, _ = await room.tablets(2)
        await mia.answer(id="first")
        await mia.answer(right=False)
        task = mia.task
        await room.api("PATCH", f"/players/{mia.player}", {"table": 2})
        await mia.until(lambda view: view["table"] == 2)
    async with running_server(any_database, MovableClock()) as server:
        room = Room(server, room.code)
        back = await room.tablet(token=mia.token)
        assert await back.until_task() == task
        assert await back.move("answer", id="first", n=0, cards=[]) == "brewed"
        assert (await back.answer(), back.task["done"]) == ("brewed", 2)
        await room.api("POST", "/lessons")
        tomorrow = await (await room.tablet(token=mia.token)).until_task()
        assert (tomorrow["done"], tomorrow["cauldron"]) == (0, 0)
        assert len((await progress(room))[mia.player]["facts"]) == 2


async def test_a_pinned_child_gets_that_steps_facts_until_freed(server):
    room = await server.room(warm_up=True)
    mia = await room.tablet()
    before, path = await mia.until_task(), f"/players/{mia.player}"
    assert await room.refusal("PATCH", path, {"step": "to-10"}) == (400, "bad_choice")
    await room.api("PATCH", path, {"step": "tens"})
    await mia.until_task(lambda task: task["n"] != before["n"])
    assert (await progress(room))[mia.player]["step"] == "tens"
    for _ in range(5):
        assert fact_in(mia.task) in STEPS["tens"].facts
        await mia.answer(right=False)
        await mia.answer()
    await room.api("PATCH", path, {"step": "auto"})
    assert (await progress(room))[mia.player]["step"] == "add-within-5"


async def test_answers_count_against_the_seats_limit(server):
    mia = await (await server.room(warm_up=True)).tablet()
    ids = [await mia.send_move("answer", n=0, cards=[]) for _ in range(120)]
    assert {await mia.verdict(id) for id in ids} == {"refused stale", "refused too_fast"}


async def test_a_pairs_answers_fill_the_cauldron_and_are_nobodys_evidence(server):
    room = await server.room(warm_up=True)
    pair = await room.tablet(picture="fox")
    await pair.send("pair", picture="owl")
    await pair.until(lambda _: pair.me()["partner"])
    assert (await pair.answer(), pair.task["cauldron"]) == ("brewed", 1)
    assert [child["facts"] for child in (await progress(room)).values()] == [{}, {}]


async def test_a_winner_corks_before_shouting_again_and_is_not_awaited_meanwhile(server, clock):
    room = await server.staged_room("2/2 " * 6, "1 1 " * 6, even=True)
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=12)
    for owed in (1, 2):
        assert await mia.shout(2, "1 1") == "brewed"
        cork = await mia.until_task()
        assert (cork["why"], cork["corks"], mia.me()["corks"]) == ("cork", owed, owed)
        assert await mia.shout(2, "1 1") == "refused corking"
        assert await mia.answer() == "brewed"
    assert (mia.task["corks"], mia.me()["score"]) == (1, 4)

    probes = len(mia.of_type("probe"))
    await bo.fresh()
    assert await bo.shout(2, "1 1") == "brewed"
    assert (len(mia.of_type("probe")), bo.task["n"]) == (probes, None)
    await room.do("pause")
    await mia.until_task(lambda task: task["paused"])
    assert await mia.answer() == "refused paused"
    await room.do("resume")
    clock.advance(20_000)
    await mia.until_task(lambda task: task["n"] is None)


async def test_a_cork_is_still_owed_after_a_restart(tmp_path, clock, no_crashes):
    async with running_server(tmp_path, clock) as server:
        room = await server.staged_room("2/2 2/2 2/2", "1 1 1 1 1 1", even=True)
        mia, bo = await room.tablets(2)
        await room.start(mia, bo, cards=6)
        await mia.shout(2, "1 1")
        cork = await mia.until_task()
    async with running_server(tmp_path, MovableClock()) as server:
        room = Room(server, room.code)
        back = await room.tablet(token=mia.token)
        assert await back.until_task() == {**cork, "paused": True}
        await room.do("resume")
        assert (await back.answer(), await back.shout(2, "1 1")) == ("brewed", "brewed")


async def test_a_race_is_evidence_once_of_the_facts_that_were_tried(server):
    room = await server.staged_room("7/2 9-_=5 8/3 6/2", "4 3 5 4 1 3 4 3 3")
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=9)
    assert await bo.shout(5, "3") == "wrong sum"
    assert (await mia.shout(7, "4 3"), await mia.shout(8, "1 3 4")) == ("brewed", "brewed")
    expected = [{"3+4": "learning"}, {"9-4": "learning"}]
    assert [child["facts"] for child in (await progress(room)).values()] == expected

    await room.do("end")
    tutor = server.services.registry.loaded[room.code].tutor
    await tutor.catch_up()
    learnt = tutor.desks
    await room.start(mia, bo)
    await room.do("end")
    await tutor.catch_up()
    assert (len(learnt), tutor.desks) == (2, learnt)
    assert [child["facts"] for child in (await progress(room)).values()] == expected


async def test_an_answer_is_work_for_its_own_child_alone(server, monkeypatch):
    room = await server.room(warm_up=True)
    mia, *others = await room.tablets(3)
    for tablet in (mia, *others):
        await tablet.until_task()
    tutor, looked_at = server.services.registry.loaded[room.code].tutor, set()
    await tutor.catch_up()
    duty_of = tutor._duty_of
    monkeypatch.setattr(tutor, "_duty_of", lambda player: looked_at.add(player) or duty_of(player))
    assert await mia.answer() == "brewed"
    assert looked_at == {mia.player}
    assert tutor.working_since.keys() == {each.player for each in (mia, *others)}
