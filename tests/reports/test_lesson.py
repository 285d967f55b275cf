"""A lesson that is played over real sockets, with known mistakes, and the report that it must give."""

import pytest

from harness.decks import deck

TOTALS = ("name", "points", "brewed", "late", "wrong", "missed")


def totals(entries):
    return [tuple(entry[field] for field in TOTALS) for entry in entries]


def cells(entry):
    """By number, the counts that are not 0."""
    fields = ("right", "after_glow", "missed")
    return {
        cell["number"]: {k: v for k, v in ({f: cell[f] for f in fields} | cell["wrong_by_kind"]).items() if v}
        for cell in entry["numbers"]
    }


async def catch_up(*tablets):
    for tablet in tablets:
        await tablet.fresh()


async def turn_up(tablet, *values_at):
    await tablet.until(lambda view: view["turn"] == tablet.player and not view.get("turning_back"))
    for card in [tablet.view["cards"][place]["id"] for place in values_at]:
        assert await tablet.move("flip", card=card) == "ok"


async def test_a_scripted_lesson_gives_exactly_the_expected_report(any_server, clock):
    room = await any_server.staged_room("7/2g 8/2g 9/2g:20 6/2g", "4b 3y 5b 3y 5b 4y 2b 4y 4b", colour=True)
    mia, bo, cy = [await room.tablet(name=name) for name in ("Mia", "Bo", "Cy")]
    bat = await room.tablet(picture="bat")
    everyone = (mia, bo, cy, bat)
    await room.start(*everyone, cards=9)

    assert await bo.shout(8, "4b 3y") == "wrong sum"
    assert await cy.shout(8, "3y 3y 2b") == "wrong count"
    clock.advance(2000)
    await catch_up(*everyone)
    before = mia.view
    assert await mia.shout(7, "4b 3y") == "brewed"
    assert await mia.shout(7, "4b 3y", before) == "late"  # her own potion: no second credit
    clock.advance(1000)
    assert await bo.shout(7, "4b 3y", before) == "late"
    assert await bo.shout(7, "5b 2b", before) == "wrong colour"
    assert await cy.shout(7, "4b 3y", before) == "late"
    assert await cy.shout(7, "4b 3y", before) == "late"  # once for each seat and potion
    await catch_up(*everyone)
    assert await cy.shout(8, "2b 3y") == "wrong sum"
    clock.advance(1000)
    assert await mia.shout(9, "5b 4y") == "brewed"
    await catch_up(*everyone)
    assert await cy.shout(8, "5b 4y") == "wrong sum"
    clock.advance(20_000)
    await bo.until(lambda view: view["glow"])
    assert await bo.shout(8, "5b 3y") == "brewed"

    in_progress = await room.api("GET", "/report.json")
    assert totals(in_progress["players"])[:3] == [
        ("Mia", 27, 2, 0, 0, 0),
        ("Bo", 8, 1, 1, 2, 0),
        ("Cy", 0, 0, 1, 3, 0),
    ]

    await room.do("end")
    slow = {"game": "slow", "colour": False, "deck": deck("8/2 5/2", "5 3 4 1 6")}
    await room.api("PATCH", body={"settings": slow})
    await room.start(*everyone)
    await turn_up(mia, 0, 1)
    assert await mia.move("pass") == "ok"
    clock.advance(2000)
    await turn_up(bo, 2, 3)
    clock.advance(1500)
    assert await bo.move("brew", number=5) == "brewed"

    report = await room.api("GET", "/report.json")
    players = report["players"]
    assert [player["id"] for player in players] == [tablet.player for tablet in everyone]
    assert totals(players) == [
        ("Mia", 27, 2, 0, 0, 1),
        ("Bo", 13, 2, 1, 2, 0),
        ("Cy", 0, 0, 1, 3, 0),
        ("Bat", 0, 0, 0, 0, 0),
    ]
    assert [cells(player) for player in players] == [
        {7: {"right": 1}, 8: {"missed": 1}, 9: {"right": 1}},
        {5: {"right": 1}, 7: {"right": 1, "colour": 1}, 8: {"after_glow": 1, "one_off": 1}},
        {7: {"right": 1}, 8: {"one_off": 1, "count": 1, "other": 1}},
        {},
    ]
    assert [(p["median_ms"], p["slow_median_ms"]) for p in players] == [
        (3000, None),
        (3000, 1500),
        (3000, None),
        (None, None),
    ]
    assert [[bond["cards"] for bond in p["bonds"]] for p in players] == [
        [[3, 4], [4, 5]],
        [[1, 4], [3, 4]],
        [[3, 4]],
        [],
    ]
    assert totals([report["everyone"]]) == [("Whole class", 40, 4, 2, 5, 1)]
    assert [finding["text"] for finding in report["findings"]] == [
        "5 of 11 attempts were right. It is too early to say that anything stands out.",
        "Hardly played, or away: Bat (0 answers). A typical child gave 4.",
    ]
    first, second = report["rounds"]
    assert (first["number"], second["number"]) == (1, 2)
    assert (await room.api("GET", f"/report.json?round={first['id']}"))["players"] == in_progress["players"]


