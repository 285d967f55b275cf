import asyncio
from collections import Counter

from harness.tablet import right_shout


async def test_a_joining_tablet_is_welcomed_and_shown_the_lobby(server):
    tablet = await (await server.room()).tablet(name="Mia")
    assert [message["type"] for message in tablet.received[:3]] == ["welcome", "table", "you"]
    assert tablet.view["phase"] == "lobby"
    assert (tablet.me()["name"], tablet.me()["score"], tablet.me()["connected"]) == ("Mia", 0, True)


async def test_the_timer_deals_to_every_tablet(server, clock):
    room = await server.room(deal_every_ms=3000)
    mia, bo = await room.tablets(2)
    await room.start(mia, bo)
    assert (len(mia.view["potions"]), mia.view["cards"]) == (3, [])
    clock.advance(2999)
    assert (await mia.fresh())["cards"] == []
    clock.advance(1)
    for tablet in (mia, bo):
        await tablet.until(lambda view: len(view["cards"]) == 1)


async def test_the_speed_changes_in_play(server, clock):
    room = await server.room(deal_every_ms=None)
    mia = await room.tablet()
    await room.start(mia)
    await room.api("PATCH", body={"settings": {"deal_every_ms": 500}})
    await mia.fresh()
    clock.advance(500)
    await mia.until(lambda view: len(view["cards"]) == 1)


async def test_a_wrong_shout_mutes_until_another_child_brews(server):
    room = await server.staged_room("7/2 9/2", "4 3 5 4")
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=4)
    assert await mia.shout(7, "4 5") == "wrong sum"
    assert [card["value"] for card in mia.you["mistake"]["cards"]] == [4, 5]
    assert await mia.shout(7, "4 3") == "refused muted"
    assert await bo.shout(7, "4 3") == "brewed"
    assert not bo.me(mia.player)["muted"]
    assert all(you["mistake"] is None for you in bo.of_type("you"))
    await mia.fresh()
    assert await mia.shout(9, "5 4") == "brewed"
    assert (mia.view["phase"], mia.me()["score"], mia.me()["rank"]) == ("over", 9, 1)


async def test_of_28_same_shouts_at_once_one_brews_and_27_are_late(server):
    room = await server.staged_room("7/2", "4 3")
    tablets = await room.tablets(28)
    await room.start(*tablets, cards=2)
    view = tablets[0].view
    verdicts = await asyncio.gather(*(tablet.shout(7, "4 3", view) for tablet in tablets))
    assert Counter(verdicts) == {"brewed": 1, "late": 27}
    players = (await tablets[0].fresh())["players"]
    assert not any(player["muted"] for player in players)
    assert sum(player["score"] for player in players) == 7


async def test_shouts_that_do_not_conflict_both_brew(server):
    room = await server.staged_room("7/2 9/2", "4 3 8 1")
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=4)
    assert await asyncio.gather(mia.shout(7, "4 3"), bo.shout(9, "8 1")) == ["brewed", "brewed"]


async def test_a_repeated_shout_counts_once(server):
    room = await server.staged_room("7/2 7/2", "4 3 5 2")
    mia = await room.tablet()
    await room.start(mia, cards=4)
    shout = mia.claim(7, "4 3")
    for _ in range(2):
        await mia.send_move("shout", id="a", **shout)
    assert [await mia.verdict("a", 0), await mia.verdict("a", 1)] == ["brewed", "brewed"]
    assert await mia.move("shout", id="a", **mia.claim(7, "5 2")) == "brewed"
    assert (mia.me()["score"], len(mia.view["cards"])) == (7, 2)


async def test_a_shout_from_an_earlier_round_is_stale(server):
    room = await server.staged_room("7/2", "4 3")
    mia = await room.tablet()
    await room.start(mia, cards=2)
    earlier = mia.view
    await room.do("end")
    await mia.fresh()
    assert await mia.shout(7, "4 3") == "refused not_playing"
    await room.start(mia, cards=2)
    assert await mia.shout(7, "4 3", earlier) == "refused stale"
    versions = [view["version"] for view in mia.of_type("table")]
    assert versions == sorted(set(versions))


