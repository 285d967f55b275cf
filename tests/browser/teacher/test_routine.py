"""The warm-up, today's ten minutes, and levels that belong to the children."""

import re

from playwright.async_api import expect

from harness.chromium import Devices
from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher
from tests.support.server import running_server


async def test_one_click_runs_the_ten_minutes_through_a_restart_to_the_finale(browser, tmp_path, clock):
    devices = Devices(browser)
    try:
        async with running_server(tmp_path, clock, public=True) as server:
            room = await server.room(table_size=2, level="to-20")
            tablets = await room.tablets(4)
            teacher = await Teacher.open(devices, server, reduced_motion="reduce")
            page, wall = teacher.page, await teacher.projector()
            await page.bring_to_front()
            await teacher.button("routine.name").dblclick()
            await teacher.press("routine.open_settings")
            await teacher.select("routine.length", "5 minutes")
            await teacher.close_dialogs()
            await expect(page.get_by_role("timer")).to_have_text(re.compile(r"1:\d\d left \(4:\d\d in all\)"))
            await teacher.press("levels.for_table", table=1)
            await expect(teacher.picker).to_contain_text(teacher.words("table.lasts"))
            await teacher.close_dialogs()
            assert await tablets[0].answer() == "brewed"

        async with running_server(tmp_path, clock, server.port, public=True) as server:
            teacher.server = server
            room, stage = teacher.room, page.locator(".routine [aria-current]")
            await expect(page.locator(".routine")).to_contain_text("Press Resume to go on.")
            await teacher.press("resume")
            await expect(page.locator(".routine")).to_contain_text(teacher.words("routine.waits"))
            time_left = await page.get_by_role("timer").text_content()
            await page.wait_for_timeout(1600)  # a second, and a redraw
            assert await page.get_by_role("timer").text_content() == time_left
            tablets = [await room.tablet(token=tablet.token) for tablet in tablets]
            await expect(page.locator(".routine")).to_contain_text(teacher.words("routine.next.warm_up"))
            clock.advance(120_000)
            await expect(stage).to_have_text("Race")
            await classroom.brew_at_each_table(room, tablets)
            await expect(page.locator(".corks + .link-good + .score")).to_have_count(2)
            await expect(wall.locator(".feed li")).to_have_count(2)
            await expect(wall.locator(".feed")).not_to_contain_text("=")

            await room.api("POST", "/commands", {"do": "end", "table": 1})
            await expect(teacher.table(1).locator(".status")).to_have_text("Doing their own sums")
            await teacher.press("pause")
            await expect(page.locator(".tile .status")).to_have_text(["Paused", "Paused"])
            await teacher.press("routine.skip")
            await teacher.answer("routine.skip")
            await expect(page.locator(".finale strong")).to_have_text(["3", "2", "2 of 4"])
            await expect(wall.locator(".finale p")).to_have_text(["3 sums", "2 potions"])
            await expect(wall.locator(".vat-art")).to_have_css("--level", "1")
            await expect(wall.locator("bdi")).to_have_count(0)
            await expect(wall.locator(".raced .piece-prize")).to_be_visible()

            await teacher.press("routine.finish")
            await expect(page.locator(".score")).to_have_count(4)
            await expect(page.locator(".chip .done")).to_have_count(0)
            await expect(page.locator(".after-round p")).to_have_text("2 potions brewed.")
            await expect(teacher.button("start")).to_be_visible()
            await teacher.press("routine.name_of", count=5)
            await teacher.button("routine.skip").dblclick()
            await expect(stage).to_have_text("Race")
            await teacher.press("routine.open_settings")
            await teacher.select("routine.length", "10 minutes")
            await expect(page.get_by_role("timer", include_hidden=True)).to_have_text(re.compile(r"[78]:"))
            await expect(teacher.dialog.locator("option:disabled")).to_have_count(0)
            clock.advance(180_000)
            await expect(teacher.dialog.locator("option:disabled")).to_have_text(["5 minutes"])
            await teacher.close_dialogs()
            await teacher.press("routine.stop")
            await teacher.answer("routine.stop")
            await teacher.start()
            view = await tablets[0].fresh()
            assert not view["even"]
            assert min(potion["number"] for potion in view["potions"]) > 10
    finally:
        await devices.close()
    assert not devices.problems


async def test_a_new_class_warms_up_until_the_teacher_wants_all_eyes(devices, server):
    teacher = await Teacher.open(devices, server)
    page, room = teacher.page, teacher.room
    ada, ben = [await room.tablet(name=name) for name in ("Ada", "Ben")]
    assert await ada.answer() == "brewed"
    await classroom.get_stuck(ben)
    await expect(page.locator(".warm-up span:not(.button *)")).to_have_text(
        ["In the cauldron: 1", "working: 1", "stuck: 1"]
    )
    await expect(teacher.sign("Ben", "needs.stuck")).to_be_visible()
    await expect(teacher.chip("Ada").locator(".done")).to_have_text("1")
    await page.keyboard.press("Space")
    await ada.until_task(lambda task: task["paused"])
    await teacher.press("resume")
    await ada.until_task(lambda task: not task["paused"])

    await teacher.chip("Ben").click()
    task, in_hand = await ben.until_task(), teacher.dialog.locator(".task-in-hand")
    await expect(in_hand.locator("strong")).to_contain_text(f"? = {task['potion']['number']}")
    await expect(in_hand).to_contain_text(", ".join(str(card["value"]) for card in task["cards"]))
    await teacher.pick_level("tens", ".dialog")
    await expect(page.locator(".chip:has(.pinned) .name")).to_have_text(["Ben"])
    await ben.until_task(lambda task: task["n"] and max(card["value"] for card in task["cards"]) >= 20)
    await teacher.answer("step.free")
    await expect(teacher.dialog.locator(".picker-button")).to_contain_text("Adding within 5")
    await expect(page.locator(".chip .pinned")).to_have_count(0)
    await teacher.close_dialogs()

    await teacher.control("checkbox", "setup.even").check()
    await teacher.open_picker()
    await teacher.control("button", "level.auto", teacher.picker).click()
    await teacher.press("more.open")
    await teacher.control("checkbox", "more.warm_up").uncheck()
    await teacher.answer("deck.title")
    await expect(teacher.dialog).to_contain_text(teacher.words("deck.no_one_deck"))
    await expect(teacher.control("link", "deck.csv")).to_have_attribute("href", re.compile("add-within-5"))
    await ada.until_task(lambda task: not task["n"])
    settings = (await room.api("GET"))["settings"]
    assert (settings["even"], settings["level"]) == (True, "auto")