async def test_a_late_answer_gives_way_to_a_brew_of_the_same_potion(server):
    room = await server.staged_room("7/2 9/2", "4 3 5 6 1")
    mia, bo = await room.tablets(2)
    await room.start(mia, bo, cards=5)
    before = bo.view
    assert await mia.shout(9, "4 5") == "brewed"
    assert await bo.shout(7, "4 3", before) == "late"
    assert await bo.shout(7, "6 1") == "brewed"
    reported = (await room.api("GET", "/report.json"))["players"][1]
    assert (reported["brewed"], reported["late"], reported["right"]) == (1, 0, 1)


async def test_a_claim_on_no_potion_is_wrong_but_makes_no_column(server):
    room = await server.staged_room("7/2", "4 3 5")
    mia = await room.tablet()
    await room.start(mia, cards=3)
    assert await mia.shout(9, "4 5") == "wrong no_such_potion"
    (reported,) = (await room.api("GET", "/report.json"))["players"]
    assert (reported["wrong"], reported["wrong_by_kind"]["other"], reported["numbers"]) == (1, 1, [])


@pytest.fixture
async def pair_at_play(server):
    """Fox has brewed 7 with Bee, and then 9 alone."""
    room = await server.staged_room("7/2 9/2", "4 3 5 4")
    fox = await room.tablet(picture="fox")
    for partner, number, cards in (("bee", 7, "4 3"), (None, 9, "5 4")):
        await fox.send("pair", picture=partner)
        await fox.until(lambda _, partner=partner: bool(fox.me()["partner"]) == bool(partner))
        await room.start(fox, cards=4)
        assert await fox.shout(number, cards) == "brewed"
        await room.do("end")
    return room


async def test_a_pair_is_reported_as_a_pair(pair_at_play):
    report = await pair_at_play.api("GET", "/report.json")
    assert totals(report["players"]) == [("Fox", 9, 1, 0, 0, 0), ("Bee", 0, 0, 0, 0, 0)]
    assert totals(report["pairs"]) == [("Fox and Bee", 7, 1, 0, 0, 0)]
    assert report["everyone"]["brewed"] == 2


async def test_an_erased_child_takes_their_pair_with_them(pair_at_play):
    await pair_at_play.api("DELETE", "/players/2")
    report = await pair_at_play.api("GET", "/report.json")
    assert totals(report["players"]) == [("Fox", 9, 1, 0, 0, 0)]
    assert (report["pairs"], cells(report["everyone"])) == ([], {9: {"right": 1}})


async def test_bots_and_the_teacher_are_left_out(server, clock):
    room = await server.staged_room("7/2 9/2 2/2", "4 3 5 4 1 1", bots=["sharp"])
    mia = await room.tablet(name="Mia")
    seat = await room.api("POST", "/teacher-seat")
    teacher = await room.tablet(token=seat["url"].partition("#seat=")[2])
    await room.start(mia, teacher, cards=2)
    assert await teacher.shout(7, "4 3") == "brewed"
    await room.deal(2)
    clock.advance(10_000)
    await mia.until(lambda _: mia.me(-1)["score"] or mia.me(-1)["muted"])
    report = await room.api("GET", "/report.json")
    assert totals(report["players"]) == [("Mia", 0, 0, 0, 0, 0)]
    assert (report["everyone"]["attempts"], report["everyone"]["numbers"]) == (0, [])
