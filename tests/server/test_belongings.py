"""The book, things to wear and the class's week, on real sockets."""

from harness.client import Room
from potion_engine.desk import Desk
from potion_engine.week import DAY_MS
from potion_server.room import sums_ticker
from potion_server.room.overview import IDLE_AT_A_TASK_MS
from tests.server.test_pairs import pair
from tests.support.desks import desk_with, give_desks
from tests.support.server import running_server


async def wardrobe_of(tablet, player=None, holds=lambda _: True):
    def latest():
        own = [each for each in tablet.of_type("wardrobe") if each["player"] == (player or tablet.player)]
        return own and holds(own[-1]) and own[-1]

    return await tablet.wait(latest)


async def answer(tablet, times):
    assert [await tablet.answer() for _ in range(times)] == ["brewed"] * times


async def week_of(room):
    return (await room.live(socket="projector"))["week"]


async def desks_of(server, room):
    tutor = (await server.services.registry.find(room.code)).tutor
    await tutor.catch_up()
    return tutor.desks


async def test_a_present_is_earned_unwrapped_and_worn_for_all_to_see_even_after_a_restart(data_folder, clock):
    async with running_server(data_folder, clock) as server:
        room = await server.room(warm_up=True)
        mia, bo = await room.tablets(2)
        await answer(mia, 3)
        await mia.wait(lambda: mia.you["presents"] == 1)
        await mia.send("book")
        for _ in range(2):
            await mia.send("unwrap")
        (hat,) = (await wardrobe_of(mia, holds=lambda own: own["things"]))["wears"]
        await bo.until(lambda _: bo.me(mia.player)["wears"] == [hat])
        await bo.send("wear", thing=hat)
        await bo.send("wear", thing=hat, on=False, player=mia.player)
        await bo.answer()
        assert [each["wears"] for each in (await bo.fresh())["players"]] == [[hat], []]
        assert (mia.you["presents"], bo.of_type("book"), bo.of_type("wardrobe")) == (0, [], [])
    async with running_server(data_folder, clock) as server:
        room = Room(server, room.code)
        (table,) = (await room.live(socket="projector"))["tables"]
        assert table["players"][0]["wears"] == [hat]
        mia = await room.tablet(token=mia.token)
        await mia.send("wear", thing=hat, on=False)
        await mia.until(lambda _: mia.me()["wears"] == [])


async def test_the_book_has_a_shelf_for_each_step_and_a_rule_s_shelf_grows(server):
    room = await server.room()
    mia, bo = await room.tablets(2)
    await give_desks(server, room.code, {mia.player: desk_with(7, 2), bo.player: desk_with(420)})
    for tablet in (mia, bo):
        await tablet.send("book")
    few, full = [(await tablet.next("book"))["shelves"] for tablet in (mia, bo)]
    assert [shelf["finished"] for shelf in few] == [True] + [False] * 14
    assert [bottle["state"] for bottle in few[1]["bottles"][:4]] == ["full", "begun", "begun", "empty"]
    assert few[-1]["bottles"] == [{"state": "empty", "equation": None}] * 24
    assert [each["state"] for shelf in full for each in shelf["bottles"]] == ["full"] * 420


async def test_a_late_sum_earns_as_a_won_one_and_counts_for_the_class_at_once(server):
    room = await server.staged_room("7/2 7/2 7/2 9/2", "4 3 4 3 4 3 5 4")
    mia, bo = await room.tablets(2)
    await room.start(mia, bo)
    for _ in range(3):
        await room.deal(2)
        seen, _ = await bo.fresh(), await mia.fresh()
        potion = next(each["id"] for each in seen["potions"] if each["number"] == 7)
        assert await mia.shout(7, "4 3", potion=potion) == "brewed"
        assert await bo.shout(7, "4 3", seen, potion=potion) == "late"
    assert (await week_of(room))["sums"] == 6
    await room.do("end")
    for tablet in (mia, bo):
        await tablet.wait(lambda tablet=tablet: tablet.you["presents"] == 1)
    wall = await room.live(socket="projector")
    assert (wall["sums"], wall["week"]["sums"], wall["cauldron"]) == (6, 6, 0)
    await room.api("PUT", "/routine", {"stage": "warm_up"})
    await mia.answer()
    await room.api("PUT", "/routine", {"stage": "finale"})
    finale = await mia.until_task(lambda task: task["finale"])
    assert (finale["own_sums"], finale["sums"], finale["done"]) == (4, 7, 1)


