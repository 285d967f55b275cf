from collections import Counter

import pytest

from harness.decks import deck
from potion_server.storage.rounds import load_shown_rounds
from tests.reports.stored import brewed, erred, missed, store_round, store_tasks

# Of 24 potions, two thirds lean. An ordinary deck has 4 of each number up to 10.
LEANING, ORDINARY = 16, 4


async def piles(room):
    """The potions of each table that has a round."""
    services = room.client.services
    room_id = (await services.registry.find(room.code)).record.id
    shown = await services.store.read(lambda connection: load_shown_rounds(connection, room_id))
    return {table: events[0].event.potions for table, (_, events) in shown.items()}


async def decks(room):
    """For each table that has a round, how many potions it has of each number."""
    return {table: Counter(p.number for p in potions) for table, potions in (await piles(room)).items()}


@pytest.fixture
async def room(server):
    room = await server.room(table_size=2)
    await room.tablets(4)
    return room


async def child_at(room, table):
    return next(player["id"] for player in (await room.api("GET"))["players"] if player["table"] == table)


async def test_every_table_leans_on_what_the_class_missed(room):
    slips = [erred(1, 8, 4, 5), erred(1, 8, 4, 3), missed(2, 4, 4), erred(3, 6, 1, 1)]
    await store_round(room, slips + [brewed(3, 3, 3) for _ in range(20)])
    promised = (await room.api("GET", "/report.json"))["practice"][0]
    answer = await room.api("POST", "/practise")
    assert answer == promised == {"table": None, "numbers": [8], "message": "The practice round leans on 8."}
    assert [potions[8] >= LEANING for potions in (await decks(room)).values()] == [True, True]
    assert await room.refusal("POST", "/practise") == (409, "already_playing")


async def test_one_table_leans_on_what_its_own_children_missed(room):
    await store_round(
        room, [erred(await child_at(room, 1), 8, 4, 5), erred(await child_at(room, 2), 6, 1, 1)]
    )
    promised = (await room.api("GET", "/report.json"))["practice"]
    assert [(each["table"], each["numbers"]) for each in promised] == [(None, [6, 8]), (1, [8]), (2, [6])]
    assert await room.api("POST", "/practise", {"table": 2}) == promised[2]
    played = await decks(room)
    assert (list(played), played[2][6] >= LEANING) == ([2], True)


async def test_with_nothing_missed_the_round_is_ordinary(room):
    await store_round(room, [brewed(1, 3, 4)])
    answer = await room.api("POST", "/practise")
    assert (answer["numbers"], answer["message"]) == ([], "Nothing was missed, so this is an ordinary round.")
    assert set((await decks(room))[1].values()) == {ORDINARY}


async def test_a_table_keeps_its_level(room):
    await store_round(room, [erred(1, 14, 7, 8)])
    assert (
        "(14) is not in the chosen level" in (await room.api("GET", "/report.json"))["practice"][0]["message"]
    )
    await room.api("PUT", "/tables/2", {"level": "to-20"})
    assert "other levels play as usual" in (await room.api("POST", "/practise"))["message"]
    played = await decks(room)
    assert (set(played[1].values()), played[2][14] >= LEANING) == ({ORDINARY}, True)


async def test_the_teachers_own_deck_is_kept_when_there_is_nothing_to_lean_on(room):
    await room.api("PATCH", body={"settings": {"deck": deck("50/2", "20 30")}})
    await store_round(room, [erred(1, 8, 4, 5)])
    assert (await room.api("POST", "/practise"))["numbers"] == []
    assert (await decks(room))[1] == {50: 1}


async def test_practice_with_an_own_deck_leans_on_its_numbers_and_has_no_others(room):
    await room.api("PATCH", body={"settings": {"deck": deck("50/2 60/3 99/2", "20 30 10")}})
    await store_round(room, [erred(1, 50, 20, 20), erred(1, 8, 4, 5)])
    assert (await room.api("POST", "/practise"))["numbers"] == [50]
    played = (await decks(room))[1]
    assert (played.keys(), played[50] >= LEANING) == ({50, 60}, True)


@pytest.mark.parametrize(("level", "number", "given"), [("one-less", 0, 6), ("tens", 30, 100)])
async def test_practice_on_a_step_leans_on_what_was_missed(room, level, number, given):
    await room.api("PATCH", body={"settings": {"level": level}})
    await store_round(room, [erred(await child_at(room, 1), number, 1, op="take", given=given)])
    answer = await room.api("POST", "/practise", {"table": 1})
    assert answer["message"] == f"The practice round leans on {given} − {given - number}."
    assert (answer["numbers"], answer["facts"]) == ([number], [f"{given}-{given - number}"])
    assert sum((p.op, p.number) == ("take", number) for p in (await piles(room))[1]) >= LEANING


async def test_each_table_practises_the_facts_that_its_children_missed_in_tasks_whatever_the_level(room):
    await store_tasks(room, await child_at(room, 1), right="1+1 2+2", wrong="13-5 13-5 9-4")
    await store_tasks(room, await child_at(room, 2), right="13-5", wrong="1+2")
    promised = (await room.api("GET", "/report.json"))["practice"][0]
    assert await room.api("POST", "/practise") == promised
    assert promised["message"].endswith("own children missed, such as 13 − 5, 1 + 2, and 9 − 4.")
    made = {table: Counter((p.op, p.number) for p in pile) for table, pile in (await piles(room)).items()}
    assert made[1]["take", 8] + made[1]["take", 5] >= LEANING
    assert (made[2]["add", 3] >= LEANING, made[2]["take", 8]) == (True, 0)


async def test_practice_with_an_own_deck_keeps_its_recipes(room):
    await room.api("PATCH", body={"settings": {"deck": deck("_-_=0 0+_=6 9-_=5", "4 4 6")}})
    await store_round(room, [erred(1, 0, 4, 6, op="take")])
    assert (await room.api("POST", "/practise"))["numbers"] == [0]
    potions = (await piles(room))[1]
    assert {(p.number, p.op, p.given) for p in potions} == {(0, "take", None), (6, "add", 0), (5, "take", 9)}
    assert sum(p.number == 0 for p in potions) >= LEANING


async def test_old_lessons_count_only_when_asked_for(room):
    await store_round(room, [erred(1, 5, 1, 1)], lesson=1)
    for lesson in (2, 3, 4):
        await store_round(room, [erred(1, 9, 1, 1)], lesson=lesson)
    for query, numbers in (("", [9]), ("?lesson=1", [5])):
        assert (await room.api("POST", f"/practise{query}"))["numbers"] == numbers
        await room.do("end")


async def test_practice_that_cannot_start_says_why(server, room):
    assert await room.refusal("POST", "/practise", {"table": 9}) == (404, "no_such_table")
    assert await room.refusal("POST", "/practise", {"table": "one"}) == (400, "bad_body")
    assert await room.refusal("POST", "/practise?lesson=9") == (404, "no_such_lesson")
    assert await decks(room) == {}
    assert await (await server.room()).refusal("POST", "/practise") == (409, "nobody_to_practise")
