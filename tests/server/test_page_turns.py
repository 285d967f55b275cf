import asyncio
import json

import pytest

from potion_server.web.page_turns import LONGEST_WAIT_S, UPDATES_PER_SECOND, PageTurns


def test_a_lone_page_never_waits_and_a_crowd_is_spaced_out():
    turns = PageTurns()
    assert [turns.take(now_s) for now_s in (5, 5.1, 5.2)] == [0, 0, 0]
    waits = [turns.take(10) for _ in range(1000)]
    assert waits[:3] == pytest.approx([0, 1 / UPDATES_PER_SECOND, 2 / UPDATES_PER_SECOND])
    assert max(waits) == LONGEST_WAIT_S
    assert turns.take(15) == 0


async def test_other_work_runs_between_any_two_pages_that_ask_at_once():
    turns, done = PageTurns(), []

    def draw():
        done.append("page")
        asyncio.get_running_loop().call_soon(done.append, "table")

    await asyncio.gather(*(turns.draw(draw) for _ in range(3)))
    assert done == ["page", "table"] * 3


async def test_what_the_teacher_does_jumps_the_queue(server, monkeypatch):
    room = await server.staged_room("7/2 9/2", "4 3 5 4")
    mia = await room.tablet(name="Mia")
    await room.start(mia, cards=2)
    queued = asyncio.Event()
    monkeypatch.setattr(server.services.page_turns, "take", lambda _: queued.set() or 3600)
    async with room.watching() as page:
        await page.recv()
        await mia.shout(7, "4 3")
        await queued.wait()
        await room.do("pause")
        view = json.loads(await page.recv())["tables"][0]["view"]
    assert (view["phase"], len(view["brews"])) == ("paused", 1)
