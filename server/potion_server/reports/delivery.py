"""A report as the bytes of an answer, made where it cannot hold up play."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection

from potion_server.learning.history import count_table_rounds
from potion_server.learning.lessons import Lesson
from potion_server.learning.reading import read_in_worker
from potion_server.learning.summing import sum_lessons
from potion_server.reports.files import Contents, file_stem, report_csv, report_xlsx
from potion_server.reports.progress import build_progress
from potion_server.reports.report import build_report
from potion_server.reports.scope import Scope
from potion_server.room.roster import Roster
from potion_server.runtime.caller import while_wanted
from potion_server.storage.store import Store
from potion_server.words.refusal import Refusal

# A little over a year's. Up to here a report is quicker to make than a worker is to start.
MOST_ROUNDS_IN_A_THREAD = 2500
_FILES = {"csv": report_csv, "xlsx": report_xlsx}


class Delivered(NamedTuple):
    content: bytes
    file_name: str


async def deliver_report(roster: Roster, store: Store, scope: Scope, language: str, form: str) -> Delivered:
    """`form` is json, csv or xlsx."""
    make = partial(_make, roster=roster, scope=scope, language=language, form=form)

    async def in_turn() -> tuple[Delivered, list[Lesson]]:
        async with store.long_read:
            return await store.read(make)

    rounds = await store.read(partial(count_table_rounds, room_id=roster.id))
    is_long = form in _FILES or rounds > MOST_ROUNDS_IN_A_THREAD
    delivered, malformed = await (read_in_worker(store, make) if is_long else while_wanted(in_turn()))
    with suppress(Refusal):  # a full disk
        await sum_lessons(store, roster, roster.children, malformed)
    return delivered


def _make(
    connection: Connection, roster: Roster, scope: Scope, language: str, form: str
) -> tuple[Delivered, list[Lesson]]:
    report, malformed = build_report(connection, roster, scope, language)
    if form in _FILES:
        content = _FILES[form](Contents(report, build_progress(connection, roster), scope, language))
    else:
        content = msgspec.json.encode(report)
    return Delivered(content, f"{file_stem(report, scope)}.{form}"), malformed
