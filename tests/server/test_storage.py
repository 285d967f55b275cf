import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from harness.client import Room
from potion_server.room.registry import PUT_AWAY_AFTER_MS
from potion_server.storage.backups import back_up
from potion_server.storage.database import FILE_NAME, Database
from potion_server.storage.schema import metadata
from potion_server.words.refusal import Refusal
from tests.support.clock import MovableClock
from tests.support.disks import NO_ROOM_AT_ALL, NO_ROOM_TO_GROW, spoilt
from tests.support.server import running_server


def everything_in(folder):
    return b"".join(path.read_bytes() for path in folder.glob("*.sqlite3*"))


async def test_a_restart_brings_the_round_back_paused_with_its_scores_mutes_and_verdicts(any_database, clock):
    async with running_server(any_database, clock) as server:
        room = await server.staged_room("7/2 9/2", "4 3 5 5 4", time_limit_ms=60_000)
        mia, bo = await room.tablets(2)
        await room.start(mia, bo, cards=4)
        clock.advance(10_000)
        shout = mia.claim(7, "4 3")
        await mia.move("shout", id="won", **shout)
        await bo.shout(9, "5 5")
        before = await mia.fresh()

    async with running_server(any_database, MovableClock()) as server:
        room = Room(server, room.code)
        mia, bo = await room.tablet(token=mia.token), await room.tablet(token=bo.token)
        first, after = mia.of_type("table")[0], await mia.fresh()
        assert (first["phase"], after["time_left_ms"]) == ("paused", 50_000)
        assert [after[key] for key in ("cards", "potions", "players")] == [
            before[key] for key in ("cards", "potions", "players")
        ]
        assert first["version"] > before["version"]
        assert first["at"] >= before["at"]
        assert await mia.move("shout", id="won", **shout) == "brewed"
        await room.do("resume")
        assert await mia.move("shout", **shout) == "late"
        await room.deal()
        await mia.fresh()
        assert await mia.shout(9, "5 4") == "brewed"
        assert mia.me()["score"] == 16


async def test_nobody_is_told_of_a_result_before_its_commit(any_server):
    server = any_server
    room = await server.staged_room("7/2", "4 3")
    mia = await room.tablet()
    await room.start(mia, cards=2)
    committing, may_finish = threading.Event(), threading.Event()

    @event.listens_for(server.services.store.database.engine, "commit", once=True)
    def hold(_):
        committing.set()
        may_finish.wait(20)

    shout = await mia.send_move("shout", **mia.claim(7, "4 3"))
    await asyncio.to_thread(committing.wait, 20)
    shown = (await room.live())["tables"][0]["view"]
    assert (shown["brews"], mia.view["brews"], mia.verdicts(shout)) == ([], [], [])
    may_finish.set()
    assert await mia.verdict(shout) == "brewed"


async def test_writes_that_wait_together_share_a_commit_and_a_bad_one_fails_alone(any_server):
    store = any_server.services.store
    writes = (store.write(lambda connection, n=n: (n, connection.get_transaction())) for n in range(50))
    results, transactions = zip(*await asyncio.gather(*writes), strict=True)
    assert results == tuple(range(50))
    assert len(set(transactions)) == 1
    assert None not in transactions
    bad, good = await asyncio.gather(
        store.write(lambda _: 1 / 0), store.write(lambda _: 1), return_exceptions=True
    )
    assert (type(bad), good) == (ZeroDivisionError, 1)


@pytest.mark.parametrize(
    ("pragma", "trouble"), [(NO_ROOM_TO_GROW, "disk_full"), (NO_ROOM_AT_ALL, "disk_read_only")]
)
async def test_a_disk_that_cannot_be_written_pauses_play_until_it_is_mended(server, pragma, trouble):
    room = await server.staged_room("7/2 " * 100, "4 3 " * 100)
    mia = await room.tablet()
    await room.start(mia, cards=40)
    brewed = 0
    with spoilt(server, pragma):
        while (verdict := await mia.shout(7, "4 3")) == "brewed":
            brewed += 1
        assert (verdict, mia.view["phase"], mia.me()["score"]) == ("refused paused", "paused", 7 * brewed)
        assert (await room.live())["notices"] == [{"kind": trouble, "detail": None}]
        if trouble == "disk_read_only":
            assert await room.refusal("POST", "/commands", {"do": "resume"}) == (503, trouble)
        mia = await room.tablet(token=mia.token)
        assert mia.view["phase"] == "paused"

    await room.do("resume")
    assert await mia.shout(7, "4 3") == "brewed"
    assert (mia.me()["score"], (await room.live())["notices"]) == (7 * brewed + 7, [])


