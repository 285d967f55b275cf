"""Two children in one seat, and a seat that was taken by mistake."""

import pytest


async def pictures(room):
    return [player["picture"] for player in (await room.live())["players"]]


async def pair(tablet, picture):
    await tablet.send("pair", picture=picture)
    await tablet.until(lambda _: (tablet.me()["partner"] or {}).get("picture") == picture)


async def test_trying_partners_leaves_nobody_behind(server):
    room = await server.room()
    mia = await room.tablet(picture="fox")
    for picture in ("owl", "bee", None):
        await pair(mia, picture)
    assert await pictures(room) == ["fox"]


async def test_a_partner_who_has_played_stays_and_the_next_who_has_not_goes(server):
    room = await server.staged_room("7/2", "4 3")
    mia = await room.tablet(picture="fox")
    await pair(mia, "owl")
    await room.start(mia, cards=2)
    await mia.shout(7, "4 3")
    for picture in ("bee", None):
        await pair(mia, picture)
    assert await pictures(room) == ["fox", "owl"]


@pytest.mark.parametrize("is_away", [False, True])
async def test_freeing_the_offline_seats_puts_nobody_in_two_pairs(server, is_away):
    room = await server.room()
    mia, bo = await room.tablets(2)
    await pair(mia, "owl")
    if is_away:
        await mia.close()
        await room.live(lambda live: not live["players"][0]["connected"])
    await room.api("POST", "/release")
    await bo.send("pair", picture="owl")
    await bo.wait(lambda: bo.of_type("error") or bo.me()["partner"])
    holders = [player["id"] for player in (await room.live())["players"] if player["partner"]]
    assert holders == [bo.player if is_away else mia.player]


async def test_moving_either_of_a_pair_moves_their_one_seat(server):
    room = await server.room()
    mia, _ = await room.tablets(2)
    await pair(mia, "owl")
    await room.api("PATCH", "/players/3", {"table": 2})
    assert [player["table"] for player in (await room.live())["players"]] == [2, 1, None]


async def test_a_removed_partner_is_out_of_the_next_round_until_that_is_undone(server):
    room = await server.staged_room("7/2", "4 3")
    mia = await room.tablet(name="Mia")
    await pair(mia, "owl")
    await room.api("PATCH", "/players/2", {"removed": True})
    await room.start(mia, cards=2)
    await mia.shout(7, "4 3")
    (reported,) = (await room.api("GET", "/report.json"))["players"]
    assert (mia.me()["partner"], reported["name"], reported["brewed"]) == (None, "Mia", 1)
    await room.api("PATCH", "/players/2", {"removed": False})
    assert (await mia.fresh())["players"][0]["partner"]["picture"] == "owl"


async def test_those_whom_a_race_leaves_without_their_shared_tablet_can_pair_up_or_take_another(server):
    room = await server.room(game="slow")
    mia = await room.tablet(picture="fox")
    for picture in ("owl", "bee"):
        await (await room.tablet(picture=picture, beside=mia.player)).close()
    live = await room.live(lambda live: sum(player["connected"] for player in live["players"]) == 1)
    assert [(player["claimed"], player["help"]) for player in live["players"][1:]] == [
        (True, ["offline"])
    ] * 2
    await room.api("PATCH", body={"settings": {"game": "fast"}})
    assert [player["help"] for player in (await room.live())["players"][1:]] == [["no_tablet", "offline"]] * 2
    await pair(mia, "owl")
    assert (await room.tablet(picture="bee")).player == 3
    assert [player["help"] for player in (await room.live())["players"]] == [[], [], []]


async def test_not_me_gives_back_a_listed_childs_seat_and_unmakes_a_new_one(server):
    room = await server.room()
    await room.api("POST", "/roster", {"names": ["Lev"]})
    (levs,) = await pictures(room)
    await room.start()
    for picture in (levs, "owl"):
        tablet = await room.tablet(picture=picture)
        await tablet.send("leave")
        assert (await tablet.next("error"))["error"] == "bad_token"
    (lev,) = (await room.live())["players"]
    assert (lev["name"], lev["claimed"], lev["table"]) == ("Lev", False, None)


async def test_not_me_is_no_way_out_of_a_mute_and_loses_no_result(server):
    room = await server.staged_room("7/2", "4 3 5")
    mia = await room.tablet(picture="fox")
    await room.start(mia, cards=3)
    await mia.shout(7, "4 5")
    await mia.send("leave")
    assert (await mia.next("error"))["error"] == "round_in_play"
    await room.do("end")
    await room.api("POST", "/seating", {"by": "shuffle"})
    await mia.send("leave")
    assert ((await mia.next("error", 1))["error"], await pictures(room)) == ("bad_token", ["fox"])


async def test_the_door_names_only_those_awaited_and_only_while_the_teacher_lets_children_in(server):
    room = await server.room()
    await room.api("POST", "/roster", {"names": ["Lev", "Bo"]})
    await room.tablet(picture=(await room.api("GET"))["players"][1]["picture"])

    async def names(query="?names=1"):
        door = (await server.stranger.get(f"/join/{room.code}/door{query}")).json()
        return [each["name"] for each in door["pictures"] if "name" in each]

    assert await names() == []
    async with room.watching() as page:
        await page.recv()
        assert [await names(query) for query in ("?names=1", "?names", "?names=true")] == [["Lev"]] * 3
        assert [await names(query) for query in ("", "?names=0", "?names=False")] == [[]] * 3
        await room.api("PATCH", body={"locked": True})
        assert await names() == []
