"""The ready SQL that stores desks, on both databases."""

from dataclasses import replace
from functools import partial

from sqlalchemy import select

from potion_engine.facts import read_facts
from potion_engine.learner import Attempt
from potion_engine.moves import BREWED
from potion_server.storage import schema
from potion_server.storage.desks import DeskWork, DeskWrite, FirstTry, load_desks, save_desk_work
from potion_server.storage.rounds import Ruling
from tests.support.desks import desk_with

ERASED = 99


async def test_work_that_is_stored_twice_counts_once_and_an_erased_childs_is_dropped(any_server):
    room, store = await any_server.room(), any_server.services.store
    mia, bo = (tablet.player for tablet in await room.tablets(2))
    record = any_server.services.registry.loaded[room.code].record
    children, desk = (mia, bo, ERASED), desk_with(secure=50, begun=5, things=3)
    for done in (1, 2):
        attempt = Attempt(*read_facts("3+4"), True, 1000 * done, lesson=1)
        work = DeskWork(
            dict.fromkeys(children, replace(desk, done=done)),
            [FirstTry(child, 7, 2**40, attempt) for child in children],
            [Ruling(ERASED, "move", BREWED)],
        )
        await store.write_with_others(save_desk_work, DeskWrite(record.id, record.epoch, work))

    desks = await store.read(partial(load_desks, room_id=record.id))
    assert desks == dict.fromkeys((mia, bo), replace(desk, done=2))
    assert desks[mia].book.bottles[0] is desks[bo].book.bottles[0]
    tries = await store.read(lambda connection: connection.execute(select(schema.first_tries)).all())
    assert sorted(tries) == [(record.id, child, 7, 1, 2**40, "3+4", True, 2000) for child in (mia, bo)]
    assert not await store.read(lambda connection: connection.execute(select(schema.verdicts)).all())
