"""Moving a child, moving a class up a year, and the archive."""

import asyncio

from sqlalchemy import select

from harness.client import Room
from potion_server.protocol.pictures import PICTURES
from potion_server.storage.schema import summaries
from tests.support.classes import (
    DAY_MS,
    class_names,
    class_that_has_played,
    pictures_in,
    points_in,
    progress_of,
)
from tests.support.disks import files_holding, full_for
from tests.support.server import running_server


async def move(source, player, target, **more):
    return (await source.api("POST", f"/players/{player}/move", {"to": target.code, **more}))["player"]


async def move_up(room, name):
    return Room(room.client, (await room.api("POST", "/move-up", {"name": name}))["code"])


async def days_summed_up(room, player):
    """Of one child: each lesson's id, in the order of time."""
    id = (await room.client.services.registry.find(room.code)).record.id
    query = select(summaries.c.lesson).where(summaries.c.room_id == id, summaries.c.player == player)
    return await room.client.services.store.read(lambda db: db.scalars(query.order_by(summaries.c.at)).all())


async def test_a_child_moves_with_their_animal_and_progress_and_the_old_class_keeps_its_results(
    any_database, clock, no_crashes
):
    async with running_server(any_database, clock) as server:
        owls, bees = await class_that_has_played(server), await server.room("Bees", warm_up=True)
        await owls.api("PATCH", "/players/1", {"step": "one-less"})
        known, tablet = (await progress_of(owls))["Zenobia"], await owls.tablet(picture="owl")
        assert known[2]
        id = await move(owls, 1, bees)
        assert (await progress_of(bees), await pictures_in(bees)) == ({"Zenobia": known}, {"Zenobia": "fox"})
        assert "Zenobia" not in await progress_of(owls)
        assert (await points_in(owls))["Zenobia"] == 7
        assert (await owls.live())["cauldron"] == 3
        assert ((await bees.live())["cauldron"], await days_summed_up(bees, id)) == (0, [-1])
        assert await owls.refusal("PATCH", "/players/1", {"removed": False}) == (409, "child_has_moved")
        assert not tablet.closed
    async with running_server(any_database, clock) as server:
        bees = Room(server, bees.code)
        assert await progress_of(bees) == {"Zenobia": known}
        assert await (await bees.tablet(picture="fox")).answer() == "brewed"


async def test_a_child_who_moves_back_has_one_record_with_the_work_of_both_classes(server, clock):
    owls, bees = await class_that_has_played(server), await server.room("Bees", warm_up=True)
    id = await move(owls, 1, bees)
    clock.advance(DAY_MS)
    tablet = await bees.tablet(picture="fox")
    for _ in range(4):
        await tablet.answer()
    known = await progress_of(bees)
    assert await move(bees, id, owls) == 1
    assert (await tablet.next("error"))["error"] == "removed"
    assert (await progress_of(owls))["Zenobia"] == known["Zenobia"]
    assert await points_in(owls) == {"Zenobia": 7, "Bo": 0}
    assert await days_summed_up(owls, 1) == [1, -1]


async def test_undoing_a_move_leaves_both_classes_as_they_were(server):
    owls, bees = (
        await class_that_has_played(server),
        await class_that_has_played(server, "Bees", ["Al", "Di"]),
    )
    before = [(await progress_of(room), await pictures_in(room)) for room in (owls, bees)]
    assert await owls.refusal("POST", "/players/1/move", {"to": bees.code}) == (409, "picture_taken")
    id = await move(owls, 1, bees, picture="cat")
    assert (await pictures_in(bees))["Zenobia"] == "cat"
    await move(bees, id, owls, picture="fox")
    assert [(await progress_of(room), await pictures_in(room)) for room in (owls, bees)] == before
    assert len((await bees.live())["players"]) == 2
    assert (await owls.live())["cauldron"] == 3


async def test_a_move_does_not_draw_out_the_other_classs_last_lesson(server, clock):
    owls, bees = await class_that_has_played(server), await server.room("Bees")
    clock.advance(DAY_MS)
    await move(owls, 1, bees)
    assert (await bees.live())["lesson"] == 2


async def test_a_move_that_is_refused_or_fails_leaves_the_child_where_they_were(server):
    owls, bees, full, old = await class_that_has_played(server), *[await server.room() for _ in range(3)]
    await full.api("POST", "/roster", {"names": [f"Child {n}" for n in range(len(PICTURES))]})
    await old.api("PATCH", body={"archived": True})
    before = await progress_of(owls)
    for to, why in (
        (owls.code, "already_in_class"),
        (full.code, "too_few_pictures"),
        (old.code, "class_archived"),
        ("000000", "no_such_room"),
    ):
        assert (await owls.refusal("POST", "/players/1/move", {"to": to}))[1] == why
    with full_for(server, "desks"):
        assert await owls.refusal("POST", "/players/1/move", {"to": bees.code}) == (503, "disk_full")
    assert (await progress_of(owls), await progress_of(bees)) == (before, {})
    await owls.api("POST", "/release")
    await owls.start(await owls.tablet(picture="fox"))
    assert await owls.refusal("POST", "/players/1/move", {"to": bees.code}) == (409, "end_the_round_first")


