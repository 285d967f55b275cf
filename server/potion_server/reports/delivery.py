"""A report as the bytes of an answer, made where it cannot hold up play."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec
from sqlalchemy import Connection

from potion_server.learning.history import count_table_rounds
from potion_server.learning.lessons import Lesson
from potion_server.learning.reading import read_in_worker
from potion_server.learning.summing import MOST_IN_A_THREAD, sum_lessons
from potion_server.reports.files import Contents, file_stem, report_csv, report_xlsx
from potion_server.reports.progress import build_progress
from potion_server.reports.report import build_report
from potion_server.reports.scope import Scope
from potion_server.reports.summing import sum_up_for_reading
from potion_server.room.roster import Roster
from potion_server.runtime.caller import while_wanted
from potion_server.storage.store import Store, Work
from potion_server.words.refusal import Refusal

T = TypeVar("T")

# A little over a year's. Up to here a report is quicker to make than a worker is to start.
MOST_ROUNDS_IN_A_THREAD, MOST_LESSONS_IN_A_THREAD = 2500, 300
_FILES = {"csv": report_csv, "xlsx": report_xlsx}


class Delivered(NamedTuple):
    content: bytes
    file_name: str


async def deliver_report(roster: Roster, store: Store, scope: Scope, language: str, form: str) -> Delivered:
    """`form` is json, csv or xlsx."""
    make = partial(_make, roster=roster, scope=scope, language=language, form=form)

    delivered, malformed = await (
        read_in_worker(store, make) if form in _FILES else _read(roster, store, make)
    )
    with suppress(Refusal):  # a full disk
        await sum_lessons(store, roster, roster.children, malformed)
    return delivered


async def deliver_progress(roster: Roster, store: Store) -> bytes:
    """It does not wait for many lessons to be summed up. The room's bookkeeper is at those."""
    await sum_up_for_reading(roster, store, MOST_IN_A_THREAD)
    return await _read(roster, store, partial(_progress_json, roster=roster))


async def _read(roster: Roster, store: Store, work: Work[T]) -> T:
    async def in_turn() -> T:
        async with store.long_read:
            return await store.read(work)

    rounds = await store.read(partial(count_table_rounds, room_id=roster.id))
    is_long = rounds > MOST_ROUNDS_IN_A_THREAD or roster.lesson > MOST_LESSONS_IN_A_THREAD
    return await (read_in_worker(store, work) if is_long else while_wanted(in_turn()))


def _progress_json(connection: Connection, roster: Roster) -> bytes:
    return msgspec.json.encode(build_progress(connection, roster))


def _make(
    connection: Connection, roster: Roster, scope: Scope, language: str, form: str
) -> tuple[Delivered, list[Lesson]]:
    report, malformed = build_report(connection, roster, scope, language)
    if form in _FILES:
        content = _FILES[form](Contents(report, build_progress(connection, roster), scope, language))
    else:
        content = msgspec.json.encode(report)
    return Delivered(content, f"{file_stem(report, scope)}.{form}"), malformed
