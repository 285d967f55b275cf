import pytest

from potion_engine import events as ev
from tests.reports.stored import brewed, erred, listed_room, missed, store_round, store_tasks

TOO_EARLY = "It is too early to say that anything stands out."


def right(times, *values, child=1, **options):
    return [brewed(child, *values, **options) for _ in range(times)]


def wrong(times, number, *values, child=1, **options):
    return [erred(child, number, *(values or (0, 0)), **options) for _ in range(times)]


CASES = {
    "four attempts say nothing": (wrong(4, 8, 4, 5), []),
    "two mistakes make no number the hardest": (
        right(10, 3, 4) + right(3, 4, 4) + wrong(2, 8),
        [f"13 of 15 attempts were right. {TOO_EARLY}"],
    ),
    "the hardest number comes with the potion that was missed": (
        right(30, 3, 4) + right(6, 4, 4) + right(2, 3, given=5) + wrong(5, 8, 0, given=5) + wrong(2, 8)
        + right(20, 4, given=3),
        ["The class finds 8 hardest: 8 of 15 attempts were right. Go over 5 + ? = 8."],
    ),
    "a tie is a tie": (
        right(40, 3, 4) + right(5, 4, 4) + wrong(7, 8) + right(6, 4, 5) + wrong(7, 9),
        ["The class finds 8 and 9 hardest: 11 of 25 attempts were right. Go over ? + ? = 8 and ? + ? = 9."],
    ),
    "a number is not hard for being played by a weaker child": (
        right(40, 3, 4) + right(14, 4, 4, child=2) + wrong(8, 8, child=2),
        [f"54 of 62 attempts were right. {TOO_EARLY}"],
    ),
    "a child in trouble does not make their kind of mistake the class's": (
        right(20, 3, 4) + wrong(9, 7, 3, 4, reason="colour", child=2) + right(1, 3, 4, child=2),
        ["Spend some time with Bo (1 of 10 right)."],
    ),
    "a child with two right of five is not singled out": (
        right(8, 3, 4) + wrong(2, 7) + right(2, 3, 4, child=2) + wrong(3, 7, child=2),
        [f"10 of 15 attempts were right. {TOO_EARLY}"],
    ),
    "children who all miss half are not singled out": (
        [event for child in (1, 2) for event in right(20, 3, 4, child=child) + wrong(20, 7, child=child)],
        [f"40 of 80 attempts were right. {TOO_EARLY}"],
    ),
    "the kind of mistake": (
        right(20, 3, 4) + wrong(10, 7, 3, 4, reason="colour"),
        [
            "The commonest mistake is a right sum in the wrong colours (10 of 10 mistakes). "
            "Go over how colours mix."
        ],
    ),
    "a kind of mistake that only just leads is not named": (
        right(20, 3, 4) + wrong(6, 7, 3, 4, reason="colour") + wrong(4, 7, 4, 4),
        [f"20 of 30 attempts were right. {TOO_EARLY}"],
    ),
    "three cards": (
        right(20, 2, 2) + right(6, 1, 1, 2) + wrong(6, 4, 0, 0, 0),
        ["Adding three cards needs work: 6 of 12 attempts were right, against 20 of 20 with two."],
    ),
    "three cards are not compared with taking away": (
        right(20, 9, 4, op="take") + right(6, 1, 1, 3) + wrong(6, 5, 0, 0, 0),
        [f"26 of 32 attempts were right. {TOO_EARLY}"],
    ),
    "taking away, with a given number or without, is told once": (
        right(20, 1, 4) + right(6, 4, op="take", given=9) + wrong(6, 5, 9, 1, op="take"),
        ["Taking away needs work: 6 of 12 attempts were right, against 20 of 20 in adding two cards."],
    ),
    "a class that cannot find missing numbers is not called ready": (
        right(90, 3, 4) + right(3, 3, given=4) + wrong(5, 7, 7, given=4),
        [
            "Missing numbers, as in 4 + ? = 7, need work: 3 of 8 attempts were right, "
            "against 90 of 90 in adding two cards."
        ],
    ),
    "off by one in taking away, even below zero": (
        right(12, 4, op="take", given=4) + wrong(8, 0, 5, op="take", given=4),
        [
            "The commonest mistake is to be off by one (8 of 8 mistakes), mostly in taking away. "
            "Practise counting back."
        ],
    ),
    "a class that leans on the glow is not called ready": (
        right(20, 3, 4) + right(8, 3, 4, after_glow=True),
        ["8 of 28 right answers came only after a card glowed. Try an easier level."],
    ),
    "five right answers prove little": (right(5, 3, 4), [f"5 of 5 attempts were right. {TOO_EARLY}"]),
    "twenty": (right(20, 3, 4), ["In rounds, 20 of 20 attempts were right. The rounds can be harder."]),
    "a number that goes well": (
        right(40, 1, 4) + [event for n in (6, 7, 8) for event in right(14, 1, n - 1) + wrong(6, n)],
        ["Making 5 goes well: 40 of 40 attempts were right."],
    ),
}  # fmt: skip


async def findings_of(room, query=""):
    return (await room.api("GET", f"/report.json{query}"))["findings"]


