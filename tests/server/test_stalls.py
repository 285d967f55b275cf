"""Large requests are refused unread, stopped, or done apart from play. bench/stalls gives their times."""

import asyncio
import os
import sys
import time

import psutil
import pytest
from sqlalchemy import event, insert, select

from harness.client import Room
from harness.tablet import PATIENCE_S
from harness.trials.player import until
from potion_engine.moves import BREWED, LATE
from potion_server.reports import delivery
from potion_server.room import commands
from potion_server.room.registry import PUT_AWAY_AFTER_MS
from potion_server.runtime import worker
from potion_server.runtime.limits import MAX_ADDRESS_BYTES, MAX_HEAD_BYTES, MAX_VALUES, VERDICTS_REMEMBERED
from potion_server.runtime.worker import in_worker
from potion_server.storage import schema, store
from potion_server.storage.rounds import StepWrite
from potion_server.storage.verdicts import ROWS_AT_ONCE, RecentVerdicts
from potion_server.web import sheet_routes
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal
from tests.server.endless import work_for_ever
from tests.support.server import running_server


def test_a_long_name_is_refused_before_it_is_normalised(monkeypatch):
    assert clean_name(" \u200b" * 100 + "e\u0301" * 60) == "é" * 60
    monkeypatch.setattr("potion_server.words.names.unicodedata", None)
    with pytest.raises(Refusal, match="at most 60"):
        clean_name("a" + "\u0301\u0316" * 19_500)


async def test_an_address_a_head_or_a_body_that_holds_too_much_is_refused(server):
    answers = [
        await server.stranger.get("/texts?sections=" + "," * MAX_ADDRESS_BYTES),
        await server.stranger.get("/texts", headers={"accept-language": "," * MAX_HEAD_BYTES}),
        await server.http.post("/api/rooms", json={"settings": {"bots": [[]] * MAX_VALUES}}),
    ]
    assert [(answer.status_code, answer.json()["error"]) for answer in answers] == [
        (414, "address_too_long"),
        (431, "headers_too_large"),
        (413, "too_many_values"),
    ]


