"""A database of every stored format opens whole. tests/server/formats/make.py shows what each holds."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from harness.client import Room
from potion_engine import rules
from potion_server.storage.database import FILE_NAME, checked_format
from potion_server.storage.location import locate, open_database
from potion_server.storage.migrating import known_formats
from potion_server.words.refusal import Refusal
from tests.support.server import running_server

FORMATS = Path(__file__).parent / "formats"


def copy_of(stored_format, folder):
    return shutil.copy(FORMATS / f"{stored_format}.sqlite3", folder / FILE_NAME)


async def assert_opens_whole(server):
    (listed,) = (await server.api("GET", "/api/rooms"))["rooms"]
    assert (listed["name"], listed["children"]) == ("Совы", 3)
    assert [key["name"] for key in (await server.api("GET", "/api/keys"))["keys"]] == ["marks"]
    room = Room(server, listed["code"])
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


@pytest.mark.parametrize("stored_format", known_formats())
async def test_a_database_of_each_format_opens_whole(stored_format, tmp_path, clock):
    copy_of(stored_format, tmp_path)
    async with running_server(tmp_path, clock) as server:
        await assert_opens_whole(server)


async def test_a_copy_is_taken_before_an_upgrade_and_goes_when_a_class_is_erased(tmp_path, clock):
    copy_of("0001", tmp_path)
    copy = tmp_path / "potion-rush.format-0001.sqlite3"
    async with running_server(tmp_path, clock) as server:
        assert checked_format(copy) == "0001"
        await (await server.room()).api("DELETE")
        assert not copy.exists()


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