async def test_both_of_a_pair_earn_and_each_has_a_wardrobe(server):
    room = await server.room(warm_up=True)
    mia = await room.tablet(picture="fox")
    await pair(mia, "owl")
    await answer(mia, 3)
    await mia.wait(lambda: mia.you["presents"] == 2)
    await mia.send("book")
    owl = (await mia.next("wardrobe", 1))["player"]
    await mia.send("unwrap", player=owl)
    await mia.until(lambda _: mia.me()["partner"].get("wears"))
    assert (mia.me()["wears"], (await week_of(room))["sums"]) == ([], 3)


async def test_time_in_the_book_is_neither_idling_nor_a_slow_answer(server, clock):
    room = await server.room(warm_up=True)
    mia, bo = await room.tablet(answers=False), await room.tablet(answers=False)
    await bo.until_task()
    await mia.send("book")
    await mia.next("book")
    clock.advance(IDLE_AT_A_TASK_MS)
    assert [each["help"] for each in (await room.live())["players"]] == [[], ["idle"]]
    await mia.send("book", open=False)
    await mia.fresh()
    assert (await room.live())["players"][0]["help"] == []
    clock.advance(2000)
    await mia.answer()
    assert (await desks_of(server, room))[mia.player].knowledge.task_ms == (2000,)


async def test_a_child_who_is_thinking_is_told_the_class_s_count_now_and_then(server, clock):
    room = await server.room(warm_up=True)
    mia, bo = await room.tablets(2)
    await answer(bo, 2)
    clock.advance(sums_ticker.EVERY_MS)
    await mia.next("sums")
    await bo.fresh()
    assert (mia.of_type("sums"), len(mia.of_type("task")), bo.of_type("sums")) == (
        [{"type": "sums", "sums": 2}],
        1,
        [],
    )


async def test_the_week_outlasts_lessons_restarts_and_children_and_sets_the_next_goal(data_folder, clock):
    async with running_server(data_folder, clock) as server:
        room = await server.room(warm_up=True)
        mia, bo, _ = await room.tablets(3)
        await answer(mia, 4)
        await room.api("POST", "/lessons")
        mia, bo = [await room.tablet(token=each.token) for each in (mia, bo)]
        await answer(bo, 6)
        assert await week_of(room) == {"sums": 10, "goal": 120}
        await room.api("PATCH", f"/players/{mia.player}", {"removed": True})
        await room.api("DELETE", f"/players/{bo.player}")
        assert await week_of(room) == {"sums": 10, "goal": 120}
    async with running_server(data_folder, clock) as server:
        room = Room(server, room.code)
        assert await week_of(room) == {"sums": 10, "goal": 120}
        clock.advance(7 * DAY_MS)
        assert await week_of(room) == {"sums": 0, "goal": 20}


async def test_desks_from_before_there_were_presents_get_what_their_history_earned(data_folder, clock):
    async with running_server(data_folder, clock) as server:
        room = await server.staged_room("7/2", "4 3", warm_up=True)
        mia = await room.tablet()
        for _ in range(3):
            await answer(mia, 14)
            await room.start(mia, cards=2)
            await mia.shout(7, "4 3")
            await room.api("POST", "/lessons")
            mia = await room.tablet(token=mia.token)
        await mia.close()
        earned = (await desks_of(server, room))[mia.player]
        await give_desks(server, room.code, {mia.player: Desk(earned.knowledge)})
    for _ in range(2):
        async with running_server(data_folder, clock) as server:
            paid = (await desks_of(server, room))[mia.player]
            assert (paid.earnings.credit, {*paid.book.bottles}) == (72, {*earned.book.bottles})
            assert paid.earnings == earned.earnings
            assert paid.book.bottles