async def test_an_unused_room_is_put_away_and_comes_back_as_it_was(any_server, clock):
    server = any_server
    room = await server.staged_room("7/2", "4 3")
    mia = await room.tablet()
    await room.start(mia, cards=2)
    await mia.close()
    while room.code in server.services.registry.loaded:
        clock.advance(PUT_AWAY_AFTER_MS)
        await server.api("GET", "/healthz")
    assert await (await room.tablet(token=mia.token)).shout(7, "4 3") == "brewed"


async def test_erasing_a_child_or_a_class_leaves_no_name_in_the_files(server, tmp_path):
    room = await server.staged_room("7/2 9/2", "4 3 1", name="Hedgehogs")
    zenobia, bo = await room.tablet(name="Zenobia"), await room.tablet(name="Bartholomew")
    await room.start(zenobia, cards=2)
    await zenobia.shout(7, "4 3")
    assert b"Zenobia" in everything_in(tmp_path / "data")

    await room.api("DELETE", f"/players/{zenobia.player}")
    assert b"Zenobia" not in everything_in(tmp_path / "data")
    assert await room.join_error(token=zenobia.token) == "bad_token"
    assert (await room.tablet()).player not in (zenobia.player, bo.player)

    await room.api("DELETE")
    assert (await bo.next("error"))["error"] == "no_such_room"
    for gone in (b"Bartholomew", b"Hedgehogs", b"Brewed"):
        assert gone not in everything_in(tmp_path / "data")


async def test_a_backup_made_in_play_opens_as_a_data_folder(server, tmp_path):
    room = await server.room(name="Owls")
    await room.start(await room.tablet(), cards=3)
    (tmp_path / "restored").mkdir()
    back_up(tmp_path / "data" / FILE_NAME, tmp_path / "restored" / FILE_NAME)
    with pytest.raises(Refusal, match="already exists"):
        back_up(tmp_path / "data" / FILE_NAME, tmp_path / "restored" / FILE_NAME)
    async with running_server(tmp_path / "restored", MovableClock()) as restored:
        live = await Room(restored, room.code).live()
        assert (live["name"], len(live["tables"][0]["view"]["cards"])) == ("Owls", 3)


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def scribble(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 5000)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: scribble(path, 0), "is damaged"),
        (lambda path: scribble(path, 12_288), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: run_sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer Potion Rush"),
        (lambda path: run_sql(path, "DROP TABLE alembic_version"), "not a Potion Rush database"),
    ],
    ids=["header", "page", "cut short", "newer", "foreign"],
)
def test_a_database_that_cannot_be_used_is_named_and_left_as_it_was(tmp_path, spoil, cause):
    path = tmp_path / FILE_NAME
    Database(path).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=cause):
        Database(path)
    assert path.read_bytes() == before


def test_a_second_server_on_the_same_folder_is_refused(tmp_path):
    with closing(Database(tmp_path / FILE_NAME)), pytest.raises(Refusal, match="already running"):
        Database(tmp_path / FILE_NAME)


async def test_the_migrations_build_the_schema_that_the_code_uses(any_server):
    with any_server.services.store.database.reading.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


async def test_an_erased_class_leaves_no_row(any_server):
    room = await any_server.room()
    mia = await room.tablet(name="Mia")
    await room.start(mia, cards=1)
    await mia.move("pass")
    await room.api("DELETE")
    with any_server.services.store.database.reading.connect() as connection:
        left = {table.name for table in metadata.sorted_tables if connection.execute(table.select()).first()}
    assert left <= {"nodes", "preferences", "teachers"}


def test_a_connection_in_use_at_a_reconnect_is_closed_when_it_is_given_back(tmp_path):
    with closing(Database(tmp_path / FILE_NAME)) as database:
        with database.engine.connect() as connection:
            kept = connection.connection.dbapi_connection
        with database.engine.connect() as connection:
            assert connection.connection.dbapi_connection is kept
            database.reconnect()
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            kept.execute("SELECT 1")
