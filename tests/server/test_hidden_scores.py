"""With `hide_scores`, a rival's score never leaves the server but for the teacher."""

import pytest

DECK = "7/2 9/2 8/2 5/2", "4 3 5 4 6 2"


def scores(view):
    return [(each["score"], each["rank"], len(each["won"]), each["corks"]) for each in view["players"]]


@pytest.mark.parametrize("hidden", [False, True])
async def test_each_tablet_is_sent_only_its_own_score(server, hidden):
    room = await server.staged_room(*DECK, even=True, **({"hide_scores": True} if hidden else {}))
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=6)
    await mia.shout(7, "4 3")
    await mia.answer()
    await mia.shout(9, "5 4")
    whole = [(16, 1, 2, 2), (0, 2, 0, 0)]
    assert scores(await mia.fresh()) == ([(16, 1, 2, 2), (0, 1, 0, 0)] if hidden else whole)
    assert scores(await bo.fresh()) == ([(0, 1, 0, 1), (0, 1, 0, 0)] if hidden else whole)
    assert scores((await room.live())["tables"][0]["view"]) == whole
    await room.do("end")
    await bo.until(lambda view: view["phase"] == "over")
    assert any(view["players"][0]["score"] for view in bo.of_type("table")) != hidden
    (wall,) = (await room.live(socket="projector"))["tables"]
    assert (len(wall["won"]), len(wall["players"][0]["won"])) == (2, 0 if hidden else 2)


async def test_it_takes_effect_in_the_middle_of_the_routine_s_race(server):
    room = await server.room()
    mia = await room.tablet()
    for stage in ("warm_up", "race"):
        await room.api("PUT", "/routine", {"stage": stage})
    await room.api("PATCH", "", {"settings": {"hide_scores": True}})
    await mia.until(lambda view: view["phase"] == "playing" and view["options"]["hide_scores"])


async def test_children_at_one_tablet_see_each_other_s_scores(server):
    room = await server.staged_room(*DECK, game="slow", hide_scores=True)
    mia = await room.tablet()
    friend, bo = await room.tablet(beside=mia.player), await room.tablet()
    await room.start(mia)
    for card in mia.view["cards"][:2]:
        await mia.move("flip", card=card["id"])
    assert await mia.move("brew", number=7) == "brewed"
    assert [scores(await tablet.fresh())[0][0] for tablet in (friend, bo)] == [7, 0]
