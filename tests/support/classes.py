"""A small class that has done a little of everything, for tests that move it, save it or restore it."""

DAY_MS = 24 * 60 * 60 * 1000


async def class_that_has_played(server, name="Owls", children=("Zenobia", "Bo")):
    """The first child has done three tasks and brewed a 7. The tablets are gone."""
    room = await server.staged_room("7/2 9/2", "4 3 5 4", name=name, warm_up=True)
    await room.api("POST", "/roster", {"names": list(children)})
    first, second = await room.tablet(picture="fox"), await room.tablet(picture="panda")
    for _ in range(3):
        await first.answer()
    await room.start(first, second, cards=4)
    assert await first.shout(7, "4 3") == "brewed"
    await room.do("end")
    await first.close()
    await second.close()
    return room


async def progress_of(room):
    """Each child's step and facts, by name."""
    players = (await room.api("GET", "/progress.json"))["players"]
    return {each["name"]: (each["step"], each["pinned"], each["facts"]) for each in players}


async def points_in(room):
    return {each["name"]: each["points"] for each in (await room.api("GET", "/report.json"))["players"]}


async def pictures_in(room):
    return {each["name"]: each["picture"] for each in (await room.api("GET"))["players"]}


async def class_names(server):
    """Archived ones are in brackets."""
    rooms = (await server.api("GET", "/api/rooms"))["rooms"]
    return sorted(f"[{each['name']}]" if each["archived"] else each["name"] for each in rooms)
