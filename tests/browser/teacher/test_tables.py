"""Where the controls for the whole class meet single tables."""

from playwright.async_api import expect

from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher


async def tables_become(room, field, *values):
    await room.live(lambda live: tuple(table[field] for table in live["tables"]) == values)


async def seat(room, count):
    return [await room.tablet(name=name) for name in classroom.NAMES["en"][:count]]


async def test_the_timer_reaches_every_table_and_a_level_given_on_purpose_stays(devices, server):
    room = await server.room(table_size=2, deal_every_ms=10_000)
    await seat(room, 4)
    await room.api("PUT", "/tables/2", {"level": "to-5"})
    teacher = await Teacher.open(devices, server)
    timer = teacher.control("checkbox", "timer")
    await teacher.start()
    await teacher.press("table.name", table=2)
    await teacher.press("speed.slower")
    await tables_become(room, "deal_every_ms", 10_000, 15_000)
    await teacher.press("all_tables")
    await timer.uncheck()
    await tables_become(room, "deal_every_ms", None, None)
    await tables_become(room, "own", {}, {"level": "to-5"})
    await teacher.press("undo")
    await tables_become(room, "deal_every_ms", 10_000, 15_000)
    await teacher.press("speed.faster")
    await tables_become(room, "deal_every_ms", 8000, 8000)

    await timer.uncheck()
    await tables_become(room, "deal_every_ms", None, None)
    await room.api("PUT", "/tables/1", {"deal_every_ms": 15_000})
    await expect(timer).to_be_checked()
    await teacher.press("more.open")
    await teacher.select("speed.label", "A card every 10 s")
    await tables_become(room, "deal_every_ms", 10_000, 10_000)
    await teacher.close_dialogs()

    await teacher.end()
    await teacher.choose("level.to-20")
    await expect(teacher.message).to_contain_text("These keep their own choice: Table 2.")
    assert [table["own"] for table in (await room.live())["tables"]] == [{}, {"level": "to-5"}]
    await teacher.press("all.reach")
    await tables_become(room, "own", {}, {})


async def test_an_arranged_table_is_marked_and_is_not_broken_up_by_one_click(devices, server):
    room = await server.room(table_size=2)
    await seat(room, 6)
    teacher = await Teacher.open(devices, server)
    pins = teacher.control("img", "seating.arranged")
    await teacher.table(3).wait_for()
    await expect(pins).to_have_count(0)
    await room.api("PUT", "/tables/2", {"level": "to-5"})
    await expect(teacher.control("img", "seating.arranged", teacher.table(2))).to_be_visible()
    await expect(pins).to_have_count(1)
    await expect(teacher.page.locator(".seating > .hint")).to_contain_text("comes back next lesson")

    await teacher.press("more.open")
    await teacher.select("more.table_size", "3")
    await expect(teacher.dialog).to_contain_text("The tables that you arranged (Table 2) are broken up")
    await teacher.answer("cancel")
    await expect(teacher.control("combobox", "more.table_size")).to_have_value("2")
    await teacher.select("more.table_size", "Everyone at one")
    await teacher.button("resize.do").wait_for()
    assert (await room.live())["settings"]["table_size"] == 2
    await teacher.answer("resize.do")
    await expect(teacher.page.locator("[data-table]")).to_have_count(1)


async def test_tables_may_skip_a_number_and_one_may_be_empty(devices, server):
    room = await server.room(table_size=2, deal_every_ms=None)
    await seat(room, 6)
    await room.api("PUT", "/tables/2", {"level": "to-5"})
    players = (await room.api("GET"))["players"]
    await room.api("POST", "/lessons")
    tablets = [await room.tablet(picture=each["picture"]) for each in players if each["table"] != 2]
    teacher = await Teacher.open(devices, server)
    await expect(teacher.page.locator(".seating-table h3")).to_have_text(["Table 1", "Table 3"])
    await expect(teacher.page.locator(".seating")).to_contain_text("waiting for their children: Table 2.")
    await teacher.press("more.open")
    await teacher.select("more.table_size", "Everyone at one")
    await expect(teacher.dialog).to_contain_text("The tables that you arranged (Table 2) are broken up")
    await teacher.close_dialogs()
    await teacher.start()
    await teacher.press("table.deal", table=3)
    await expect(teacher.cards(3)).to_have_count(1)
    await teacher.end()
    for tablet in tablets:
        if (await tablet.fresh())["table"] == 3:
            await room.api("PATCH", f"/players/{tablet.player}", {"removed": True})
    await expect(teacher.table(3)).to_contain_text("Nobody sits here")
    await teacher.table(1).locator(".chip").first.click()
    await teacher.answer("child.new_table")
    await expect(teacher.table(4).locator(".chip")).to_have_count(1)


async def test_the_total_is_the_servers_and_stays_when_a_child_is_removed(devices, server):
    room = await server.staged_room("7/2 9/2 5/2", "4 3 1 1", table_size=2)
    tablets = await seat(room, 4)
    await room.start(*tablets)
    await classroom.brew_at_each_table(room, tablets)
    teacher = await Teacher.open(devices, server)
    brewer = next(seat for seat in (await tablets[0].fresh())["players"] if seat["won"])
    await room.api("PATCH", f"/players/{brewer['id']}", {"removed": True})
    await expect(teacher.chip(brewer["name"])).to_have_count(0)
    await expect(teacher.page.locator(".progress")).to_have_text(["Brewed 1 of 3"] * 2)
    await expect(teacher.page.locator(".class-total")).to_have_text("The class: 2 of 6 brewed")
    await teacher.end()
    await expect(teacher.page.locator(".after-round")).to_contain_text("2 potions brewed.")


async def test_two_choices_for_a_table_within_one_frame_both_hold(devices, server):
    room = await server.room(table_size=2)
    await seat(room, 4)
    teacher = await Teacher.open(devices, server)
    await teacher.press("table.settings", table=2)
    await expect(teacher.page.get_by_role("dialog").get_by_role("combobox")).to_have_count(4)
    await (
        teacher.page.get_by_role("dialog")
        .get_by_role("combobox")
        .evaluate_all(
            """(menus) => menus.slice(0, 2).forEach((menu) => {
          menu.selectedIndex = 1;
          menu.dispatchEvent(new Event("change"));
        })"""
        )
    )
    await tables_become(room, "own", {}, {"game": "fast", "deal_every_ms": None, "brisk": False})
