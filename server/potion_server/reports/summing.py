"""Brings a class's summaries up to date, for work that needs them all."""

from contextlib import suppress

from potion_server.learning.summing import lessons_due, sum_lessons
from potion_server.room.roster import Roster
from potion_server.storage.store import DiskTrouble, Store


async def sum_up(roster: Roster, store: Store) -> None:
    """Every lesson has its rows afterwards. Those of one that is not over will be made again."""
    await sum_lessons(store, roster, roster.children, await lessons_due(store, roster, with_open=True))


async def sum_up_for_reading(roster: Roster, store: Store, most: int | None = None) -> None:
    """The lessons that are over, unless there are more than `most`. A full disk is no failure."""
    due = await lessons_due(store, roster)
    if most is None or len(due) <= most:
        with suppress(DiskTrouble):
            await sum_lessons(store, roster, roster.children, due)
