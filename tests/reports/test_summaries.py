"""A report that is read from summaries must be the one that the events and tries give."""

import asyncio
import json
from functools import partial

import pytest
from sqlalchemy import delete, select, update

from potion_engine import events as ev
from potion_server.learning import summing
from potion_server.learning.known import Known
from potion_server.learning.summary import known_from
from potion_server.reports.summing import sum_up
from potion_server.storage.desks import load_desks
from potion_server.storage.schema import events, first_tries, summaries
from tests.reports.stored import brewed, listed_room, room_with_a_term, store_round, store_tasks


async def run(room, *statements):
    def work(connection):
        results = [connection.execute(statement) for statement in statements]
        return results[-1].all() if results[-1].returns_rows else None

    return await room.client.services.store.write(work)


async def roster_of(room):
    return (await room.client.services.registry.find(room.code)).roster


async def summed_up(room):
    roster = await roster_of(room)
    # Or the room's own summing could write its rows after a test has deleted or spoilt them.
    await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() == "bookkeeper"))
    await sum_up(roster, room.client.services.store)
    return await run(room, select(summaries).order_by(summaries.c.lesson, summaries.c.player))


async def next_lesson(room):
    await room.api("POST", "/lessons")


async def test_summaries_stand_in_for_the_events_and_end_where_each_desk_does(any_server, monkeypatch):
    monkeypatch.setattr(summing, "MOST_IN_A_THREAD", 2)
    room = await room_with_a_term(any_server, lessons=3, children=4)
    rows = await summed_up(room)
    stored = await any_server.services.store.read(partial(load_desks, room_id=rows[0].room_id))
    latest = {row.player: known_from(row.data) for row in rows if row.player}
    assert latest == {child: Known.of(desk.knowledge) for child, desk in stored.items()}

    await run(room, delete(summaries))
    afresh = await room.api("GET", "/report.json")
    assert afresh["everyone"]["tasks"] > afresh["everyone"]["attempts"] > 0
    assert await summed_up(room) == rows
    await run(room, delete(events), delete(first_tries))
    assert await room.api("GET", "/report.json") == afresh


@pytest.fixture
async def room(server):
    """Two lessons are over. In the first, Bo and Cy were a pair. The second had tasks alone."""
    room = await listed_room(server, "Mia", "Bo", "Cy")
    await store_round(room, [brewed(1, 3, 4), ev.Joined(2, partner=3), brewed(2, 4, 4)])
    await store_tasks(room, 1, right="1+1 1+2")
    await next_lesson(room)
    server.clock.advance(1000)
    await store_tasks(room, 1, right="1+1 1+2", wrong="2+2", lesson=2)
    await next_lesson(room)
    server.clock.advance(1000)
    return room


async def test_a_lesson_with_only_a_warm_up_is_a_lesson(room):
    report = await room.api("GET", "/report.json?lesson=latest")
    assert ([each["id"] for each in report["lessons"]], report["covered_lessons"]) == ([1, 2], [2])
    mia = report["players"][0]
    assert (mia["tasks_right"], mia["tasks"], mia["attempts"]) == (2, 3, 0)
    assert (await room.api("GET", "/report.json?round=latest"))["everyone"]["tasks"] == 0


async def test_a_lesson_is_summed_up_unasked_once_the_next_begins(room):
    async with asyncio.timeout(10):
        while len(rows := await run(room, select(summaries.c.lesson).where(summaries.c.player == 1))) < 2:
            pass
    assert sorted(rows) == [(1,), (2,)]


def _changed(data, place, value):
    played, known = map(json.loads, data.splitlines())
    played[place] = value
    return f"{json.dumps(played)}\n{json.dumps(known)}"


async def test_a_malformed_summary_changes_no_figure_and_is_made_again(room):
    rows, report = await summed_up(room), await room.api("GET", "/report.json")
    own = next(row.data for row in rows if (row.player, row.lesson) == (1, 1))
    damage = [(player, data) for player in (0, 1) for data in ("", "{}", "[" * 5000, own[:99])]
    damage += [(1, _changed(own, 4, word)) for word in ("nonsense", "fast,7,times,2,,3,4", "fast,7", "")]
    for player, data in damage:
        await run(room, update(summaries).where(summaries.c.player == player).values(data=data))
        assert await room.api("GET", "/report.json") == report
        assert await summed_up(room) == rows, data


async def test_a_lesson_that_was_summed_up_while_it_went_on_is_counted_to_its_end(room):
    await store_tasks(room, 2, right="1+1", lesson=3)
    assert (2, 3) in {(row.player, row.lesson) for row in await summed_up(room)}
    await store_tasks(room, 2, right="1+2", lesson=3)
    for _ in range(2):
        assert (await room.api("GET", "/report.json"))["players"][1]["tasks"] == 2
        await next_lesson(room)
        await summed_up(room)


async def test_an_erased_child_leaves_the_summaries_and_takes_their_pair(room):
    roster = await roster_of(room)
    await summed_up(room)
    assert (await room.api("GET", "/report.json"))["everyone"]["brewed"] == 2
    for child in (1, 3):
        await room.api("DELETE", f"/players/{child}")
    await run(room, delete(summaries))
    await sum_up(roster, room.client.services.store)  # as if it had begun before they were erased
    assert {row.player for row in await summed_up(room)} == {0}
    report = await room.api("GET", "/report.json")
    assert (report["everyone"]["brewed"], report["pairs"]) == (0, [])


async def test_a_child_from_another_class_brings_their_growth_and_nothing_to_the_report(server, room):
    new = await server.room()
    await room.api("POST", "/players/1/move", {"to": new.code})

    async def growth():
        progress = await new.api("GET", "/progress.json")
        return [[point["secure"] for point in each["growth"]] for each in (*progress["players"], progress)]

    assert (await growth(), (await new.api("GET", "/report.json"))["lessons"]) == ([[0, 2], []], [])
    for lesson in (1, 2, 3):
        await store_tasks(new, 1, right="1+3", lesson=lesson)
        await next_lesson(new)
        server.clock.advance(1000)
    assert await growth() == [[0, 2, 2, 3, 3], [2, 3, 3]]
