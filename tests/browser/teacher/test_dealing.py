import asyncio

from playwright.async_api import expect

from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher


async def setting_becomes(room, name, value):
    await room.live(lambda live: live["settings"][name] == value)


async def test_a_first_visit_reaches_the_first_card_in_three_clicks(devices, server):
    teacher = await Teacher.open(devices, server)
    await expect(teacher.page.locator(".address")).to_have_text(f"classroom.test:{server.port}")
    await expect(teacher.page.locator(".code")).to_have_text(teacher.room.code)
    await teacher.page.locator(".qr").evaluate("image => image.decode()")
    tablet = await teacher.room.tablet(name="Ada")

    await teacher.choose("level.make-10")
    await teacher.start()
    await teacher.deal()

    view = await tablet.until(lambda view: view["cards"])
    assert [potion["number"] for potion in view["potions"]] == [10, 10, 10]
    await expect(teacher.cards().first).to_have_accessible_name(f"Card {view['cards'][0]['value']}")


async def test_the_teacher_deals_sets_the_speed_pauses_ends_and_plays_again(devices, server, clock):
    room = await server.staged_room("7/2 9/2 20/2", "4 3 1 1 1 1 1 1 1 1 1 1")
    ada, ben = await room.tablet(name="Ada"), await room.tablet(name="Ben")
    teacher = await Teacher.open(devices, server)
    keyboard = teacher.page.keyboard
    await teacher.start()
    await expect(teacher.page.locator(".deal")).to_be_focused()
    await keyboard.press("Space")
    await teacher.deal()
    await expect(teacher.cards()).to_have_count(2)

    await ben.fresh()
    assert await ben.shout(9, "4 3") == "wrong sum"
    await expect(teacher.sign("Ben", "chip.muted")).to_be_visible()
    await ada.fresh()
    assert await ada.shout(7, "4 3") == "brewed"
    await expect(teacher.score("Ada")).to_have_text("7")
    await expect(teacher.sign("Ben", "chip.muted")).to_have_count(0)

    await teacher.press("pause")
    await ada.until(lambda view: view["phase"] == "paused")
    await expect(teacher.page.locator(".deal")).to_be_disabled()
    await teacher.press("resume")
    await expect(teacher.page.locator(".deal")).to_be_enabled()
    # The click left the focus on this button, and the space bar must not press it again.
    await keyboard.press("Space")
    assert (await ada.until(lambda view: view["cards"]))["phase"] == "playing"

    await teacher.control("checkbox", "timer").check()
    await setting_becomes(room, "deal_every_ms", 4000)
    await teacher.press("speed.slower")
    await setting_becomes(room, "deal_every_ms", 5000)
    dealt = len((await ada.fresh())["cards"])
    clock.advance(5000)
    await expect(teacher.cards().nth(dealt)).to_be_visible()
    await teacher.control("checkbox", "timer").uncheck()
    await setting_becomes(room, "deal_every_ms", None)
    await teacher.press("top.silence")
    await ada.until(lambda view: not view["options"]["sound"])

    await teacher.end()
    await expect(teacher.page.locator(".after-round")).to_contain_text(
        "1 potion brewed. The round ended early."
    )
    await expect(teacher.sign("Ada", "chip.first")).to_be_visible()
    await keyboard.press("Space")
    assert (await ada.fresh())["phase"] == "over"
    await teacher.choose("game.slow")
    await teacher.start("again")
    await expect(teacher.page.get_by_role("img", name="Face-down card")).to_have_count(12)
    await expect(teacher.score("Ada")).to_have_text("0")


async def test_live_updates_spare_typed_text_the_focus_and_a_click_in_progress(devices, server):
    room = await server.staged_room("20/2 7/2", "1 " * 10 + "4 3")
    ada = await room.tablet(name="Ada")
    await room.start(ada)
    teacher = await Teacher.open(devices, server)
    page = teacher.page

    await teacher.chip("Ada").click()
    field = teacher.control("textbox", "child.name")
    await field.click()
    await page.keyboard.type(" L")
    await room.deal(2)
    await expect(teacher.cards()).to_have_count(2)
    await page.keyboard.type("ee")
    await expect(field).to_have_value("Ada Lee")
    await page.keyboard.press("Enter")
    await ada.wait(lambda: ada.you["name"] == "Ada Lee")
    assert len((await ada.fresh())["cards"]) == 2, "a typed space dealt a card"
    await teacher.close_dialogs()
    await expect(teacher.chip("Ada Lee")).to_be_focused()

    await teacher.button("pause").hover()
    await page.mouse.down()
    await room.deal()
    await expect(teacher.cards()).to_have_count(3)
    await page.mouse.up()
    await ada.until(lambda view: view["phase"] == "paused")


async def test_the_keyboard_alone_runs_a_round(devices, server):
    room = await server.staged_room("7/2", "4 3 1")
    ada = await room.tablet()
    teacher = await Teacher.open(devices, server)
    keyboard = teacher.page.keyboard

    async def tab_to(control):
        await control.wait_for()
        for _ in range(40):
            await keyboard.press("Tab")
            if await control.evaluate("control => control === document.activeElement"):
                return
        raise AssertionError(f"Tab never reached {control}")

    await tab_to(teacher.button("start"))
    await keyboard.press("Space")
    await expect(teacher.page.locator(".deal")).to_be_focused()
    await tab_to(teacher.button("end.button"))
    await keyboard.press("Space")
    await expect(teacher.dialog).to_be_focused()
    for expected in ("close", "end.do", "cancel", "close", "end.do"):
        await keyboard.press("Tab")
        await expect(teacher.button(expected)).to_be_focused()
    await keyboard.press("Enter")
    assert (await ada.until(lambda view: view["phase"] == "over"))["cards"] == []


async def test_the_teacher_sees_who_needs_help_and_who_was_quicker(devices, server, clock):
    room = await server.staged_room("7/2 9/2", "4 3 5 4")
    ada, ben, cy = [await room.tablet(name=name) for name in ("Ada", "Ben", "Cy")]
    await room.start(ada, ben, cy)
    teacher = await Teacher.open(devices, server)
    needy = teacher.page.locator(".needs-help .chip")
    await expect(teacher.sign("Cy", "link.good").or_(teacher.sign("Cy", "link.slow"))).to_be_visible()
    await expect(needy).to_have_count(0)

    await classroom.race(room, ada, ben)
    live = await room.live(lambda live: live["tables"][0]["view"]["races"])
    gap_ms = live["tables"][0]["view"]["races"][0]["rivals"][0]["gap_ms"]
    behind = f"{gap_ms / 1000:g} s later" if gap_ms else "at the same moment"
    told = f"Potion 7: \u2068Ada\u2069 was first.\u2068Ben\u2069: {behind}."
    await expect(teacher.page.locator(".races li")).to_have_text(told)

    await cy.close()
    await expect(teacher.sign("Cy", "link.gone")).to_be_visible()
    await expect(needy).to_have_text(["Cy"])
    await expect(teacher.page.locator(".needy")).to_have_text(["offline:Cy"])
    clock.advance(121_000)
    await asyncio.gather(ada.fresh(), ben.fresh())
    await expect(teacher.page.locator(".needy")).to_have_text(["offline:Cy", "no try in 2 minutes:AdaBen"])
