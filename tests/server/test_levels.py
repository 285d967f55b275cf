"""The steps, the other recipes and the brisk pace, through the API and the socket."""

import pytest

from harness.client import Room
from harness.tablet import right_shout
from tests.support.clock import MovableClock
from tests.support.server import running_server


async def test_the_steps_are_listed_in_order_with_their_facts(server):
    steps = (await server.api("GET", "/api/steps?language=ru"))["steps"]
    first = {
        "id": "add-within-5",
        "name": "Сложение до 5",
        "facts": ["1+1", "1+2", "1+3", "2+2", "1+4", "2+3"],
    }
    assert (steps[0], steps[-1]["id"], len(steps)) == (first, "tens", 15)
    assert "7-3" in steps[8]["facts"]


async def test_every_listed_level_can_be_chosen_and_any_other_is_refused_with_the_choices(server):
    room, levels = await server.room(), (await server.api("GET", "/api/levels"))["levels"]
    for level in levels:
        await room.api("PATCH", body={"settings": {"level": level["id"]}})
    assert (len(levels), len({level["name"] for level in levels})) == (38, 38)
    refused = (await server.http.patch(room.path, json={"settings": {"level": "number-21"}})).json()
    assert "tens, number-2 … number-20" in refused["message"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"count": 2, "op": "times"}, "'times' - at `$.deck.potions[1].op`"),
        ({"count": 1, "given": -1}, "at `$.deck.potions[1].given`"),
        ({"count": 2, "given": 4}, "takes 1 card - at `$.deck.potions[1]`"),
        ({"count": 1}, "needs a given number"),
        ({"count": 3, "op": "take"}, "needs 2 cards"),
        ({"count": 1, "given": 8}, "bigger than the potion's"),
        ({"count": 1, "given": 6, "op": "take"}, "smaller than the potion's"),
    ],
)
async def test_a_potion_that_is_no_recipe_is_named_with_its_cause(server, fields, cause):
    deck = {"potions": [{"number": 7, "count": 2}, {"number": 7, **fields}], "cards": [{"value": 0}]}
    response = await server.http.post("/api/rooms", json={"settings": {"deck": deck}})
    assert (response.status_code, response.json()["error"]) == (400, "bad_settings")
    assert cause in response.json()["message"]


async def test_the_recipes_are_shown_explained_and_come_back_after_a_restart(tmp_path, clock):
    async with running_server(tmp_path, clock) as server:
        room = await server.staged_room("9-_=5 _-_=0 7/2", "4 3 3 0 7", brisk=True)
        mia, bo = await room.tablets(2)
        assert mia.view["next_round"]["recipes"] == ["add", "take", "take_given"]
        await room.start(mia, bo, cards=5)
        recipes = [(potion["op"], potion["given"]) for potion in mia.view["potions"]]
        assert recipes == [("take", 9), ("take", None), ("add", None)]
        assert await bo.shout(5, "3") == "wrong sum"
        mistake = bo.you["mistake"]
        assert (mistake["equation"], mistake["off_by"]) == ({"terms": [9, 3], "sign": "−", "result": 6}, 1)
        assert await mia.shout(5, "4") == "brewed"
        await room.api("PATCH", body={"settings": {"deck": None}})
        view = await mia.fresh()
        assert (view["recipes"], view["next_round"]["recipes"]) == (["add", "take", "take_given"], ["add"])

    async with running_server(tmp_path, MovableClock()) as server:
        room = Room(server, room.code)
        back = await room.tablet(token=mia.token)
        assert [back.view[key] for key in ("potions", "brews")] == [view["potions"], view["brews"]]
        await room.do("resume")
        assert await back.move("shout", **right_shout(await back.fresh())) == "brewed"


async def test_pairs_only_deals_no_potion_of_three(server):
    room = await server.room(level="to-20", pairs_only=True, deal_every_ms=None)
    mia = await room.tablet()
    await room.start(mia)
    assert mia.view["cards_left"] == 2 * mia.view["potions_total"]


async def test_the_brisk_pace_is_turned_on_in_play_and_a_number_alone_turns_it_off(server, clock):
    room = await server.staged_room("7/2", "1 1 1 4 3", deal_every_ms=4000)
    mia = await room.tablet()
    await room.start(mia)
    await room.api("PATCH", body={"settings": {"brisk": True}})
    await mia.fresh()
    clock.advance(400)
    await mia.until(lambda view: len(view["cards"]) == 1)
    assert (await room.api("PATCH", body={"settings": {"deal_every_ms": 4000}}))["settings"]["brisk"] is False
    await mia.fresh()
    clock.advance(3999)
    assert len((await mia.fresh())["cards"]) == 1


async def test_a_pace_for_everywhere_overrules_both_halves_of_a_tables_own(server):
    room = await server.room(brisk=True)
    await room.api("PUT", "/tables/1", {"deal_every_ms": 2000})
    assert (await room.live())["tables"][0]["brisk"] is False
    await room.api("PATCH", body={"settings": {"brisk": True}, "everywhere": True})
    (table,) = (await room.live())["tables"]
    assert (table["own"], table["deal_every_ms"], table["brisk"]) == ({}, 4000, True)
