"""The dialogs that keep a class from year to year, as part of the walk through every screen."""


async def walk(teacher, see_dialog, fox):
    """It needs a class in the lobby, where the child named `fox` has that picture. It stays on that class."""
    server = teacher.server
    other = await server.room("2B")
    await other.api("POST", "/roster", {"names": ["Maximiliana Featherstonehaugh"]})
    await (await server.room("Owls 2025–26")).api("PATCH", body={"archived": True})
    copies = server.services.registry.copies
    for why in ("daily", "replaced"):
        copies.make(why)

    await teacher.open_classes()
    await teacher.dialog.locator("summary").click()
    await see_dialog("classes", ".kept")
    await teacher.answer("backups.title")
    await see_dialog("backups", ".kept small")
    await teacher.answer("close")
    await teacher.answer("stand_in.title")
    await teacher.answer("stand_in.make")
    await see_dialog("stand-in", ".secret")
    await teacher.close_dialogs()

    await teacher.chip(fox).click()
    await teacher.answer("move.title")
    await teacher.dialog.get_by_role("button", name="2B").click()
    await see_dialog("move-child", ".pictures")
    await teacher.close_dialogs()
