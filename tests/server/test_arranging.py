"""What the teacher arranged stays arranged: through joins, shuffles, lessons and restarts."""

from collections import defaultdict

import pytest

from harness.client import Room
from harness.decks import deck
from tests.support.server import running_server

EASY = {"level": "to-5"}


async def tables(room):
    """The ids at each table."""
    seated = defaultdict(set)
    for player in (await room.api("GET"))["players"]:
        if player["table"]:
            seated[player["table"]].add(player["id"])
    return dict(seated)


async def sizes(room):
    return sorted(map(len, (await tables(room)).values()))


async def own_settings(room):
    return {table["table"]: table["own"] for table in (await room.live())["tables"]}


async def next_lesson(room, tablets):
    await room.api("POST", "/lessons")
    return [await room.tablet(token=tablet.token) for tablet in tablets]


async def test_an_easier_table_comes_back_with_its_children_after_a_restart(tmp_path, clock):
    async with running_server(tmp_path, clock) as server:
        room = await server.room()
        tablets = await room.tablets(12)
        await room.api("PUT", "/tables/2", EASY)
        easier = (await tables(room))[2]
    async with running_server(tmp_path, clock) as server:
        room = Room(server, room.code)
        for _ in range(2):
            tablets = await next_lesson(room, reversed(tablets))
            await room.start()
            assert ((await tables(room))[2], await sizes(room)) == (easier, [4, 4, 4])
            assert await own_settings(room) == {1: {}, 2: EASY, 3: {}}
        assert [table["arranged"] for table in (await room.live())["tables"]] == [False, True, False]


async def test_nobody_else_sits_at_an_easier_table_whose_children_are_away(server):
    room = await server.room(table_size=2)
    tablets = await room.tablets(6)
    await room.api("PUT", "/tables/2", EASY)
    easier = (await tables(room))[2]
    await next_lesson(room, [tablet for tablet in tablets if tablet.player not in easier])
    await room.start()
    assert (await own_settings(room), (await room.live())["arranged"]) == ({1: {}, 3: {}}, [2])
    await room.do("end")

    # The teacher opens a table with that number, and the absent keep their level under another.
    await room.api("PATCH", f"/players/{min((await tables(room))[1])}", {"table": 2})
    assert (await own_settings(room))[2] == {}
    late = await room.tablet(token=next(tablet.token for tablet in tablets if tablet.player in easier))
    assert (late.view["table"], (await own_settings(room))[4]) == (4, EASY)


async def test_tables_made_by_moving_a_child_come_back(server):
    room = await server.room(table_size=3)
    tablets = await room.tablets(9)
    await room.api("PATCH", f"/players/{min((await tables(room))[1])}", {"table": 2})
    arranged = await tables(room)
    await next_lesson(room, reversed(tablets))
    await room.start()
    assert (await tables(room), await sizes(room)) == (arranged, [2, 3, 4])


async def test_the_only_child_who_came_of_an_ordinary_table_is_given_company(server):
    room = await server.room(table_size=3)
    tablets = await room.tablets(6)
    await room.api("PATCH", f"/players/{min((await tables(room))[1])}", {"table": 2})
    away = min((await tables(room))[1])
    await next_lesson(room, [tablet for tablet in tablets if tablet.player != away])
    assert await sizes(room) == [5]


async def test_a_move_while_few_have_joined_does_not_stop_new_tables(server):
    room = await server.room()
    await room.tablets(9)
    await room.api("PATCH", f"/players/{min((await tables(room))[1])}", {"table": 2})
    arranged = await tables(room)
    await room.tablets(18)
    await room.start()
    assert await sizes(room) == [3, 3, 4, 4, 4, 4, 5]
    assert arranged.items() <= (await tables(room)).items()


async def test_a_classs_only_table_takes_newcomers_whatever_its_settings(server):
    room = await server.room()
    await room.tablets(3)
    await room.api("PUT", "/tables/1", EASY)
    await room.tablets(2)
    await room.start()
    assert (await sizes(room), await own_settings(room)) == ([5], {1: EASY})


@pytest.mark.parametrize("by", ["shuffle", "alike"])
async def test_new_tables_leave_one_that_plays_its_own_game(server, by):
    room = await server.room(table_size=3)
    await room.tablets(12)
    await room.api("PUT", "/tables/2", EASY)
    await room.api("PUT", "/tables/3", {"deal_every_ms": 9000})
    before = await tables(room)
    await room.api("POST", "/seating", {"by": by})
    assert (await tables(room))[2] == before[2]
    assert [table["table"] for table in (await room.live())["tables"] if table["arranged"]] == [2]
    assert await own_settings(room) == {1: {}, 2: EASY, 3: {}, 4: {}}


