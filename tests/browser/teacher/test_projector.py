from playwright.async_api import expect

from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher

CONTROLS = "a, button, input, select, [tabindex]"


async def test_the_projector_shows_the_code_then_the_shared_cauldron_and_never_a_mistake(devices, server):
    room = await server.staged_room("7/2 9/2 5/2", "4 3 5 4 2 3", table_size=2, glow=False)
    tablets = [await room.tablet(name=name) for name in ("Ada", "Ben", "Cy", "Di")]
    teacher = await Teacher.open(devices, server)
    wall, one = await teacher.projector(), await teacher.projector("?table=2")
    await expect(wall.locator(".code")).to_have_text(room.code)
    await expect(wall.locator(".crowd li")).to_have_count(4)

    await room.start(*tablets, cards=2)
    winner, loser = (tablet for tablet in tablets if tablet.view["table"] == 2)
    await expect(one.locator(".board-card")).to_have_count(2)
    before = await one.locator("main").inner_html()
    assert await loser.shout(9, "4 3") == "wrong sum"
    # Anything that the mistake changed has been drawn by the time that a later change is.
    await room.do("pause")
    await expect(one.locator(".pill")).to_have_text("Paused")
    await room.do("resume")
    await expect(one.locator(".pill")).to_have_count(0)
    assert await one.locator("main").inner_html() == before

    empty = await wall.locator(".piece-cauldron").inner_html()
    await classroom.brew_at_each_table(room, [tablet for tablet in tablets if tablet is not loser])
    await expect(wall.locator(".pot p")).to_have_text("2 potions")
    assert await wall.locator(".piece-cauldron").inner_html() != empty
    await expect(one.locator(".feed li")).to_have_text([f"4 + 3 = 7{winner.you['name']}"])

    await room.do("end")
    await room.api("PATCH", "", {"settings": {"language": "ru"}})
    for page, potions in ((wall, "2 зелья"), (one, "1 зелье")):
        await expect(page.locator(".over .pot p")).to_have_text(potions)
        await expect(page.locator(f"bdi, {CONTROLS}")).to_have_count(0)