async def test_a_pause_stops_the_dealer_and_refuses_shouts(server, clock):
    room = await server.staged_room("7/2", "4 3 1", deal_every_ms=1000)
    mia = await room.tablet()
    await room.start(mia, cards=2)
    await room.do("pause")
    clock.advance(60_000)
    assert len((await mia.fresh())["cards"]) == 2
    assert await mia.shout(7, "4 3") == "refused paused"
    assert await room.refusal("POST", "/commands", {"do": "deal"}) == (409, "paused")
    await room.do("resume")
    assert await mia.shout(7, "4 3") == "brewed"


async def test_commands_that_cannot_be_done_say_why(server):
    room = await server.staged_room("7/2", "4 3")

    async def refusal(do, **more):
        return await room.refusal("POST", "/commands", {"do": do, **more})

    assert await refusal("deal") == (409, "not_playing")
    await room.start(cards=2)
    assert await refusal("start") == (409, "already_playing")
    assert await refusal("deal") == (409, "no_cards")
    assert await refusal("pause", table=5) == (404, "no_such_table")
    assert await refusal("dance") == (400, "bad_body")


async def test_a_level_is_played_to_its_end(server):
    room = await server.room(deal_every_ms=None, colour=True, potions=8)
    mia = await room.tablet()
    await room.start(mia)
    while mia.view["phase"] == "playing":
        if shout := right_shout(mia.view):
            assert await mia.move("shout", **shout) == "brewed"
        else:
            await room.deal()
            await mia.fresh()
    assert mia.me()["score"] == sum(potion["number"] for potion in mia.me()["won"]) > 0


async def test_a_caller_has_the_floor_and_is_muted_for_showing_nothing(server, clock):
    room = await server.staged_room("7/2 9/2", "4 3 5 4", claim="call", floor_ms=8000)
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=4)
    assert await mia.move("call", number=7, seen=mia.view["version"]) == "ok"
    assert (mia.view["floor"], mia.view["call"]["left_ms"]) == (mia.player, 8000)
    assert await bo.move("call", number=9, seen=bo.view["version"]) == "refused floor_taken"
    clock.advance(8000)
    await mia.wait(lambda: mia.you["mistake"])
    assert (mia.you["mistake"]["reason"], mia.me()["muted"]) == ("too_slow", True)
    assert await bo.move("call", number=9, seen=bo.view["version"]) == "ok"
    assert await bo.shout(9, "5 4") == "brewed"


async def test_a_bot_is_marked_and_brews_after_thinking(server, clock):
    room = await server.staged_room("7/2", "4 3", bots=["sharp"])
    mia = await room.tablet()
    assert mia.me(-1)["bot"] == "sharp"
    await room.start(mia, cards=2)
    clock.advance(1000)
    assert (await mia.fresh())["phase"] == "playing"
    clock.advance(4000)
    await mia.until(lambda view: view["phase"] == "over")
    assert mia.me(-1)["score"] == 7


async def test_a_child_starts_the_next_round_only_where_allowed(server):
    room = await server.room()
    mia = await room.tablet()
    await mia.send("again")
    assert (await mia.next("error"))["error"] == "teacher_starts"
    await room.api("PATCH", body={"settings": {"children_start": True}})
    await mia.send("again")
    await mia.until(lambda view: view["phase"] == "playing")


async def test_practice_begins_against_a_gentle_bot_in_a_room_of_its_own(server):
    for _ in range(2):
        url = (await server.api("POST", "/api/practice", {"settings": {"level": "to-5"}}))["url"]
        code, token = url.removeprefix("/join/").split("#seat=")
        child = await (await server.connect(code)).join(token=token)
        assert child.view["phase"] == "playing"
        assert [player["bot"] for player in child.view["players"]] == [None, "gentle"]
    assert await server.api("GET", "/api/rooms") == {"rooms": []}
