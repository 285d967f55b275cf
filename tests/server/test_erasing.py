"""Once an erase has answered, the name is in no file, or the answer says so and it is finished later."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, func, insert, select, text

from harness.client import Room
from harness.tablet import PATIENCE_S
from potion_server.protocol.pictures import PICTURES
from potion_server.protocol.settings import Settings
from potion_server.storage import erasing, rewriting, schema, scrubbing
from potion_server.storage.backups import back_up
from potion_server.storage.database import FILE_NAME, Database
from potion_server.storage.eraser import ANSWER_WITHIN_MS, TRY_AGAIN_AFTER_MS
from potion_server.storage.rooms import Player, RoomRecord, create_room, save_room
from tests.support.disks import NO_ROOM_AT_ALL, NO_ROOM_TO_GROW, files_holding, spoilt
from tests.support.server import running_server

GONE, PENDING = {"pending": False}, {"pending": True}


@pytest.fixture
def impatient(monkeypatch):
    """For a reader that will not go away."""
    monkeypatch.setattr(scrubbing, "TRIES", 3)


def store_busy_school(path):
    """The codes of eight classes whose rows have changed often, and the children with stray copies."""
    rng, classes = Random(0), []
    with closing(Database(path)) as database, database.engine.begin() as connection:
        for n in range(8):
            record = create_room(connection, RoomRecord(f"Class-{n}-", Settings(), 0, next_player=29))
            names = {id: f"Child-{n}-{id}-{'x' * rng.randrange(30)}." for id in range(1, 29)}
            children = [Player(id, name, PICTURES[id], list_key=name) for id, name in names.items()]
            save_room(connection, record, children)
            classes.append((record, children))
        listed = [(record, child) for record, children in classes for child in children]
        # Rows that grow split their pages.
        for digest in ("0" * 32, "0" * 64, None, "0" * 64):
            rows = [(digest, record.id, child.id) for record, child in rng.sample(listed, 200)]
            connection.exec_driver_sql(
                "UPDATE players SET token_digest = ? WHERE room_id = ? AND id = ?", rows
            )
        # How many copies that leaves depends on SQLite's version. These few are left on any.
        connection.exec_driver_sql("PRAGMA secure_delete=OFF")
        for record, children in classes[:4]:
            save_room(connection, record, children[10:11])
    # A row holds the name twice. Any more are what SQLite left behind when it moved the row.
    pages = path.read_bytes()
    copied = [(record.code, child) for record, child in listed if pages.count(child.name.encode()) > 2]
    return [record.code for record, _ in classes], copied


async def until_finished(server):
    async with asyncio.timeout(PATIENCE_S):
        while (await server.api("GET", "/api/server"))["erasing"]:
            server.clock.advance(TRY_AGAIN_AFTER_MS)
            await asyncio.sleep(0.01)


@contextmanager
def reader_of(path):
    """As a backup is while it runs."""
    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM players").fetchall()
        yield


def rows_in(server, *tables):
    with server.services.store.database.reading.connect() as connection:
        return [connection.scalar(select(func.count()).select_from(table)) for table in tables]


async def test_children_erased_from_a_busy_database_are_in_no_file_and_no_later_backup(
    tmp_path, clock, no_crashes, monkeypatch
):
    monkeypatch.setattr(rewriting, "ROWS_AT_ONCE", {"players": 60, "rooms": 3})
    folder = tmp_path / "data"
    codes, copied = store_busy_school(folder / FILE_NAME)
    async with running_server(folder, clock) as server:
        playing = await server.staged_room("7/2 " * 100, "4 3 " * 100)
        mia = await playing.tablet(name="Mia")
        await playing.start(mia, cards=12)
        for n, (code, child) in enumerate(copied[:6]):
            answer, verdict, _ = await asyncio.gather(
                Room(server, code).api("DELETE", f"/players/{child.id}"),
                mia.shout(7, "4 3"),
                playing.tablet(name=f"Newcomer {n}"),
            )
            assert (answer, verdict) == (GONE, "brewed")
            back_up(folder / FILE_NAME, folder / f"backup {n}")
            assert files_holding(folder, child.name) == []
            (folder / f"backup {n}").unlink()

        assert await Room(server, codes[0]).api("DELETE") == GONE
        assert files_holding(folder, "Class-0-") + files_holding(folder, "Child-0-") == []
        erased = Counter(code for code, _ in copied[:6])
        listed = {each["code"]: each["children"] for each in (await server.api("GET", "/api/rooms"))["rooms"]}
        assert listed == {playing.code: erased.total() + 1} | {c: 28 - erased[c] for c in codes[1:]}
        with server.services.store.database.reading.connect() as connection:
            assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
            assert connection.exec_driver_sql("PRAGMA integrity_check").all() == [("ok",)]
            assert connection.exec_driver_sql("PRAGMA foreign_key_check").all() == []
            assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1


@pytest.mark.parametrize("table", rewriting.ROWS_AT_ONCE)
def test_a_rewrite_goes_in_small_steps_and_keeps_what_changes_between_them(tmp_path, monkeypatch, table):
    monkeypatch.setattr(rewriting, "ROWS_AT_ONCE", {"players": 20, "rooms": 2})
    path, rng = tmp_path / FILE_NAME, Random(1)
    store_busy_school(path)
    back_up(path, tmp_path / "plain")
    with closing(sqlite3.connect(path)) as rewritten, closing(sqlite3.connect(tmp_path / "plain")) as plain:
        rewritten.execute("PRAGMA legacy_alter_table=ON")
        step, rows_touched = rewriting.rewriting(table), []
        while step:
            before = rewritten.total_changes
            step = step(rewritten)
            rows_touched.append(rewritten.total_changes - before)
            n, child, room = len(rows_touched), rng.randint(1, 28), rng.randint(1, 8)
            for either in (rewritten, plain):
                either.execute("UPDATE rooms SET name = ? WHERE id = ?", [f"Renamed {n}", room])
                either.execute("UPDATE players SET name = ? WHERE room_id = ?", [f"Renamed {n}", room])
                either.execute("DELETE FROM players WHERE room_id = ? AND id = ?", [room, child])
                either.execute(
                    "INSERT INTO players (room_id, id, name, picture, teacher, listed, removed, lesson, sat,"
                    " same_tablet) VALUES (?, ?, 'New', 'fox', 0, 0, 0, 0, 0, 0)",
                    [room, 100 + n],
                )
        assert max(rows_touched) == rewriting.ROWS_AT_ONCE[table]
        for query in (f"SELECT * FROM {table}", "SELECT type, name FROM sqlite_master"):
            assert set(rewritten.execute(query)) == set(plain.execute(query))


@pytest.mark.parametrize("restarts", [False, True])
async def test_an_erase_beside_a_running_backup_is_pending_and_is_finished_by_itself(
    tmp_path, clock, no_crashes, impatient, restarts
):
    folder = tmp_path / "data"
    async with running_server(folder, clock) as server:
        room = await server.staged_room("7/2", "4 3")
        zenobia, bo = await room.tablet(name="Zenobia"), await room.tablet()
        await room.start(bo, cards=2)
        # This keeps the log as it is when the server stops, as a crash would.
        bystander = sqlite3.connect(folder / FILE_NAME)
        bystander.execute("SELECT 1 FROM rooms").fetchall()
        with reader_of(folder / FILE_NAME):
            assert await room.api("DELETE", f"/players/{zenobia.player}") == PENDING
            assert (await server.api("GET", "/api/server"))["erasing"]
            assert await bo.shout(7, "4 3") == "brewed"
            back_up(folder / FILE_NAME, tmp_path / "later")
        assert b"Zenobia" not in (tmp_path / "later").read_bytes()
        assert files_holding(folder, "Zenobia") != []
        if not restarts:
            await until_finished(server)
            assert files_holding(folder, "Zenobia") == []
    with closing(bystander):
        async with running_server(folder, clock) as server:
            await until_finished(server)
            assert files_holding(folder, "Zenobia") == []


def test_a_backup_taken_in_mid_rewrite_holds_no_second_table(tmp_path):
    path = tmp_path / "data" / FILE_NAME
    _, ((_, child), *_) = store_busy_school(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE players_twin AS SELECT * FROM players")
        connection.execute("DELETE FROM players WHERE name = ?", [child.name])
    back_up(path, tmp_path / "later")
    assert child.name.encode() not in (tmp_path / "later").read_bytes()


async def test_on_a_nearly_full_disk_an_erase_is_pending_and_on_a_full_one_it_changes_nothing(
    server, tmp_path
):
    room = await server.room(name="Hedgehogs")
    zenobia, bo = await room.tablet(name="Zenobia"), await room.tablet()
    with spoilt(server, NO_ROOM_AT_ALL):
        assert (await room.refusal("DELETE"))[0] == 503
        assert (await room.refusal("DELETE", f"/players/{bo.player}"))[0] == 503
    assert len((await bo.fresh())["players"]) == 2
    with spoilt(server, NO_ROOM_TO_GROW):
        assert await room.api("DELETE", f"/players/{zenobia.player}") == PENDING
    await until_finished(server)
    assert files_holding(tmp_path / "data", "Zenobia") == []


async def with_a_history(server, events):
    room = await server.room(name="Hedgehogs")
    mia = await room.tablet(name="Zenobia")
    room_id = server.services.registry.loaded[room.code].record.id
    row = {"room_id": room_id, "round_id": 1, "version": 1, "at": 0, "kind": "Paused", "data": "{}"}
    rows = [{**row, "seq": seq} for seq in range(events)]
    await server.services.store.write(lambda connection: connection.execute(insert(schema.events), rows))
    return room, mia


async def test_erasing_a_class_makes_the_room_that_it_needs(server, tmp_path):
    room, _ = await with_a_history(server, 2000)
    with spoilt(server, NO_ROOM_TO_GROW):
        assert await room.api("DELETE") == GONE
    assert files_holding(tmp_path / "data", "Zenobia") == []


async def test_a_class_is_erased_in_slices_between_which_others_commit(any_server):
    server, deleted = any_server, []
    room, _ = await with_a_history(server, 3 * erasing.ROWS_AT_ONCE + 7)
    await with_a_history(server, 5)

    @event.listens_for(server.services.store.database.engine, "after_cursor_execute")
    def count(connection, cursor, statement, *_):
        if statement.startswith("DELETE FROM events"):
            deleted.append((connection.get_transaction(), cursor.rowcount))

    await room.api("DELETE")
    await until_finished(server)
    assert [rows for _, rows in deleted] == [erasing.ROWS_AT_ONCE] * 3 + [7]
    assert len({transaction for transaction, _ in deleted}) == 4
    assert rows_in(server, schema.rooms, schema.players, schema.events) == [1, 1, 5]


async def test_a_class_too_large_to_erase_at_once_is_gone_for_everyone_and_a_restart_finishes_it(
    any_database, clock, no_crashes, monkeypatch
):
    slices = []
    with monkeypatch.context() as endless:
        endless.setattr(erasing, "delete_some_results", lambda *_, **__: slices.append(1) or True)
        async with running_server(any_database, clock) as server:
            room, mia = await with_a_history(server, 10)
            answer = asyncio.create_task(room.api("DELETE"))
            while not slices:
                await server.api("GET", "/healthz")
            clock.advance(ANSWER_WITHIN_MS)
            assert await answer == PENDING
            assert (await mia.next("error"))["error"] == "no_such_room"
            assert await room.join_error(token=mia.token) == "no_such_room"
            assert await room.refusal("GET", "/report.json") == (404, "no_such_room")
            assert await server.api("GET", "/api/rooms") == {"rooms": []}
            if isinstance(any_database, Path):
                assert files_holding(any_database, "Zenobia") + files_holding(any_database, "Hedgehogs") == []
    async with running_server(any_database, clock) as server:
        await until_finished(server)
        assert rows_in(server, schema.rooms, schema.events) == [0, 0]


def files_of_postgres_holding(server, name):
    """Of this database's own folder, once all that is in memory has been written there."""
    with server.services.store.database.reading.connect() as connection:
        connection.execute(text("CHECKPOINT"))
        root, own = connection.execute(
            text(
                "SELECT current_setting('data_directory'), oid FROM pg_database"
                " WHERE datname = current_database()"
            )
        ).one()
    return files_holding(Path(root) / "base" / str(own), name)


