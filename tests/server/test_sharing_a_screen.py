"""Who shares a screen is remembered, and a tablet in the corner calls those who have not practised."""

from potion_server.room.attendance import ABSENT_AFTER_MS
from potion_server.room.next_child import PRACTISED_SUMS

HOUR_MS = 60 * 60 * 1000


async def door(server, room, query=""):
    return (await server.stranger.get(f"/join/{room.code}/door{query}")).json()


async def circles(server, room):
    pictures = (await door(server, room))["pictures"]
    return {each["picture"]: each["shares_with"] for each in pictures if "shares_with" in each}


async def due(server, room):
    return [child["picture"] for child in (await door(server, room, "?due=1"))["due"]]


async def share(room, first, *others):
    seat = await room.tablet(picture=first)
    return [seat, *[await room.tablet(picture=other, beside=seat.player) for other in others]]


async def take_a_turn(room, picture, sums=PRACTISED_SUMS):
    child = await room.tablet(picture=picture, next_child=True)
    for _ in range(sums):
        assert await child.answer() == "brewed"
    await child.send("leave")
    await child.next("error")


async def listed(server, *names, **settings):
    room = await server.room(**settings)
    await room.api("POST", "/roster", {"names": names})
    return room, [player["picture"] for player in (await room.api("GET"))["players"]]


async def test_friends_stay_a_circle_while_one_is_away_and_not_once_each_has_a_tablet(server):
    room = await server.room()
    await share(room, "fox", "owl")
    assert [player["shares_with"] for player in (await room.live())["players"]] == [[2], [1]]
    await room.api("POST", "/lessons")
    await room.tablet(picture="fox")
    await room.api("POST", "/lessons")
    assert await circles(server, room) == {"fox": ["owl"], "owl": ["fox"]}
    await room.tablet(picture="fox")
    await room.tablet(picture="owl")
    assert await circles(server, room) == {}


async def test_a_new_friend_takes_the_old_ones_place(server):
    room = await server.room()
    await share(room, "fox", "owl")
    await room.api("POST", "/lessons")
    await share(room, "fox", "bee")
    assert await circles(server, room) == {"fox": ["bee"], "bee": ["fox"]}


async def test_fourteen_pairs_are_never_parted_and_each_child_has_their_own_evidence(server):
    room, pictures = await listed(server, *(f"Child {n}" for n in range(28)), warm_up=True)
    pairs = [await share(room, *pictures[n : n + 2]) for n in range(0, 28, 2)]
    for first, second in pairs:
        await first.answer()
        await second.answer(right=False)
    await room.api("POST", "/seating", {"by": "alike"})
    tables = {player["id"]: player["table"] for player in (await room.live())["players"]}
    assert all(tables[first.player] == tables[second.player] for first, second in pairs)
    assert len(set(tables.values())) >= 7
    assert all(len(each["facts"]) == 1 for each in (await room.api("GET", "/progress.json"))["players"])


async def test_the_corner_calls_the_longest_unpractised_first_and_everyone_again_tomorrow(server):
    room, (ada, bo, cy) = await listed(server, "Ada", "Bo", "Cy")
    await take_a_turn(room, bo)
    server.clock.advance(1000)
    await take_a_turn(room, ada, sums=1)
    assert await due(server, room) == [cy, ada]
    server.clock.advance(5 * HOUR_MS)  # a new lesson, on the same day
    assert await due(server, room) == [cy, ada]
    server.clock.advance(19 * HOUR_MS)
    assert await due(server, room) == [cy, bo, ada]
    assert (await door(server, room))["due"] == []


async def test_only_the_corners_child_gets_tasks_and_a_turn_there_parts_no_friends(server):
    room, (ada, bo) = await listed(server, "Ada", "Bo")
    await share(room, ada, bo)
    await room.api("POST", "/lessons")
    at_her_desk = await room.tablet(picture=ada)
    await take_a_turn(room, bo)
    assert at_her_desk.of_type("task") == []
    assert await circles(server, room) == {ada: [bo], bo: [ada]}


async def test_the_corner_takes_no_seat_that_is_in_use_or_locked(server):
    room, (ada, bo) = await listed(server, "Ada", "Bo")
    await (await room.tablet(picture=ada)).close()
    await room.live(lambda live: not live["players"][0]["connected"])
    assert await due(server, room) == [bo]
    early = await room.connect()
    await early.send("join", protocol=1, picture=ada, next_child=True)
    await early.next("waiting")
    await early.close()

    server.clock.advance(ABSENT_AFTER_MS)
    await room.api("PATCH", body={"locked": True})
    assert await due(server, room) == []
    await room.api("PATCH", body={"locked": False})
    assert await due(server, room) == [ada, bo]
    await take_a_turn(room, ada)
    assert await due(server, room) == [bo]


async def test_the_teachers_own_screen_has_the_names_with_no_page_open_and_a_stranger_has_none(server):
    room, _ = await listed(server, "Ada")
    own = await server.api("GET", f"/join/{room.code}/door?names=1&due=1")
    assert (own["pictures"][0]["name"], own["due"][0]["name"]) == ("Ada", "Ada")
    assert "Ada" not in str(await door(server, room, "?names=1&due=1"))
