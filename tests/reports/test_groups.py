"""Groups, their one click, and facts and steps in the files and on the parents' sheets."""

import csv
import io
import re

import pytest
from openpyxl import load_workbook

from potion_engine.learner import Knowledge
from potion_engine.path import STEPS
from potion_engine.strands import PARTS
from potion_server.learning.needs import Place, groups_among, next_facts
from tests.reports.stored import listed_room, store_tasks
from tests.reports.test_practice import LEANING, piles

WITHIN_5 = "1+1 1+2 1+3 2+2 1+4 2+3 "


def place(unpassed, marks=(), tasks=50, pinned=None):
    scores = {part.id: 10 for part in PARTS if part.step not in unpassed.split()}
    return Place(Knowledge(tasks=tasks, scores=scores, earlier=dict(marks)), pinned)


def test_the_earliest_group_comes_first_and_then_the_largest():
    places = [place("tens"), place("teens tens"), place("tens"), place("one-less"), place("", pinned="tens")]
    unplaced, finished = place("one-more", tasks=3), place("")
    groups = groups_among(dict(enumerate([*places, unplaced, finished], start=1)))
    assert [group[:2] for group in groups] == [("one-less", [4]), ("tens", [1, 3, 5]), ("teens", [2])]


def test_a_step_that_slips_have_opened_again_is_not_taught_to_a_child_who_has_most_of_it_secure():
    child = place("bonds-of-10 teens", {"2+8": 6, "3+7": 4, "4+6": 3, "5+5": 6})
    assert (child.step, child.working_on) == ("bonds-of-10", "teens")


def test_what_was_missed_comes_before_what_is_new_and_nothing_secure_comes_at_all():
    child = place("take-from-10", {"10-3": 6, "10-8": -1, "10-6": 0, "10-4": 2, "3+4": -1})
    assert [*map(str, next_facts(child))] == ["10-8", "10-6", "10-5"]


def test_a_child_who_finds_no_step_hard_takes_home_facts_of_the_last_step_and_not_an_easy_slip():
    facts = next_facts(place("", {"3-1": -1}))
    assert len(facts) == 3
    assert set(facts) <= set(STEPS["tens"].facts)


async def seats_of(room):
    return {player["id"]: player["table"] for player in (await room.api("GET"))["players"]}


@pytest.fixture
async def at_work(server):
    """Six children in a warm-up. The first two work on one step, and the next two on another."""
    room = await server.room(table_size=3, warm_up=True)
    tablets = await room.tablets(6)
    for child, step in ((1, "take-from-10"), (2, "take-from-10"), (3, "tens"), (4, "tens")):
        await room.api("PATCH", f"/players/{child}", {"step": step})
    return room, tablets


async def test_one_click_seats_a_group_together_and_starts_a_race_on_its_facts(at_work):
    room, tablets = at_work
    group, _ = (await room.api("GET", "/progress.json"))["groups"]
    answer = await room.api("POST", "/practise", {"step": "take-from-10"})
    seats = await seats_of(room)
    assert [child for child in seats if seats[child] == answer["table"]] == group["players"] == [1, 2]
    assert answer["facts"] == group["facts"]
    (pile,) = (await piles(room)).values()
    assert {potion.op for potion in pile} == {"take"}
    assert sum(potion.number in answer["numbers"] for potion in pile) >= LEANING
    assert [(await tablet.fresh())["phase"] for tablet in tablets] == ["playing"] * 2 + ["lobby"] * 4

    assert await room.refusal("POST", "/practise", {"step": "take-from-10"}) == (409, "group_in_play")
    await room.api("POST", "/practise", {"step": "tens"})
    assert len(await piles(room)) == 2
    await room.do("end")
    await room.api("POST", "/practise", {"step": "tens"})
    await room.do("end")
    await room.api("POST", "/lessons")
    assert not any(
        child.home or child.placed
        for child in (await room.client.services.registry.find(room.code)).roster.players.values()
    )


async def test_a_group_practises_within_the_routine_which_goes_on_for_the_rest(at_work):
    room, tablets = at_work
    await room.api("PUT", "/routine", {"stage": "warm_up"})
    table = (await room.api("POST", "/practise", {"step": "tens"}))["table"]
    assert (await room.client.services.registry.find(room.code)).record.routine.stage == "warm_up"
    await room.api("PUT", "/routine", {"stage": "race"})
    assert [(await tablet.fresh())["phase"] for tablet in tablets] == ["playing"] * 6
    assert [child for child, at in (await seats_of(room)).items() if at == table] == [3, 4]


async def test_half_of_a_pair_brings_their_seat_to_the_group(server):
    room = await server.room(table_size=2)
    fox, *_ = [await room.tablet(picture=picture) for picture in ("fox", "cat", "bat", "bee")]
    await fox.send("pair", picture="owl")
    await fox.until(lambda _: fox.me()["partner"])
    await room.api("PATCH", "/players/5", {"step": "tens"})
    assert (await room.api("POST", "/practise", {"step": "tens"}))["message"].endswith(": Fox and Owl.")
    view = await fox.fresh()
    assert (view["phase"], len(view["players"]), bool(fox.me()["partner"])) == ("playing", 1, True)