async def test_on_postgresql_a_name_leaves_the_tables_files_once_no_reader_or_class_is_in_the_way(
    postgres, clock, no_crashes, impatient, monkeypatch
):
    async with running_server(postgres.new_database(), clock) as server:
        room, database = await server.room(name="Hedgehogs"), server.services.store.database
        children = [await room.tablet(name=name) for name in ("Zenobia", "Bartholomew", "Xenophon")]
        with database.reading.connect() as connection:
            connection.execute(text("ANALYZE players"))
        assert files_of_postgres_holding(server, "Zenobia") != []
        assert await room.api("DELETE", f"/players/{children[0].player}") == GONE
        assert files_of_postgres_holding(server, "Zenobia") == []

        # One reader holds an old snapshot, and the other a lock. pg_dump holds both.
        for level, query in (("REPEATABLE READ", "SELECT 1"), ("READ COMMITTED", "TABLE players")):
            child = await room.tablet(name="Philomena")
            with database.reading.connect().execution_options(isolation_level=level) as reader:
                reader.execute(text(query))
                assert await room.api("DELETE", f"/players/{child.player}") == PENDING
            await until_finished(server)
            assert files_of_postgres_holding(server, "Philomena") == []

        monkeypatch.setattr(scrubbing, "QUICKLY_REWRITTEN_BYTES", 0)
        monkeypatch.setattr(scrubbing, "LEASE_MS", 600_000)
        assert await room.api("DELETE", f"/players/{children[1].player}") == PENDING
        assert await room.api("DELETE") == GONE
        for name in ("Bartholomew", "Xenophon", "Hedgehogs"):
            assert files_of_postgres_holding(server, name) == []