@pytest.mark.parametrize("how", ["resized", "emptied", "away"])
async def test_colours_at_a_table_that_has_gone_refuse_no_plain_deck(server, how):
    room = await server.room(table_size=2)
    await room.tablets(6)
    await room.api("PUT", "/tables/3", {"colour": True})
    plain = {"settings": {"deck": deck("7/2", "4 3")}}
    assert await room.refusal("PATCH", body=plain) == (400, "colours_needed")
    if how == "resized":
        await room.api("PATCH", body={"settings": {"table_size": 3}})
    elif how == "emptied":
        for player in (await tables(room))[3]:
            await room.api("PATCH", f"/players/{player}", {"table": 1})
    else:
        await room.api("POST", "/lessons")
    await room.api("PATCH", body=plain)
    await room.tablets(4)
    assert not any((await own_settings(room)).values())


async def test_a_setting_for_all_reaches_a_table_that_had_its_own(server):
    room = await server.room(table_size=2)
    await room.tablets(4)
    await room.api("PUT", "/tables/2", {"deal_every_ms": 9000, **EASY})
    await room.api("PATCH", body={"settings": {"deal_every_ms": None}, "everywhere": True})
    live = await room.live()
    assert [(table["deal_every_ms"], table["own"]) for table in live["tables"]] == [(None, {}), (None, EASY)]


async def test_a_level_puts_an_own_deck_aside_and_loses_nothing(tmp_path, clock):
    own = {"potions": 2, "cards": 3, "has_colours": False}
    async with running_server(tmp_path, clock) as server:
        room = await server.room(deck=deck("7/2 9/2", "4 3 5"))
        for level in ("to-5", "to-20"):
            await room.api("PATCH", body={"settings": {"level": level, "deck": None}})
    async with running_server(tmp_path, clock) as server:
        room = Room(server, room.code)
        for query, potions in (("", "potion,11,"), ("?kept=0", "potion,11,"), ("?kept=1", "potion,7,2")):
            assert potions in (await server.http.get(f"{room.path}/deck.csv{query}")).text
        for own_deck, in_use, kept in ((None, None, own), (True, own, None), (False, None, None)):
            await room.api("PATCH", body={"own_deck": own_deck})
            live = await room.live()
            assert (live["settings"]["deck"], live["kept_deck"]) == (in_use, kept)
        assert await room.refusal("PATCH", body={"own_deck": True}) == (409, "no_kept_deck")


@pytest.mark.parametrize("children", [1, 4])
async def test_undoing_a_removal_between_rounds_gives_back_the_seat_and_the_score(server, children):
    room = await server.staged_room("7/2 9/2", "4 3 5 4", table_size=2)
    *_, mia = await room.tablets(children)
    await room.start(mia, cards=2)
    await mia.shout(7, "4 3")
    await room.do("end")
    before = await tables(room)
    for removed in (True, False):
        await room.api("PATCH", f"/players/{mia.player}", {"removed": removed})
    back = await room.tablet(token=mia.token)
    assert (await tables(room), back.view["phase"], back.me()["score"]) == (before, "over", 7)


async def test_a_latecomer_joins_a_table_that_is_playing(server):
    room = await server.room(table_size=3)
    await room.tablets(5)
    await room.start()
    await room.do("end", table=next(n for n, at in (await tables(room)).items() if len(at) == 2))
    assert ((await room.tablet()).view["phase"], await sizes(room)) == ("playing", [2, 4])


@pytest.mark.parametrize("table_size", ["auto", 2])
async def test_four_on_one_tablet_are_never_parted(server, table_size):
    room = await server.room(table_size=table_size, game="slow")
    others, first = await room.tablets(7), await room.tablet()
    mates = [first, *[await room.tablet(beside=first.player) for _ in range(3)]]

    async def assert_together():
        seated = (await tables(room)).values()
        assert any({mate.player for mate in mates} <= at for at in seated)
        assert min(map(len, seated)) >= 2

    await room.start()
    await assert_together()
    await room.do("end")
    for by in ("alike", "shuffle"):
        await room.api("POST", "/seating", {"by": by})
        await assert_together()
    await next_lesson(room, [*mates[2:], *others, *mates[:2]])
    await room.start()
    await assert_together()
    await room.do("end")
    await room.api("DELETE", f"/players/{mates.pop(0).player}")
    await room.api("POST", "/seating", {"by": "alike"})
    await assert_together()


async def test_a_child_who_takes_a_tablet_of_their_own_no_longer_moves_with_the_others(server):
    room = await server.room(table_size=None)
    first = await room.tablet(picture="fox")
    mates = [await room.tablet(beside=first.player) for _ in range(2)]
    await next_lesson(room, mates)
    await room.tablet(picture="fox")
    await room.api("PATCH", f"/players/{mates[0].player}", {"table": 2})
    assert await tables(room) == {1: {first.player}, 2: {mate.player for mate in mates}}
