"""Today's ten minutes, and the level and the seating that go by what children know."""

import pytest

from harness.client import Room
from harness.tablet import right_shout
from potion_engine.learner import ENOUGH_TO_SEAT
from tests.support.clock import MovableClock
from tests.support.server import running_server


async def go_to(room, stage):
    await room.api("PUT", "/routine", {"stage": stage})


async def stage_of(room):
    routine = (await room.live())["routine"]
    return routine and (routine["stage"], routine["left_ms"])


async def warm_up(strong, weak, tasks=12):
    for _ in range(tasks):
        for tablet in strong:
            await tablet.answer()
        for tablet in weak:
            await tablet.answer(right=False)
            await tablet.answer()


def tables_of(tablets):
    return {tablet.view["table"] for tablet in tablets}


async def test_one_request_runs_a_warm_up_an_even_race_like_with_like_and_the_finale(server, clock):
    room = await server.room(table_size=2, game="slow", colour=True)
    chosen = (await room.api("GET"))["settings"]
    tablets = await room.tablets(4)
    strong, weak = tablets[::2], tablets[1::2]
    await go_to(room, "warm_up")
    await warm_up(strong, weak)

    clock.advance(240_000)
    for tablet in tablets:
        await tablet.until(lambda view: view["phase"] == "playing")
        await tablet.until_task(lambda task: task["n"] is None)
    assert len(tables_of(strong)) == len(tables_of(weak)) == 1
    view = weak[0].view
    assert (view["game"], view["even"], view["colour"], view["potions_total"]) == ("fast", True, False, 24)
    hosts = server.services.registry.loaded[room.code].hosts
    easy, hard = (hosts[group[0].view["table"]].snapshot.state.potion_pile for group in (weak, strong))
    assert 2 * sum(potion.number for potion in easy) < sum(potion.number for potion in hard)

    await room.do("end", table=view["table"])
    assert await weak[0].answer() == "brewed"
    clock.advance(360_000)
    for tablet in tablets:
        finale = await tablet.until_task(lambda task: task["finale"])
        assert (finale["n"], finale["cauldron"], tablet.view["phase"]) == (None, 49, "over")
    assert (await room.api("GET"))["settings"] == chosen

    await go_to(room, "warm_up")
    assert (await strong[0].answer(), await stage_of(room)) == ("brewed", ("warm_up", 600_000))


async def test_the_teacher_pauses_sets_the_length_and_skips_and_asking_twice_does_nothing_twice(
    server, clock
):
    room = await server.room()
    mia = await room.tablet()
    assert await room.refusal("PUT", "/routine", {"stage": "race"}) == (409, "no_routine")
    await go_to(room, "warm_up")
    clock.advance(5000)
    await go_to(room, "warm_up")
    await room.do("pause")
    clock.advance(900_000)
    assert await stage_of(room) == ("warm_up", 595_000)
    await room.do("resume")
    await room.api("PATCH", body={"settings": {"routine_ms": 300_000}})
    assert await stage_of(room) == ("warm_up", 295_000)
    await go_to(room, "race")
    await go_to(room, "race")
    assert (await stage_of(room), (await mia.fresh())["potions_total"]) == (("race", 180_000), 12)
    await go_to(room, "finale")
    await mia.until_task(lambda task: task["finale"])
    await go_to(room, None)
    await mia.until_task(lambda task: not task["finale"] and task["n"] is None)


async def test_a_plain_start_leaves_the_routine_and_plays_the_printed_rules(server):
    room = await server.room()
    mia = await room.tablet()
    await go_to(room, "warm_up")
    await room.start(mia)
    assert (mia.view["even"], mia.view["recipes"], await stage_of(room)) == (False, ["add"], None)
    assert await room.refusal("PUT", "/routine", {"stage": "warm_up"}) == (409, "round_in_play")


async def test_it_comes_back_paused_after_a_restart_and_after_a_sleep(any_database, clock, no_crashes):
    async with running_server(any_database, clock) as server:
        room = await server.room()
        mia = await room.tablet()
        await go_to(room, "warm_up")
        clock.advance(230_000)
        await room.api("PATCH", body={"name": "Owls"})
    clock = MovableClock()
    async with running_server(any_database, clock) as server:
        room = Room(server, room.code)
        back = await room.tablet(token=mia.token)
        await back.until_task(lambda task: task["paused"])
        await room.do("resume")
        await back.until_task(lambda task: not task["paused"])
        clock.sleep(600_000)
        await back.until_task(lambda task: task["paused"])
        assert await stage_of(room) == ("warm_up", 370_000)
        await room.do("resume")
        clock.advance(10_000)
        await back.until(lambda view: view["phase"] == "playing")
        await room.api("POST", "/lessons")
        assert await stage_of(room) is None


