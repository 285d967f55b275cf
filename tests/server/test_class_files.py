import gzip
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import func, select

from harness.client import Room
from potion_server.storage import arriving, class_files
from potion_server.storage.schema import metadata
from tests.server.test_erasing import until_finished
from tests.server.test_formats import FORMATS
from tests.support.classes import (
    DAY_MS,
    class_names,
    class_that_has_played,
    pictures_in,
    points_in,
    progress_of,
)
from tests.support.disks import full_for
from tests.support.server import running_server


async def saved(room):
    response = await room.client.http.get(f"{room.path}/class-file")
    assert response.is_success, response.text
    return response.content


async def opened(server, content):
    response = await server.http.post("/api/class-files", content=content)
    assert response.status_code == 201, response.text
    return Room(server, response.json()["code"])


async def rows_in(server):
    def count(db):
        return {name: db.scalar(select(func.count()).select_from(t)) for name, t in metadata.tables.items()}

    return await server.services.store.read(count)


def altered(content, folder, script):
    (path := folder / "altered").write_bytes(gzip.decompress(content))
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return gzip.compress(path.read_bytes())


async def test_a_class_opens_whole_on_a_colleagues_server_and_plays_on(any_database, server, clock, tmp_path):
    async with running_server(
        any_database if isinstance(any_database, str) else tmp_path / "a", clock
    ) as other:
        await class_that_has_played(server, "Bees", ["Secret", "Al"])
        owls = await class_that_has_played(server, "Совы 2/Б")
        await owls.api("POST", "/release")
        fox = await owls.tablet(picture="fox")
        await owls.start(fox, cards=4)
        response = await server.http.get(f"{owls.path}/class-file")
        assert response.headers["content-disposition"].endswith("-2-%D0%91-2026-09-21.potionclass")
        assert b"Secret" not in gzip.decompress(response.content)

        there = await opened(other, response.content)
        for view in (progress_of, points_in, pictures_in):
            assert await view(there) == await view(owls)
        assert (there.code, await there.join_error(token=fox.token)) == (owls.code, "bad_token")
        await there.api("POST", "/release")
        fox = await there.tablet(picture="fox")
        await there.do("resume")
        await fox.fresh()
        assert await fox.shout(7, "4 3") == "brewed"

        back = await opened(server, await saved(there))
        assert await class_names(server) == ["Bees", "Совы 2/Б", "Совы 2/Б (2)"]
        assert ((await points_in(back))["Zenobia"], (await points_in(owls))["Zenobia"]) == (14, 7)


async def test_a_class_of_the_first_format_opens(server):
    room = await opened(server, gzip.compress((FORMATS / "0001.sqlite3").read_bytes()))
    assert await points_in(room) == {"Mia": 7, "Лев": 7, "Bo": 0}


async def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(
    server, data_folder, tmp_path, monkeypatch
):
    good = await saved(await class_that_has_played(server))
    change, before = partial(altered, good, tmp_path), await rows_in(server)
    flipped = bytearray(good)
    flipped[len(good) // 2] ^= 1
    for why, files in {
        "not_a_class_file": [
            b"",
            b"Name\nAda\n",
            gzip.compress(b"Name\nAda\n"),
            gzip.compress((FORMATS / "0004.sqlite3").read_bytes()),
            change("DROP TABLE alembic_version"),
            change("CREATE TRIGGER t AFTER INSERT ON desks BEGIN DELETE FROM rooms; END"),
        ],
        "backup_is_no_class_file": [(FORMATS / "0002.sqlite3").read_bytes()],
        "class_file_too_new": [change("UPDATE alembic_version SET version_num = '9999'")],
        "class_file_damaged": [
            good[:-20],
            bytes(flipped),
            change("DROP TABLE desks"),
            change("UPDATE rounds SET lesson = 'one'"),
            change("UPDATE rooms SET settings = '{\"potions\": -1}'"),
            change("UPDATE rooms SET epoch = -1"),
            change("UPDATE players SET picture = '../x'"),
            change("UPDATE players SET name = char(8238) || name"),
            change("UPDATE events SET data = '{}' WHERE kind = 'Brewed'"),
            change("DELETE FROM events WHERE seq = 0"),
            change("UPDATE desks SET data = '['"),
        ],
    }.items():
        for number, content in enumerate(files):
            response = await server.http.post("/api/class-files", content=content)
            assert (response.status_code, response.json()["error"]) == (422, why), number
    monkeypatch.setattr(class_files, "MAX_FILE_BYTES", len(good) - 1)
    assert (await server.http.post("/api/class-files", content=good)).json()[
        "error"
    ] == "class_file_too_large"
    assert await rows_in(server) == before
    assert list(data_folder.glob("*.scratch/*")) == []


def test_a_small_file_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(class_files, "MAX_UNPACKED_BYTES", 2_000_000)
    (tmp_path / "upload").write_bytes(gzip.compress(bytes(5_000_000)))
    with pytest.raises(class_files.Refusal, match="too large"):
        class_files.unpack(tmp_path / "upload")
    assert (tmp_path / "class.sqlite3").stat().st_size <= 2_000_000


async def test_a_class_that_is_cut_off_on_its_way_in_leaves_no_rows(server, data_folder, clock, tmp_path):
    owls = await class_that_has_played(server)
    good, before = await saved(owls), await rows_in(server)
    with full_for(server, "first_tries"):
        assert (await server.http.post("/api/class-files", content=good)).json()["error"] == "disk_full"
    await until_finished(server)
    assert await rows_in(server) == before

    record = (await server.services.registry.find(owls.code)).record
    await server.services.store.write(partial(arriving.begin, record=record, now=clock.unix_ms()))
    assert await class_names(server) == ["Owls"]
    crashed = shutil.copytree(data_folder, tmp_path / "crashed")
    clock.advance(DAY_MS)
    async with running_server(crashed, clock) as restarted:
        while (await rows_in(restarted))["rooms"] > 1:
            await restarted.api("GET", "/healthz")
