"""A database of every stored format opens whole. tests/server/formats/make.py shows what each holds."""

import shutil
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import select

from harness.client import Room
from potion_engine import rules
from potion_server.storage.database import FILE_NAME, checked_format
from potion_server.storage.desks import load_desks
from potion_server.storage.location import locate, open_database
from potion_server.storage.migrating import known_formats
from potion_server.storage.schema import first_tries
from potion_server.words.refusal import Refusal
from tests.support.clock import MovableClock
from tests.support.server import running_server

FORMATS = Path(__file__).parent / "formats"


def copy_of(stored_format, folder):
    return shutil.copy(FORMATS / f"{stored_format}.sqlite3", folder / FILE_NAME)


async def class_named(server, name):
    (listed,) = (each for each in (await server.api("GET", "/api/rooms"))["rooms"] if each["name"] == name)
    return Room(server, listed["code"]), listed["children"]


async def assert_opens_whole(server):
    room, children = await class_named(server, "Совы")
    assert children == 3
    assert [key["name"] for key in (await server.api("GET", "/api/keys"))["keys"]] == ["marks"]
    counts = ("name", "points", "brewed", "late", "wrong", "missed")
    report = sorted(
        tuple(child[count] for count in counts)
        for child in (await room.api("GET", "/report.json"))["players"]
    )
    assert report == [("Bo", 0, 0, 0, 0, 0), ("Mia", 7, 1, 0, 0, 1), ("Лев", 7, 1, 1, 1, 0)]

    (table,) = (await room.live())["tables"]
    assert (table["own"], table["view"]["phase"]) == ({"claim": "shout"}, "paused")
    assert [(each["score"], each["muted"]) for each in table["view"]["players"]] == [(7, False), (0, True)]
    await room.api("POST", "/release")
    mia = await room.tablet(picture="fox")
    assert await mia.move("pass", id="won") == "brewed"
    await room.do("resume")
    await room.deal()
    await mia.fresh()
    assert await mia.shout(9, "5 4") == "brewed"
    # New rows must not collide with those that were there.
    await server.room()
    await server.api("POST", "/api/keys")
    await server.api("POST", "/api/teachers")


async def assert_the_routine_goes_on(server):
    room, _ = await class_named(server, "Ежи")
    live = await room.live()
    assert (live["routine"]["stage"], live["paused"], live["cauldron"]) == ("race", True, 3)
    assert (live["players"][0]["step"], live["players"][0]["pinned"]) == ("doubles-and-twos", True)
    tries = await server.services.store.read(lambda db: db.scalars(select(first_tries.c.right)).all())
    assert sorted(tries) == [False, False, True, True]
    await room.api("POST", "/release")
    ada = await room.tablet(picture="fox")
    cork = await ada.until_task()
    assert (cork["why"], cork["done"], bool(cork["mistake"])) == ("cork", 2, True)
    assert await ada.move("answer", id="first", n=0, cards=[]) == "brewed"
    await room.do("resume")
    assert (await ada.answer(), ada.me()["corks"]) == ("brewed", 0)


async def stored_knowledge(server, then_end=False):
    """What the desks hold: each child's facts, and how many right answers in races are behind them."""
    room, _ = await class_named(server, "Совы")
    if then_end:
        await room.do("end")
    loaded = await server.services.registry.find(room.code)
    await loaded.tutor.catch_up()
    desks = await server.services.store.read(partial(load_desks, room_id=loaded.record.id))
    assert desks == loaded.tutor.desks
    return {
        loaded.roster.player(id).name: (sorted(desk.knowledge.today), len(desk.knowledge.race_ms))
        for id, desk in desks.items()
    }


@pytest.mark.parametrize("stored_format", known_formats())
async def test_a_database_of_each_format_opens_whole(stored_format, tmp_path, clock):
    copy_of(stored_format, tmp_path)
    async with running_server(tmp_path, clock) as server:
        await assert_opens_whole(server)


@pytest.mark.parametrize("stored_format", known_formats()[4:])
async def test_a_class_that_has_moved_up_keeps_what_it_brought(stored_format, tmp_path, clock):
    copy_of(stored_format, tmp_path)
    async with running_server(tmp_path, clock) as server:
        room, _ = await class_named(server, "Дубы")
        (uma,) = (await room.api("GET", "/progress.json"))["players"]
        assert (len(uma["facts"]), len(uma["growth"])) == (5, 1)
        assert len((await room.tablet(picture="fox")).me()["wears"]) == 1
        await room.api("DELETE", "/players/1")
        last_year, children = await class_named(server, "Клёны")
        assert (children, await last_year.join_error()) == (0, "no_such_room")


