"""A new lesson forgets the verdicts that no tablet will ask for again."""

from sqlalchemy import insert, select

from harness.client import Room
from harness.tablet import PATIENCE_S, hand_for
from harness.trials.player import until
from potion_server.room.registry import FORGOTTEN_BEFORE_TRIMMING, PUT_AWAY_AFTER_MS
from potion_server.runtime.limits import VERDICTS_OF_EARLIER_LESSONS
from potion_server.storage import schema
from tests.support.server import running_server

LATER = [str(n) for n in range(VERDICTS_OF_EARLIER_LESSONS + FORGOTTEN_BEFORE_TRIMMING)]


async def store_verdicts(server, player, moves):
    rows = [{"room_id": 1, "player": player, "move": move, "result": "late"} for move in moves]
    await server.services.store.write(lambda connection: connection.execute(insert(schema.verdicts), rows))


async def test_an_earlier_lessons_moves_are_pruned_and_still_change_nothing(any_database, clock):
    async with running_server(any_database, clock) as server:
        room = await server.room(warm_up=True)
        mia = await room.tablet()
        task = await mia.until_task()
        answer = {"id": "first", "n": task["n"], "cards": hand_for(task)}
        assert await mia.move("answer", **answer) == "brewed"
        await store_verdicts(server, mia.player, LATER)

    async with running_server(any_database, clock) as server:
        room = Room(server, room.code)
        await room.api("POST", "/lessons")
        mia = await room.tablet(token=mia.token, answers=False)
        assert await mia.move("pass", id=LATER[-VERDICTS_OF_EARLIER_LESSONS]) == "late"
        assert await mia.move("answer", **answer) == "refused stale"

        seat = server.services.registry.loaded[room.code].attendance.seats[mia.player]
        clock.advance(PUT_AWAY_AFTER_MS // 2)
        assert await until(lambda: not seat.verdicts.forgotten, PATIENCE_S)
        moves = select(schema.verdicts.c.move).order_by(schema.verdicts.c.id)
        stored = await server.services.store.write(lambda connection: connection.scalars(moves).all())
        assert stored == [*LATER[-VERDICTS_OF_EARLIER_LESSONS:], "first"]


async def test_a_round_that_is_left_for_the_next_lesson_keeps_them_all(any_database, clock):
    async with running_server(any_database, clock) as server:
        room = await server.staged_room("7/2 9/2", "4 3 1")
        mia = await room.tablet()
        await room.start(mia, cards=2)
        await store_verdicts(server, mia.player, LATER)

    clock.advance(24 * 60 * 60 * 1000)
    async with running_server(any_database, clock) as server:
        mia = await Room(server, room.code).tablet(token=mia.token)
        assert mia.of_type("welcome")[0]["lesson"] == 2
        assert await mia.move("pass", id=LATER[0]) == "late"