async def test_a_head_that_never_ends_is_not_gathered(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    answer = asyncio.create_task(reader.read(1000))
    writer.write(b"GET / HTTP/1.1\r\nCookie: ")
    for _ in range(2):
        writer.write(b"a" * (MAX_HEAD_BYTES + 1))
        await server.api("GET", "/healthz")
    assert b"headers are too large" in await asyncio.wait_for(answer, PATIENCE_S)
    writer.close()


async def test_jobs_end_with_their_callers_and_one_that_finds_no_worker_is_refused(
    server, tmp_path, monkeypatch
):
    with monkeypatch.context() as endless:
        endless.setattr(sheet_routes, "_described", work_for_ever)
        notes = [tmp_path / f"job {n}" for n in range(worker.WORKERS)]
        uploads = [asyncio.create_task(server.http.post("/api/decks/read", content=str(n))) for n in notes]
        assert await until(lambda: all(note.exists() for note in notes), PATIENCE_S)
        endless.setattr(worker, "TURN_WITHIN_S", 0)
        assert (await server.http.get("/api/levels/to-5/deck.csv")).json()["error"] == "workers_busy"
    for upload in uploads:
        upload.cancel()
    assert await until(
        lambda: not any(psutil.pid_exists(int(note.read_text())) for note in notes), PATIENCE_S
    )
    assert await in_worker(abs, -7) == 7


async def test_a_job_is_stopped_at_its_time_limit_and_a_worker_that_dies_is_replaced(monkeypatch):
    with monkeypatch.context() as hurried:
        hurried.setattr(worker, "JOB_WITHIN_S", 0)
        with pytest.raises(Refusal, match="so it was stopped"):
            await in_worker(time.sleep, 600)
    with pytest.raises(Refusal, match="cut short"):
        await in_worker(os._exit, 1)
    with pytest.raises(ZeroDivisionError):
        await in_worker(divmod, 1, 0)


async def test_a_long_historys_report_is_made_in_a_worker_and_is_the_same(any_server, monkeypatch):
    room, read_here = await any_server.staged_room("7/2", "4 3"), []
    mia = await room.tablet(name="Mia")
    await room.start(mia, cards=2)
    await mia.shout(7, "4 3")
    short = await room.api("GET", "/report.json")
    monkeypatch.setattr(delivery, "MOST_ROUNDS_IN_A_THREAD", 0)
    reading = any_server.services.store.database.reading
    event.listen(reading, "before_cursor_execute", lambda _, __, sql, *rest: read_here.append(sql))
    assert await room.api("GET", "/report.json") == short
    assert {"FROM events" in sql for sql in read_here} == {False}
    assert await room.refusal("GET", "/report.json?lesson=9") == (404, "no_such_lesson")


def test_a_seat_remembers_exactly_its_last_thousand_verdicts_in_a_few_bytes_each():
    recent, given = RecentVerdicts(), {f"{n:032}": (BREWED, LATE)[n % 2] for n in range(2500)}
    for move, verdict in given.items():
        recent.add(move, verdict)
    assert [recent.get(move) for move in given] == [None] * 1500 + [*given.values()][1500:]
    assert sum(sys.getsizeof(getattr(recent, part)) for part in recent.__slots__) < 15_000


async def test_old_verdicts_are_trimmed_in_slices_and_the_last_thousand_are_given_again(
    any_database, clock, no_crashes
):
    async def add_verdicts(numbers):
        row = {"room_id": 1, "player": mia.player, "result": "wrong", "reason": "sum"}
        rows = [{**row, "move": str(n)} for n in numbers]
        await server.services.store.write(
            lambda connection: connection.execute(insert(schema.verdicts), rows)
        )

    async def stored():
        moves = select(schema.verdicts.c.move).order_by(schema.verdicts.c.id)
        return await server.services.store.read(lambda connection: connection.scalars(moves).all())

    too_old, deleted = ROWS_AT_ONCE + 7, []
    async with running_server(any_database, clock) as server:
        room = await server.room()
        mia = await room.tablet()
        await add_verdicts(range(too_old + VERDICTS_REMEMBERED))

    async with running_server(any_database, clock) as server:

        @event.listens_for(server.services.store.database.engine, "after_cursor_execute")
        def count(_, cursor, statement, *rest):
            if statement.startswith("DELETE FROM verdicts"):
                deleted.append(cursor.rowcount)

        mia = await Room(server, room.code).tablet(token=mia.token)
        assert deleted == [ROWS_AT_ONCE, 7]
        for _ in range(2):
            assert await mia.move("pass", id=str(too_old)) == "wrong sum"
        assert await mia.move("pass", id=str(too_old - 1)) == "refused not_playing"

        # A room that stays in memory is trimmed too.
        mia.answers, seat = False, server.services.registry.loaded[room.code].attendance.seats[mia.player]
        await add_verdicts(range(5000, 5300))
        for n in range(5000, 5300):
            seat.verdicts.add(str(n), LATE)
        clock.advance(PUT_AWAY_AFTER_MS // 2)
        assert await until(lambda: len(deleted) == 3, PATIENCE_S)
        await server.services.store.write(lambda _: None)
        assert (len(moves := await stored()), moves[-1]) == (VERDICTS_REMEMBERED, "5299")


def watch_commits(monkeypatch):
    """The list of the tables' steps in each commit."""
    commits, do_all = [], store._do_all

    def watched(connection, group):
        commits.append([write.item.step for write in group if isinstance(write.item, StepWrite)])
        return do_all(connection, group)

    monkeypatch.setattr(store, "_do_all", watched)
    return commits


async def test_tables_that_lay_their_whole_piles_take_turns(server, monkeypatch):
    room = await server.staged_room("300/3", "1 " * 100, game="slow", table_size=2)
    tablets, commits = await room.tablets(6), watch_commits(monkeypatch)
    await room.do("start")
    for tablet in tablets:
        await tablet.until(lambda view: view["phase"] == "over")
    together = [sum(len(step.entries) > 1 and not step.begun for step in steps) for steps in commits]
    assert (max(together), sum(together) >= 9) == (1, True)


async def test_a_class_of_many_tables_is_started_a_few_at_a_time(server, monkeypatch):
    monkeypatch.setattr(commands, "TABLES_AT_ONCE", 2)
    room = await server.room(table_size=2)
    await room.tablets(6)
    commits = watch_commits(monkeypatch)
    await room.do("start")
    assert [n for steps in commits if (n := sum(bool(step.begun) for step in steps))] == [2, 1]
