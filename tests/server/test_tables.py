from collections import Counter

import pytest


async def tables_of(room):
    return {player["id"]: player["table"] for player in (await room.api("GET"))["players"]}


async def sizes_of(room):
    return sorted(Counter(filter(None, (await tables_of(room)).values())).values())


async def test_a_class_is_seated_at_small_tables_and_a_late_child_joins_the_smallest(server):
    room = await server.room()
    await room.tablets(8)
    assert await sizes_of(room) == [8]
    tablets = await room.tablets(3)
    await room.start(*tablets)
    assert await sizes_of(room) == [3, 4, 4]
    assert all(len(tablet.view["players"]) <= 4 for tablet in tablets)
    late = await room.tablet()
    assert (await sizes_of(room), late.view["phase"]) == ([4, 4, 4], "playing")


async def test_each_table_has_its_own_game_and_commands(server):
    room = await server.room(table_size=2, deal_every_ms=None)
    tablets = await room.tablets(4)
    await room.api("PUT", "/tables/2", {"game": "slow", "level": "make-10"})
    assert await room.refusal("PUT", "/tables/2", {"glow": False}) == (400, "not_for_a_table")
    await room.start(cards=1)
    await room.do("pause", table=2)
    views = {view["table"]: view for view in [await tablet.fresh() for tablet in tablets]}
    assert [(views[n]["game"], views[n]["phase"], len(views[n]["cards"])) for n in (1, 2)] == [
        ("fast", "playing", 1),
        ("slow", "paused", 16),
    ]
    assert {potion["number"] for potion in views[2]["potions"]} == {10}


async def test_a_child_is_moved_only_between_rounds_and_versions_and_times_only_grow(server):
    room = await server.room(table_size=2)
    mia, *_ = await room.tablets(4)
    await room.start(mia, cards=3)
    other = 3 - mia.view["table"]
    assert await room.refusal("PATCH", f"/players/{mia.player}", {"table": other}) == (409, "round_in_play")
    await room.do("end")
    await room.api("PATCH", f"/players/{mia.player}", {"table": other})
    await room.start(mia)
    assert (mia.view["table"], await sizes_of(room)) == (other, [1, 3])
    for field in ("version", "at"):
        seen = [view[field] for view in mia.of_type("table")]
        assert seen == sorted(seen)


async def test_desk_mates_and_children_on_one_tablet_sit_together(server):
    room = await server.room(table_size=3)
    first, *others = await room.tablets(5)
    shared = await room.tablet(beside=first.player)
    await others[0].send("beside", picture=others[-1].you["picture"])
    await others[0].wait(lambda: others[0].you["beside"])
    await room.start()
    tables = await tables_of(room)
    assert (tables[first.player], tables[others[0].player]) == (
        tables[shared.player],
        tables[others[-1].player],
    )


async def test_a_child_who_left_long_ago_is_given_no_table(server, clock):
    room = await server.room(table_size=2)
    tablets = await room.tablets(4)
    await tablets[0].close()
    await room.live(lambda live: not live["players"][0]["connected"])
    clock.advance(121_000)
    await room.start()
    assert await sizes_of(room) == [3]


async def test_the_teacher_sees_who_needs_help(server, clock):
    room = await server.staged_room("7/2", "5 5 1")
    wrong, idle, gone = await room.tablets(3)
    await room.start(wrong, cards=2)
    await gone.close()
    await idle.close()
    await wrong.until(lambda view: sum(player["connected"] for player in view["players"]) == 1)
    for _ in range(3):
        await wrong.shout(7, "5 5")
        clock.advance(41_000)
        await wrong.until(lambda _: not wrong.me()["muted"])
    await room.tablet(token=idle.token)
    assert [player["help"] for player in (await room.live())["players"]] == [
        ["muted_often"],
        ["idle"],
        ["offline"],
    ]


async def test_a_child_who_waits_for_a_turn_is_not_idle(server, clock):
    room = await server.room(game="slow", table_size=None)
    first, *_ = await room.tablets(4)
    await room.start(first)
    clock.advance(125_000)
    assert [player["help"] for player in (await room.live())["players"]] == [[]] * 4
    clock.advance(60_000)
    assert "idle" in (await room.live())["players"][0]["help"]


async def test_the_projector_shows_brews_but_no_mistakes_or_places(server):
    room = await server.staged_room("7/2 9/2", "4 3 5 5 1")
    mia, _ = await room.tablets(2)
    await room.start(mia, cards=4)
    await mia.shout(7, "4 3")
    await mia.shout(9, "5 5")
    wall = await room.live(socket="projector")
    assert (wall["brewed"], wall["potions_total"]) == (1, 2)
    assert not {"muted", "score", "rank"} & wall["tables"][0]["players"][0].keys()


async def test_a_table_that_fails_pauses_alone_and_can_be_resumed(server, monkeypatch, caplog):
    room = await server.room(table_size=2, deal_every_ms=None)
    await room.tablets(4)
    await room.start()
    doomed = server.services.registry.loaded[room.code].hosts[1]._table
    with monkeypatch.context() as broken:
        broken.setattr(doomed, "_advance", lambda at: 1 / 0)
        await room.do("deal")
    live = await room.live()
    assert [(each["view"]["phase"], len(each["view"]["cards"])) for each in live["tables"]] == [
        ("paused", 0),
        ("playing", 1),
    ]
    assert live["notices"] == [{"kind": "table_failed", "detail": 1}]
    caplog.clear()
    await room.do("resume")
    assert {each["view"]["phase"] for each in (await room.live())["tables"]} == {"playing"}


@pytest.mark.parametrize(
    ("flaw", "refusal"),
    [
        ({"picture": "nope"}, (404, "no_such_picture")),
        ({"picture": "panda"}, (409, "picture_taken")),
        ({"name": "x" * 61}, (400, "name_too_long")),
    ],
)
async def test_a_change_to_a_child_that_is_refused_in_part_changes_nothing(server, flaw, refusal):
    room = await server.room(table_size=2)
    await room.tablets(4)
    await room.start()
    await room.do("end")
    before = await room.api("GET")
    assert await room.refusal("PATCH", "/players/1", {"table": 3, **flaw}) == refusal
    assert await room.api("GET") == before
    assert [each["view"]["phase"] for each in (await room.live())["tables"]] == ["over", "over"]