async def test_a_group_that_cannot_practise_is_told_why(server):
    room = await listed_room(server, "Mia")
    await room.api("PATCH", "/players/1", {"step": "tens"})
    for body, refusal in (
        ({"step": "tens"}, (409, "group_not_here")),
        ({"step": "teens"}, (409, "nobody_at_step")),
        ({"step": "algebra"}, (400, "bad_choice")),
        ({"step": "tens", "table": 1}, (400, "practice_table_and_step")),
    ):
        assert await room.refusal("POST", "/practise", body) == refusal
    await room.api("PATCH", body={"archived": True})
    assert await room.refusal("POST", "/practise", {"step": "tens"}) == (409, "class_archived")
    assert (await room.api("GET", "/report.json"))["archived"]


@pytest.fixture
async def room(server):
    """After two lessons, the first child has five facts secure. The second has not played."""
    room = await listed_room(server, "<b>Mia</b>", "Bo")
    await store_tasks(room, 1, right=WITHIN_5)
    await room.api("POST", "/lessons")
    server.clock.advance(1000)
    await store_tasks(room, 1, right=WITHIN_5, wrong="2+3 1+6", lesson=2)
    return room


async def test_facts_and_steps_are_the_same_in_every_file(server, room):
    progress = await room.api("GET", "/progress.json")
    mia = progress["players"][0]
    assert (mia["working_on"], mia["next_facts"][0]) == ("one-more", "1+6")
    assert [point["secure"] for point in mia["growth"]] == [0, 5]
    in_csv, absent = csv.DictReader(io.StringIO((await server.http.get(f"{room.path}/report.csv")).text))
    expected = {
        "Points": "",
        "Tasks": "14",
        "Tasks right": "12",
        "Working on": "Adding 0 and 1",
        "Secure facts now": "5",
        "Which are in learning": "2 + 3, 1 + 6",
    }
    assert {heading: in_csv[heading] for heading in expected} == expected
    assert set(absent.values()) == {"Bo", ""}
    workbook = load_workbook(io.BytesIO((await server.http.get(f"{room.path}/report.xlsx")).content))
    facts = {row[0]: row[2:] for row in workbook["Facts"].values}
    assert (len(facts), facts["1 + 1"], facts["2 + 3"]) == (
        421,
        (1, 0, "Secure", None),
        (0, 1, "Learning", None),
    )
    assert [row[:3] for row in list(workbook["Steps"].values)[1:] if row[1]] == [
        ("Adding 0 and 1", 1, "<b>Mia</b>"),
        ("Too few tasks to tell", 1, "Bo"),
    ]
    assert [row[1:] for row in workbook["Secure facts over time"].values][1:] == [(0, 0, None), (5, 5, None)]


async def test_each_family_gets_a_sheet_about_their_own_child_alone(server, room):
    page = (await server.http.get(f"{room.path}/parents.html")).text
    mia, bo = re.findall(r"<article.*?</article>", page)
    assert '<bdi translate="no">&lt;b&gt;Mia&lt;/b&gt;</bdi>' in mia
    assert (">Bo<" in mia, "Mia" in bo) == (False, False)
    assert "answered 5 different sums" in mia
    assert "These are the first" in mia
    assert re.findall(r'"ltr">(.*?)<', mia.partition("To try at home")[2]) == [
        "6 + 1 = 7",
        "5 + 1 = 6",
        "7 + 1 = 8",
    ]
    assert "not played enough" in bo
    assert "To try at home" not in bo

    await room.api("POST", "/lessons")
    server.clock.advance(1000)
    await store_tasks(room, 1, right="2+3 " + WITHIN_5 * 2, lesson=3)
    await room.api("POST", "/lessons")
    await store_tasks(room, 1, right="2+3", lesson=4)
    assert (
        "from 5 on 21 September to 6 now" in (await server.http.get(f"{room.path}/parents.html?tz=UTC")).text
    )

    alone = (await server.http.get(f"{room.path}/parents.html?player=2&language=ru")).text
    assert (alone.count("<article"), "судить рано" in alone) == (1, True)
    assert await room.refusal("GET", "/parents.html?player=9") == (404, "no_such_player")
    assert (await server.stranger.get(f"{room.path}/parents.html")).status_code == 401


async def test_a_sheet_holds_no_code_to_join_by_and_asks_for_no_hundred_buttons(server, room):
    await room.api("PATCH", body={"name": ""})

    async def sheet():
        return re.findall(
            r"<article.*?</article>", (await server.http.get(f"{room.path}/parents.html")).text
        )[0]

    assert (room.code in await sheet(), "buttons" in await sheet()) == (False, True)
    await room.api("PATCH", "/players/1", {"step": "tens"})
    assert ("To try at home" in await sheet(), "buttons" in await sheet()) == (True, False)
