import pytest

from tests.reports.stored import brewed, erred, listed_room, missed, store_round


def right(times, *values, child=1, **options):
    return [brewed(child, *values, **options) for _ in range(times)]


def wrong(times, number, *values, child=2, **options):
    return [erred(child, number, *values, **options) for _ in range(times)]


CASES = {
    "four attempts say nothing": (wrong(4, 8, 4, 5), []),
    "a number with four attempts is never the hardest": (
        wrong(4, 9, 1, 1) + right(3, 3, 4) + wrong(2, 7, 1, 1, child=3),
        ["The class finds 7 hardest: 3 of 5 attempts were right."],
    ),
    "the hardest goes by share, and the best is named": (
        right(10, 3, 4) + wrong(4, 7, 1, 1) + right(3, 4, 4) + wrong(2, 8, 1, 1, child=3) + right(5, 1, 4),
        [
            "The class finds 8 hardest: 3 of 5 attempts were right.",
            "Making 5 goes well: 5 of 5 attempts were right.",
        ],
    ),
    "a child in trouble, and the kind of mistake": (
        wrong(3, 7, 3, 4, reason="colour") + wrong(2, 8, 4, 5) + right(1, 1, 1, child=2),
        [
            "The commonest mistake is a right sum in the wrong colours (3 of 5 mistakes). "
            "Go over how colours mix.",
            "Spend some time with Bo (1 of 6 right).",
        ],
    ),
    "three cards": (
        right(4, 1, 1) + right(1, 1, 2) + right(3, 1, 1, 2) + wrong(2, 9, 1, 1, 1),
        ["Adding three cards needs work: 3 of 5 attempts were right, against 5 of 5 with two."],
    ),
    "three cards are not compared with taking away": (
        right(5, 9, 4, op="take") + right(3, 1, 1, 3) + wrong(2, 9, 1, 1, 1),
        ["8 of 10 attempts were right. No number stands out yet."],
    ),
    "taking away, with a given number or without, is told once": (
        right(4, 1, 1) + right(1, 1, 2) + right(3, 4, op="take", given=9) + wrong(2, 0, 9, 1, op="take"),
        ["Taking away needs work: 3 of 5 attempts were right, against 5 of 5 in adding two cards."],
    ),
    "a class that cannot find missing numbers is not called ready": (
        right(20, 1, 1) + right(3, 3, given=0) + wrong(2, 7, 7, given=4),
        [
            "Missing numbers, as in 4 + ? = 7, need work: 3 of 5 attempts were right, "
            "against 20 of 20 in adding two cards."
        ],
    ),
    "new recipes that go as well as adding are not named": (
        right(5, 1, 1) + right(5, 3, given=4) + right(5, 4, 4, op="take"),
        ["15 of 15 attempts were right. The class is ready for something harder."],
    ),
    "off by one in taking away, even below zero": (
        wrong(3, 0, 5, op="take", given=4) + wrong(2, 5, 3, 9, op="take", child=3),
        [
            "The commonest mistake is to be off by one (5 of 5 mistakes), mostly in taking away. "
            "Practise counting back."
        ],
    ),
    "a class that leans on the glow is not called ready": (
        right(5, 3, 4) + right(3, 3, 4, after_glow=True),
        ["3 of 8 right answers came only after a card glowed. Try an easier level."],
    ),
    "no mistakes": (right(5, 3, 4), ["5 of 5 attempts were right. The class is ready for something harder."]),
    "nothing stands out": (
        right(3, 3, 4) + wrong(2, 9, 1, 1),
        ["3 of 5 attempts were right. No number stands out yet."],
    ),
}


@pytest.mark.parametrize(("events", "expected"), CASES.values(), ids=CASES)
async def test_the_sentences(server, events, expected):
    room = await listed_room(server, "Mia", "Bo", "Cy")
    await store_round(room, events)
    findings = (await room.api("GET", "/report.json"))["findings"]
    assert [finding["text"] for finding in findings] == expected
    in_russian = (await room.api("GET", "/report.json?language=ru"))["findings"]
    for english, russian in zip(findings, in_russian, strict=True):
        assert english["text"] != russian["text"]
        assert f"из {english['attempts']}" in russian["text"]


async def test_brews_that_were_passed_on_are_pointed_out(server):
    room = await listed_room(server, "Mia", "Bo")
    await store_round(room, [*right(3, 3, 4), missed(2, 1, 4), missed(2, 2, 4)], game="slow")
    (finding,) = (await room.api("GET", "/report.json"))["findings"]
    assert "passed on 2 of the 5 right sums" in finding["text"]
