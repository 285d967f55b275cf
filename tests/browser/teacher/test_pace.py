"""The brisk pace, for the class and for single tables."""

from playwright.async_api import expect

from tests.browser.teacher.driver import Teacher


async def paces_become(room, *paces):
    """As the server deals at each table."""
    await room.live(
        lambda live: tuple((each["deal_every_ms"], each["brisk"]) for each in live["tables"]) == paces
    )


async def test_brisk_outlasts_a_change_of_speed_and_each_table_shows_its_true_pace(devices, server):
    room = await server.room(table_size=2, deal_every_ms=8000, brisk=True)
    await room.start(*await room.tablets(4))
    await room.api("PUT", "/tables/2", {"deal_every_ms": 15_000})
    teacher = await Teacher.open(devices, server)
    timer, brisk = (teacher.control("checkbox", key) for key in ("timer", "speed.brisk"))
    own = teacher.table(2).locator(".own-settings")
    await paces_become(room, (8000, True), (15_000, False))
    await expect(own).to_have_text("A card every 15 s, not brisk")

    await teacher.press("speed.slower")
    await paces_become(room, (10_000, True), (10_000, True))
    await expect(own).to_have_count(0)
    await teacher.press("undo")
    await paces_become(room, (8000, True), (15_000, False))

    await brisk.uncheck()
    await paces_become(room, (8000, False), (15_000, False))
    await expect(own).to_have_text("A card every 15 s")
    await teacher.press("table.name", table=2)
    await brisk.check()
    await teacher.press("speed.faster")
    await paces_become(room, (8000, False), (10_000, True))
    await expect(own).to_have_text("A card every 10 s, brisk")

    await teacher.press("table.settings", table=2)
    await teacher.select("speed.label", "A card every 8 s")
    await paces_become(room, (8000, False), (8000, True))
    await teacher.control("checkbox", "speed.brisk_explained").uncheck()
    await room.live(lambda live: live["tables"][1]["own"] == {})
    await teacher.close_dialogs()

    await teacher.press("all_tables")
    await brisk.check()
    await timer.uncheck()
    await expect(brisk).to_be_disabled()
    await timer.check()
    await paces_become(room, (8000, True), (8000, True))
