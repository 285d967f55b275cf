import asyncio

from playwright.async_api import expect

from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher

HOSTILE = ("<img src=x onerror=alert(1)>", "=1+1 {name} $&", "שרה 123", "W" * 60)


async def phases_become(room, *phases):
    await room.live(lambda live: tuple(table["view"]["phase"] for table in live["tables"]) == phases)


async def test_a_class_of_28_from_the_pasted_list_to_the_practice_round(devices, server):
    room = await server.room(deal_every_ms=None)
    names = classroom.NAMES["en"]
    teacher = await Teacher.open(devices, server)
    page = teacher.page
    await teacher.paste_list("\n".join(["Amelai", *names[1:], "Nobody"]))
    await teacher.fill("roster.name", "Amelia", number=1)
    await teacher.control("checkbox", "roster.keep", number=29).uncheck()
    assert (await room.api("GET"))["players"] == []
    await teacher.answer("roster.save", count=28)
    await expect(teacher.message).to_contain_text("28 children added")
    sheet = await teacher.control("link", "children.print").get_attribute("href")
    assert "Maximilian" in (await server.http.get(sheet)).text
    await teacher.close_dialogs()

    tablets = await classroom.seat_the_list(room)
    await expect(page.locator("[data-table] .chip")).to_have_count(28)
    await teacher.start()
    first_seating = await teacher.seating()
    assert [len(table) for table in first_seating] == [4] * 7
    assert set().union(*first_seating) == set(names)
    for table in range(1, 8):
        await expect(teacher.table(table)).to_be_in_viewport(ratio=1)
    await classroom.shout_wrongly(room, tablets[3])
    await classroom.brew_at_each_table(room, [tablet for tablet in tablets if tablet is not tablets[3]], 2)
    await teacher.end()
    await expect(page.locator(".after-round")).to_contain_text("14 potions brewed.")

    await teacher.press("seating.alike")
    await expect(page.locator(".after-round")).to_have_count(0)
    await teacher.start()
    assert await teacher.seating() != first_seating
    await asyncio.gather(*(tablet.fresh() for tablet in tablets))
    await classroom.brew_at_each_table(room, tablets)
    await teacher.end()

    await teacher.control("link", "after.report").click()
    await expect(page.get_by_role("rowheader", name="Maximilian").first).to_be_visible()
    await page.go_back()
    await teacher.press("after.practise")
    await expect(teacher.message).to_contain_text("round")
    # Like with like has made tables of three.
    await phases_become(room, *["playing"] * 9)
    await expect(page.locator('.tile[data-phase="playing"]')).to_have_count(9)


async def test_tables_are_reseated_and_commanded_one_by_one(devices, server):
    room = await server.room(deal_every_ms=None)
    tablets = {name: await room.tablet(name=name) for name in classroom.NAMES["en"][:8]}
    teacher = await Teacher.open(devices, server)
    await teacher.press("more.open")
    await teacher.select("more.table_size", "4")
    await teacher.close_dialogs()
    await teacher.table(2).wait_for()
    dragged, tapped, *_ = sorted((await teacher.seating())[0])

    await teacher.chip(dragged).drag_to(teacher.table(2))
    await tablets[dragged].until(lambda view: view["table"] == 2)
    await teacher.chip(tapped).click()
    await teacher.answer("child.new_table")
    alone = tablets[tapped]
    await alone.until(lambda view: view["table"] == 3)
    await teacher.press("table.settings", table=3)
    await teacher.pick_level("make-10", ".dialog")
    await teacher.close_dialogs()
    await teacher.start()
    assert {potion["number"] for potion in (await alone.fresh())["potions"]} == {10}

    await teacher.deal()
    await teacher.press("table.deal", table=2)
    await expect(teacher.cards(2)).to_have_count(2)
    await teacher.press("table.pause", table=1)
    await teacher.press("table.end", table=2)
    await teacher.answer("end.do")
    await phases_become(room, "paused", "over", "playing")
    await teacher.press("table.name", table=3)
    await teacher.button("all_tables").wait_for()
    await teacher.page.keyboard.press("Space")
    await expect(teacher.cards(3)).to_have_count(2)
    await teacher.control("checkbox", "timer").check()
    live = await room.live(lambda live: live["tables"][2]["deal_every_ms"])
    assert [table["deal_every_ms"] for table in live["tables"]] == [None, None, 4000]
    assert len(live["tables"][0]["view"]["cards"]) == 1
    await teacher.press("table.pause", table=3)
    await phases_become(room, "paused", "over", "paused")

    await teacher.press("all_tables")
    await teacher.end()
    await teacher.press("seating.shuffle")
    await expect(teacher.dialog).to_contain_text(
        "The tables that you arranged (Table 1, Table 2) are broken up"
    )
    await teacher.answer("seating.shuffle")
    await expect(teacher.message).to_contain_text(teacher.words("seating.done.own", tables="Table 3"))
    await expect(teacher.control("img", "seating.arranged")).to_have_count(1)
    *shuffled, kept = await teacher.seating()
    assert (sorted(map(len, shuffled)), kept) == ([3, 4], {tapped})


