"""A tablet in the corner calls the children one by one."""

from playwright.async_api import expect

from tests.browser.teacher.driver import Teacher


async def test_the_corner_calls_each_child_gives_them_their_minutes_and_goes_on_after_a_reload(
    open_room, devices, server
):
    room = await open_room()
    await room.api("POST", "/roster", {"names": ["Ada", "Bo"]})
    await room.own("panda", language="de")
    tablet = await room.blank_tablet(clock=True)
    page, called = tablet.page, tablet.find(".call [data-picture]")
    await page.goto(room.url)
    await tablet.press("corner")
    await tablet.press("minutes-3")
    await expect(called).to_have_attribute("data-picture", "fox")
    await tablet.press("no")
    await expect(called).to_have_attribute("data-picture", "panda")
    await expect(page.locator("html")).to_have_attribute("lang", "de")
    await page.clock.run_for(600)  # or a second click on the same spot counts as a slip
    await tablet.press("yes")
    await tablet.skip_tutorial()
    await tablet.task()
    await expect(tablet.find('[data-action="share"]')).to_be_hidden()

    # When the time is up, the child may finish the sum in hand.
    await page.clock.set_system_time(await page.evaluate("Date.now() / 1000") + 3 * 60)
    await page.reload()
    await tablet.task()
    await page.clock.run_for(300)  # the corner looks at the time four times a second
    await tablet.answer(wait=False)
    await expect(tablet.find(".thanks .pill")).to_contain_text("1")
    await page.reload()
    await tablet.wait_for("nobody")

    # One who was not here is called again later. If they walk away they get no praise, and stay due.
    for walks_away in (True, False):
        await page.clock.set_system_time(await page.evaluate("Date.now() / 1000") + 30 * 60)
        await expect(called).to_have_attribute("data-picture", "fox")
        if walks_away:
            await tablet.press("yes")
            await tablet.wait_for("tutorial")
            await page.clock.set_system_time(await page.evaluate("Date.now() / 1000") + 4 * 60)
            assert await tablet.wait_for("nobody", "thanks") == "nobody"
    progress = (await room.api("GET", "/progress.json"))["players"]
    assert [len(child["facts"]) for child in progress] == [0, 1]
    assert not any(player["claimed"] for player in await room.players())

    teacher = await Teacher.open(devices, server)
    await expect(teacher.page.locator(".seating")).to_contain_text("with their sums: \u2068Bo\u2069 (1)")

    await page.bring_to_front()
    await tablet.press("corner")
    await tablet.press("stop")
    await tablet.wait_for("picker")
    await page.reload()
    await tablet.wait_for("picker")
