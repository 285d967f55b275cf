"""A report as the bytes of an answer, made where it cannot hold up play."""

import asyncio
from contextlib import closing
from functools import partial
from typing import NamedTuple

import msgspec

from potion_server.learning.history import count_table_rounds
from potion_server.reports.files import file_stem, report_csv, report_xlsx
from potion_server.reports.report import build_report
from potion_server.reports.scope import Scope
from potion_server.room.roster import Roster
from potion_server.runtime.caller import while_wanted
from potion_server.runtime.worker import in_worker
from potion_server.storage.location import Location, ReadOnlyDatabase
from potion_server.storage.store import Store

# A little over a year's. Up to here a report is quicker to make than a worker is to start.
MOST_ROUNDS_IN_A_THREAD = 2500
_FILES = {"csv": report_csv, "xlsx": report_xlsx}


class Delivered(NamedTuple):
    content: bytes
    file_name: str


async def deliver_report(roster: Roster, store: Store, scope: Scope, language: str, form: str) -> Delivered:
    """`form` is json, csv or xlsx."""
    rounds = await store.read(partial(count_table_rounds, room_id=roster.id))
    if form in _FILES or rounds > MOST_ROUNDS_IN_A_THREAD:
        return await in_worker(_make_apart, store.database.location, roster, scope, language, form)

    async def in_turn() -> Delivered:
        async with store.long_read:
            return await _make(store, roster, scope, language, form)

    return await while_wanted(in_turn())


def _make_apart(location: Location, roster: Roster, scope: Scope, language: str, form: str) -> Delivered:
    async def make(store: Store) -> Delivered:
        try:
            return await _make(store, roster, scope, language, form)
        finally:
            await store.close()

    with closing(ReadOnlyDatabase(location)) as database:
        return asyncio.run(make(Store(database)))


async def _make(store: Store, roster: Roster, scope: Scope, language: str, form: str) -> Delivered:
    report = await build_report(roster, store, scope, language)
    content = _FILES[form](report, scope, language) if form in _FILES else msgspec.json.encode(report)
    return Delivered(content, f"{file_stem(report, scope)}.{form}")