async def test_a_child_is_given_a_picture_removed_brought_back_handed_on_and_erased(devices, server):
    room = await server.room()
    ada = await room.tablet(name="Ada", picture="fox")
    teacher = await Teacher.open(devices, server)

    await teacher.chip("Ada").click()
    await teacher.answer("child.picture")
    await teacher.dialog.get_by_role("button", name="Whale").click()
    await ada.wait(lambda: ada.you["picture"] == "whale")
    await teacher.answer("child.remove")
    assert (await ada.next("error"))["error"] == "removed"
    await teacher.press("undo")
    await room.live(lambda live: not live["players"][0]["removed"])
    ada = await room.tablet(token=ada.token)

    refused, allowed = await room.connect(), await room.connect()
    await refused.send("join", protocol=1, picture="whale")
    await teacher.press("request.deny")
    assert (await refused.next("error"))["error"] == "not_approved"
    await expect(teacher.button("request.deny")).to_have_count(0)
    await allowed.send("join", protocol=1, picture="whale")
    await teacher.press("request.approve")
    assert (await allowed.next("welcome"))["player"] == ada.player

    await teacher.chip("Ada").click()
    await teacher.answer("child.release")
    assert (await allowed.next("error"))["error"] == "bad_token"
    assert (await room.tablet(picture="whale")).player == ada.player

    await teacher.control("checkbox", "join.lock").check()
    await room.live(lambda live: live["locked"])
    await teacher.chip("Ada").click()
    await teacher.answer("erase")
    await teacher.answer("cancel")
    await teacher.button("child.remove").wait_for()
    assert len((await room.api("GET"))["players"]) == 1
    await teacher.answer("erase")
    await teacher.button("cancel").wait_for()
    await teacher.answer("erase")
    await expect(teacher.page.locator(".dialog")).to_have_count(0)
    await expect(teacher.message).to_contain_text("\u2068Ada\u2069 is erased.")
    assert (await room.live())["players"] == []


async def test_names_stay_text_and_within_the_screen(devices, server):
    room = await server.staged_room("7/2 9/2", "4 3 5 4")
    await room.api("PATCH", "", {"name": "<b>" + "2" * 57})
    tablets = [await room.tablet(name=name) for name in HOSTILE]
    teacher = await Teacher.open(devices, server)
    wall = await teacher.projector()
    await expect(wall.locator(".crowd bdi")).to_have_text(list(HOSTILE))
    await teacher.start()
    await classroom.race(room, tablets[0], tablets[1])

    await expect(teacher.page.locator(".chips bdi")).to_have_text(list(HOSTILE))
    for name in HOSTILE[:2]:
        await expect(teacher.page.locator(".races")).to_contain_text(f"\u2068{name}\u2069")
    await expect(wall.locator(".feed bdi")).to_have_text(HOSTILE[0])
    await teacher.chip(HOSTILE[3]).click()
    await expect(teacher.button("close")).to_be_in_viewport(ratio=1)
    for page in (teacher.page, wall):
        await expect(page.locator("img[src=x], b")).to_have_count(0)
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")


async def test_classes_last_and_the_page_returns_to_the_one_in_use(devices, server):
    teacher = await Teacher.open(devices, server)
    page, first = teacher.page, teacher.room
    shown = page.locator(".class-button")
    await teacher.open_classes()
    await teacher.fill("classes.name", "1A")
    await teacher.answer("rename")
    await teacher.fill("classes.new_name", "2B")
    await teacher.answer("classes.make")
    await expect(shown).to_have_text("2B")
    assert (await teacher.room.api("GET"))["settings"]["brisk"]
    await teacher.open_classes()
    await teacher.dialog.get_by_role("button", name="1A").click()
    await expect(shown).to_have_text("1A")
    await page.reload()
    await expect(shown).to_have_text("1A")
    assert len((await server.api("GET", "/api/rooms"))["rooms"]) == 2

    await teacher.open_classes()
    await teacher.answer("lesson.new")
    await teacher.button("cancel").wait_for()
    lesson = (await first.live())["lesson"]
    await teacher.answer("lesson.new")
    await expect(teacher.message).to_contain_text("A new lesson has begun.")
    assert (await first.live())["lesson"] == lesson + 1

    await teacher.open_classes()
    await teacher.answer("classes.erase")
    await teacher.answer("erase")
    await expect(shown).to_have_text("2B")
    await expect(teacher.message).to_contain_text("\u20681A\u2069 is erased.")
    assert await first.refusal("GET") == (404, "no_such_room")
