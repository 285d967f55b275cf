"""A child's own language, card faces and calm setting."""

import pytest

from potion_engine.tasks import CALM_CARDS, FEWEST_CARDS

OWN = {"language": "ru", "faces": "dots", "calm": True}
AS_THE_CLASS = {"language": None, "faces": None, "calm": False}


def own(child):
    return {name: child[name] for name in OWN}


async def test_settings_reach_that_child_at_once_and_each_can_be_given_up_alone(server):
    room = await server.room()
    mia, bo = await room.tablets(2)
    await room.api("PATCH", "/players/1", OWN)
    await mia.wait(lambda: own(mia.you) == OWN)
    await room.api("PATCH", "/players/1", {"name": "Mia", "faces": None})
    await mia.wait(lambda: own(mia.you) == {**OWN, "faces": None})
    await bo.fresh()
    assert own(bo.you) == AS_THE_CLASS


async def test_they_follow_the_child_to_another_tablet_class_and_year(server):
    room, other = await server.room(), await server.room()
    await room.tablet(picture="fox")
    await room.api("PATCH", "/players/1", OWN)
    await room.api("POST", "/lessons")
    assert own((await room.tablet(picture="fox")).you) == OWN
    await room.api("POST", "/players/1/move", {"to": other.code})
    next_year = await other.api("POST", "/move-up", {"name": "Oaks"})
    (child,) = (await server.api("GET", f"/api/rooms/{next_year['code']}"))["players"]
    assert own(child) == OWN


async def test_a_calm_childs_tasks_have_fewer_cards_from_the_one_in_hand_on(server):
    room = await server.room(warm_up=True)
    mia = await room.tablet()
    assert len((await mia.until_task())["cards"]) >= FEWEST_CARDS
    await room.api("PATCH", "/players/1", {"calm": True})
    for _ in range(12):
        await mia.until_task(lambda task: len(task["cards"]) == CALM_CARDS)
        assert await mia.answer() == "brewed"


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"language": "tlh"}, "language"), ({"faces": "runes"}, "faces"), ({"calm": None}, "calm")],
)
async def test_a_bad_setting_is_named_and_changes_nothing(server, change, cause):
    room = await server.room()
    await room.tablet()
    refused = await server.http.patch(f"/api/rooms/{room.code}/players/1", json={**OWN, **change})
    assert (refused.status_code, cause in refused.json()["message"]) == (400, True)
    assert own((await room.api("GET"))["players"][0]) == AS_THE_CLASS