async def test_the_sentences(server):
    said = {}
    for name, (events, _) in CASES.items():
        room = await listed_room(server, *["Mia", "Bo"][: max(event.player for event in events)])
        await store_round(room, events)
        findings = await findings_of(room)
        said[name] = [finding["text"] for finding in findings]
        for english, russian in zip(findings, await findings_of(room, "?language=ru"), strict=True):
            assert english["text"] != russian["text"]
            assert f"из {english['attempts']}" in russian["text"]
    assert said == {name: expected for name, (_, expected) in CASES.items()}


async def test_brews_that_were_passed_on_are_pointed_out(server):
    room = await listed_room(server, "Mia")
    await store_round(room, [*right(12, 3, 4), *(missed(1, 3, 4) for _ in range(6))], game="slow")
    (finding,) = await findings_of(room)
    assert "passed on 6 of the 18 right sums" in finding["text"]


async def test_those_who_hardly_played_are_named_however_much_else_there_is_to_say(server):
    room = await listed_room(server, "Mia", "Bo", "Cy", "Di", "Gone", "Fox", "Owl")
    await room.api("PATCH", "/players/5", {"removed": True})
    troubles = wrong(20, 8, 9, 0, op="take") + wrong(20, 7, 4, given=4) + wrong(9, 6, 1, 1, 5)
    pair = [ev.Joined(6, partner=7), *right(60, 3, 4, child=6)]
    await store_round(
        room, [*right(90, 3, 4), *troubles, *wrong(60, 7, child=2), *right(1, 3, 4, child=3), *pair]
    )
    *others, hardly = await findings_of(room)
    assert [finding["kind"] for finding in others] == ["taking", "missing_numbers", "struggling"]
    assert hardly["text"] == "Hardly played, or away: Di (0 answers), Cy (1 answer). A typical child gave 60."
    assert (hardly["kind"], hardly["players"]) == ("hardly_played", [4, 3])


async def test_nobody_is_named_for_a_round_at_another_table_or_once_they_have_left(server):
    room = await listed_room(server, "Mia", "Bo", "Cy")
    await store_round(room, right(20, 3, 4) + wrong(20, 7, child=2))
    assert [each["players"] for each in await findings_of(room)] == [[2], [3]]
    await room.api("PATCH", "/players/2", {"removed": True})
    assert [each["players"] for each in await findings_of(room, "?round=latest")] == [[]]


async def test_a_child_who_is_stuck_in_the_warm_up_is_named_though_their_races_went_well(server):
    room = await listed_room(server, "Mia", "Bo")
    await store_round(room, right(6, 1, 1) + right(6, 1, 1, child=2))
    await store_tasks(room, 1, right="1+2 " * 24, wrong="1+2 " * 6)
    await store_tasks(room, 2, right="1+2 " * 4, wrong="1+2 " * 16)
    report = await room.api("GET", "/report.json")
    assert [each["text"] for each in report["findings"]] == ["Spend some time with Bo (4 of 20 tasks right)."]
    flags = [(p["tasks_right"], p["tasks"], p["weak"], p["weak_in_tasks"]) for p in report["players"]]
    assert flags == [(24, 30, False, False), (4, 20, False, True)]


@pytest.mark.parametrize(
    ("right_tasks", "wrong_tasks", "said"),
    [
        ("7-3 9-6 8-3 " * 9 + "9-5 " * 2, "9-5 " * 7, "finds 4 hardest: 11 of 18 were right. Go over 9 − 5."),
        ("7-3 8-4 " * 30 + "9-6 " * 6 + "9-5 " * 2, "9-5 " * 7, "Go over 9 − 5: 2 of 9 recent tasks"),
        # Every child misses most on the step that they are learning.
        ("1+1 1+2 " * 20 + "9-5 9-6 " * 8, "9-5 9-6 " * 7, TOO_EARLY),
    ],
)
async def test_a_task_is_compared_with_others_of_its_step(server, right_tasks, wrong_tasks, said):
    room = await listed_room(server, "Mia")
    await store_tasks(room, 1, right_tasks, wrong_tasks)
    (finding,) = await findings_of(room)
    assert said in finding["text"]


async def test_a_red_cell_and_a_trend_need_more_than_a_few_slips(server):
    room = await listed_room(server, "Mia", "Bo", "Cy")
    for lesson, (bo_wrong, cy_wrong) in enumerate([(1, 1), (4, 16)], start=1):
        events = right(20, 3, 4) + right(20, 4, 4) + right(1, 4, 4, child=2) + wrong(2, 8, child=2)
        events += right(15, 3, 4, child=2) + wrong(bo_wrong, 7, child=2) + right(20 - cy_wrong, 4, 5, child=3)
        await store_round(room, [*events, *wrong(cy_wrong, 9, child=3), *wrong(1, 8)], lesson)
    await store_round(room, wrong(9, 7, child=3), 2)
    players = (await room.api("GET", "/report.json"))["players"]
    assert [[cell["number"] for cell in p["numbers"] if cell["weak"]] for p in players] == [[], [8], [7]]
    assert [p["trend"] and list(p["trend"].values()) for p in players] == [None, None, [19, 20, 4, 29]]