async def test_asking_twice_at_once_moves_a_child_or_a_class_once(server):
    owls, bees = await class_that_has_played(server), await server.room("Bees")
    for path, body in (("/players/1/move", {"to": bees.code}), ("/move-up", {"name": "Hawks"})):
        answers = await asyncio.gather(*(server.http.post(owls.path + path, json=body) for _ in range(2)))
        assert sorted(answer.is_success for answer in answers) == [False, True]
    assert await class_names(server) == ["Bees", "Hawks", "[Owls]"]
    assert (list(await progress_of(bees)), list(await progress_of(owls))) == (["Zenobia"], ["Bo"])


async def test_a_class_moves_up_twice_and_each_year_keeps_its_own_report(any_server, clock):
    owls = await class_that_has_played(any_server, children=("Zenobia", "Bo", "Gone"))
    await owls.api("PATCH", "/players/3", {"removed": True})
    await owls.api("PATCH", "/players/2", {"table": 2})
    known, settings = await progress_of(owls), (await owls.api("GET"))["settings"]
    hawks = await move_up(owls, "Hawks")
    live = await hawks.live()
    assert (len(live["players"]), live["arranged"]) == (2, (await owls.live())["arranged"])
    assert (await progress_of(hawks), (await hawks.api("GET"))["settings"]) == (known, settings)
    assert (await points_in(hawks), await points_in(owls)) == (
        {"Zenobia": 0, "Bo": 0},
        {"Zenobia": 7, "Bo": 0},
    )
    clock.advance(365 * DAY_MS)
    await (await hawks.tablet(picture="fox")).answer()
    eagles = await move_up(hawks, "Eagles")
    assert await class_names(any_server) == ["Eagles", "[Hawks]", "[Owls]"]
    assert await pictures_in(eagles) == {"Zenobia": "fox", "Bo": "panda"}
    assert len(await days_summed_up(eagles, 1)) == 2


async def test_a_move_up_that_fails_leaves_no_class_behind(server):
    owls = await class_that_has_played(server)
    await progress_of(owls)
    with full_for(server, "desks"):
        assert await owls.refusal("POST", "/move-up", {"name": "Hawks"}) == (503, "disk_full")
    assert await class_names(server) == ["Owls"]


async def test_an_archived_class_takes_no_tablets_until_it_is_brought_back(server):
    room = await server.room("Owls")
    tablet = await room.tablet()
    await room.start(tablet)
    assert await room.refusal("PATCH", body={"archived": True}) == (409, "end_the_round_first")
    await room.do("end")
    assert (await room.refusal("PATCH", body={"archived": True, "settings": {"game": "chess"}}))[0] == 400
    assert await class_names(server) == ["Owls"]
    await room.api("PATCH", body={"archived": True})
    assert (
        (await tablet.next("error"))["error"] == await room.join_error(token=tablet.token) == "no_such_room"
    )
    assert (await server.stranger.get(f"/join/{room.code}/door")).status_code == 404
    await room.api("PATCH", body={"archived": False})
    assert (await room.tablet(token=tablet.token)).player == tablet.player


async def test_erasing_a_child_reaches_their_earlier_classes_but_never_a_later_one(server, data_folder):
    owls, bees = await class_that_has_played(server), await server.room("Bees")
    hawks = await move_up(owls, "Hawks")
    await move(hawks, 1, bees)
    assert (await owls.api("DELETE", "/players/2"))["still_in"] == [{"code": hawks.code, "name": "Hawks"}]
    assert list(await progress_of(hawks)) == ["Bo"]
    assert await bees.api("DELETE", "/players/1") == {"pending": False}
    assert (await points_in(owls), files_holding(data_folder, "Zenobia")) == ({}, [])


async def test_a_removed_childs_picture_is_given_out_last_and_they_come_back_with_another(server):
    room = await server.room()
    await room.api("POST", "/roster", {"names": [f"Child {n}" for n in range(len(PICTURES) - 1)]})
    for gone in (1, 2):
        await room.api("PATCH", f"/players/{gone}", {"removed": True})
    await room.api("POST", "/roster", {"names": ["Ada", "Teo"]})
    assert (await room.tablet(picture="fox")).me()["name"] == "Teo"
    await room.api("PATCH", "/players/1", {"removed": False})
    pictures = await pictures_in(room)
    assert (pictures["Ada"], pictures["Child 0"]) == (PICTURES[-1], "panda")
    assert await room.refusal("POST", "/roster", {"names": ["Child 1"]}) == (409, "too_few_pictures")
    assert await room.refusal("PATCH", "/players/2", {"removed": False}) == (409, "too_few_pictures")