async def test_the_warm_up_waits_for_the_first_child(server, clock):
    room = await server.room()
    await go_to(room, "warm_up")
    clock.advance(300_000)
    assert await stage_of(room) == ("warm_up", 600_000)
    mia = await room.tablet()
    clock.advance(240_000)
    await mia.until(lambda view: view["phase"] == "playing")


@pytest.mark.parametrize("in_time", [0, 2])
async def test_latecomers_warm_up_at_tables_of_their_own_and_then_race(server, clock, in_time):
    room = await server.room(table_size=2)
    early = await room.tablets(in_time)
    await go_to(room, "warm_up")
    await go_to(room, "race")
    late = await room.tablets(6)
    for tablet in late:
        await tablet.fresh()
    eager = [tablet for tablet in late if tablet.view["table"] == late[1].view["table"]]
    await warm_up(eager, [], tasks=ENOUGH_TO_SEAT)
    clock.advance(10_000)
    view = await eager[0].until(lambda view: view["phase"] == "playing")
    assert (view["even"], len(view["players"])) == (True, 2)
    views = [await tablet.fresh() for tablet in early + late]
    assert len({view["table"] for view in views if view["phase"] == "playing"}) == 1 + bool(early)
    assert max(len(view["players"]) for view in views) <= 3


async def test_its_race_does_not_outlast_the_lesson(server, clock):
    room = await server.room()
    await room.tablet()
    await go_to(room, "warm_up")
    await go_to(room, "race")
    clock.sleep(20 * 3_600_000)
    await go_to(room, "warm_up")
    assert await stage_of(room) == ("warm_up", 600_000)


async def test_like_with_like_goes_by_a_pin(server):
    room = await server.room(warm_up=True, table_size=2)
    first, second, third, fourth = tablets = await room.tablets(4)
    await warm_up([first, second], [third, fourth], tasks=6)
    for tablet, step in ((first, "add-within-5"), (third, "tens")):
        await room.api("PATCH", f"/players/{tablet.player}", {"step": step})
    await room.api("POST", "/seating", {"by": "alike"})
    for tablet in tablets:
        await tablet.fresh()
    assert len(tables_of([first, fourth])) == len(tables_of([second, third])) == 1


async def test_children_who_have_done_nothing_do_not_part_those_who_have(server):
    room = await server.room(table_size=2)
    tablets = await room.tablets(6)
    await go_to(room, "warm_up")
    await warm_up(tablets[::3], [], tasks=ENOUGH_TO_SEAT)
    await go_to(room, "race")
    for tablet in tablets:
        await tablet.fresh()
    assert len(tables_of(tablets[::3])) == 1


async def test_it_keeps_the_tables_that_the_teacher_arranged(server):
    room = await server.room(table_size=2)
    tablets = await room.tablets(6)
    await room.api("PATCH", f"/players/{tablets[0].player}", {"table": 3})
    arranged = {each["id"] for each in (await tablets[0].fresh())["players"]}
    await go_to(room, "warm_up")
    await warm_up(tablets[::2], tablets[1::2], tasks=5)
    await go_to(room, "race")
    assert {each["id"] for each in (await tablets[0].fresh())["players"]} == arranged


async def test_like_with_like_goes_by_the_warm_up_before_any_race(server):
    room = await server.room(warm_up=True, table_size=2)
    tablets = await room.tablets(4)
    await warm_up(tablets[::2], tablets[1::2], tasks=6)
    await room.api("POST", "/seating", {"by": "alike"})
    for tablet in tablets:
        await tablet.fresh()
    assert len(tables_of(tablets[::2])) == len(tables_of(tablets[1::2])) == 1


async def test_the_level_auto_follows_a_pinned_step_and_has_no_one_deck(server):
    room = await server.room(level="auto", deal_every_ms=None)
    mia = await room.tablet()
    await room.api("PATCH", f"/players/{mia.player}", {"step": "tens"})
    await room.start(mia, cards=30)
    state = server.services.registry.loaded[room.code].hosts[1].snapshot.state
    assert sum(potion.number >= 20 for potion in state.potion_pile) >= 10
    assert {potion.points for potion in state.potion_pile if potion.number > 20} == {20}
    assert await mia.move("shout", **right_shout(mia.view)) == "brewed"
    assert await room.refusal("GET", "/deck.csv") == (409, "no_one_deck")