@pytest.mark.parametrize("stored_format", known_formats()[5:])
async def test_a_childs_settings_and_who_shares_are_kept(stored_format, tmp_path, clock):
    copy_of(stored_format, tmp_path)
    async with running_server(tmp_path, clock) as server:
        room, _ = await class_named(server, "Лисы")
        await room.api("POST", "/release")
        lina = (await room.tablet(picture="fox")).you
        assert (lina["language"], lina["faces"], lina["calm"]) == ("ru", "dots", True)
        door = await server.api("GET", f"/join/{room.code}/door")
        assert door["pictures"][0]["shares_with"] == ["owl"]


@pytest.mark.parametrize(
    ("stored_format", "in_postgresql"), [*((each, False) for each in known_formats()), ("0003", True)]
)
async def test_progress_is_built_from_earlier_rounds_once(
    stored_format, in_postgresql, tmp_path, request, no_crashes
):
    where, source = tmp_path, copy_of(stored_format, tmp_path)
    if in_postgresql:
        where = request.getfixturevalue("postgres").new_database()
        with closing(open_database(locate(None, where))) as target:
            target.copy_in(source)
    # The second round is still in play, so it is learnt from only when it ends.
    async with running_server(where, MovableClock()) as server:
        assert await stored_knowledge(server) == {"Лев": (["3+4"], 1)}
    async with running_server(where, MovableClock()) as server:
        learnt = await stored_knowledge(server, then_end=True)
        assert learnt == {"Mia": (["3+4"], 1), "Лев": (["3+4", "5+5"], 2)}


async def test_tasks_a_pin_a_cork_and_the_routine_are_kept_and_copied(any_database, tmp_path, clock):
    source = copy_of("0004", tmp_path)
    if in_postgresql := isinstance(any_database, str):
        with closing(open_database(locate(None, any_database))) as target:
            assert target.copy_in(source) == 2
    async with running_server(any_database if in_postgresql else tmp_path, clock) as server:
        await assert_the_routine_goes_on(server)


async def test_a_copy_is_taken_before_an_upgrade_and_goes_when_a_class_is_erased(tmp_path, clock):
    copy_of("0001", tmp_path)
    copy = tmp_path / "potion-rush.format-0001.sqlite3"
    async with running_server(tmp_path, clock) as server:
        assert checked_format(copy) == "0001"
        await (await server.room()).api("DELETE")
        assert not copy.exists()


async def test_a_demo_is_not_counted_among_the_classes_copied(postgres, tmp_path, clock):
    async with running_server(tmp_path, clock) as server:
        await server.room()
        await server.api("POST", "/api/practice", {})
    with closing(open_database(locate(None, postgres.new_database()))) as target:
        assert target.copy_in(tmp_path / FILE_NAME) == 1


async def test_a_database_is_copied_whole_into_an_empty_postgresql(postgres, tmp_path, clock):
    url, source = postgres.new_database(), copy_of("0001", tmp_path)
    with closing(open_database(locate(None, url))) as target:
        assert target.copy_in(source) == 1
        with pytest.raises(Refusal, match="already holds"):
            target.copy_in(source)
    async with running_server(url, clock) as server:
        await assert_opens_whole(server)


async def test_a_round_stored_without_its_figures_replays_by_those_of_its_day(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(rules, "OPEN_POTIONS", 1)
    copy_of("0002", tmp_path)
    async with running_server(tmp_path, clock) as server:
        (listed,) = (await server.api("GET", "/api/rooms"))["rooms"]
        (table,) = (await Room(server, listed["code"]).live())["tables"]
        # With one potion open, the 9 would have come to the place that the 7 left.
        assert [(each["number"], each["place"]) for each in table["view"]["potions"]] == [(9, 1)]


async def test_a_round_keeps_the_figures_that_it_began_with(tmp_path, clock, monkeypatch):
    with monkeypatch.context() as that_day:
        that_day.setattr(rules, "OPEN_POTIONS", 2)
        async with running_server(tmp_path, clock) as server:
            room = await server.staged_room("5/2 7/2 8/2 9/2", "4 3 5 4")
            mia = await room.tablet()
            await room.start(mia, cards=2)
            await mia.shout(7, "4 3")
    async with running_server(tmp_path, clock) as server:
        back = await Room(server, room.code).tablet(token=mia.token)
        assert [potion["number"] for potion in back.view["potions"]] == [5, 8]
