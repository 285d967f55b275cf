"""Walks through the teacher's page and the keys page at their fullest."""

import asyncio

from playwright.async_api import expect

from harness.chromium import LAPTOP
from potion_server.protocol.pictures import PICTURES
from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher

CHILDREN, REQUESTS = 48, 24
FAMILY_NAMES = {
    "en": "Featherstonehaugh-Wolfeschlegelsteinhausenbergerdorff Montgomery",
    "ru": "Константинопольская-Преображенская-Христорождественская Щедрина",
}
OWN_SETTINGS = {
    "game": "slow",
    "level": "teens",
    "colour": False,
    "claim": "call",
    "deal_every_ms": 1500,
    "brisk": True,
}
DECK = "kind,number,count,colour,points\n" + "".join(
    f"potion,{number},3,purple,{number + 1}\ncard,{number - 9},,yellow\n" for number in range(10, 70)
)


async def walk(devices, server, visit, language="en", viewport=LAPTOP):
    """Awaits `visit(name, page)` on each screen."""
    given = classroom.NAMES[language] * 2
    names = [f"{given[n]} {n} {FAMILY_NAMES[language]}"[:60] for n in range(CHILDREN)]
    for name in names[:8]:
        await server.room(name)
        await server.api("POST", "/api/teachers", {"name": name})
        await server.api("POST", "/api/keys", {"name": name})
    settings = {"potions": 60, "level": "to-20", "colour": True, "time_limit_ms": 1_800_000}
    room = await server.room(names[-1], deal_every_ms=None, bots=["gentle"], **settings)
    tablets = await asyncio.gather(*(room.tablet(name=name) for name in names))
    teacher = await Teacher.open(devices, server, language, viewport, reduced_motion="reduce")
    tour = _Tour(teacher, tablets, names[0], visit)
    await tour.lobby()
    await tour.many_tables()
    await tour.ten_minutes()
    await tour.one_table()
    await tour.keys()


class _Tour:
    def __init__(self, teacher, tablets, long_name, visit):
        self.teacher = teacher
        self.page = teacher.page
        self.room = teacher.room
        self.tablets = tablets
        self.long_name = long_name
        self.visit = visit

    async def see(self, name, selector, count=None):
        found = self.page.locator(selector)
        await (expect(found).to_have_count(count) if count else found.first.wait_for())
        await self.visit(f"fullest-{name}", self.page)

    async def see_dialog(self, name, selector=".dialog-body", then_close=True):
        await self.see(name, f".backdrop:not([hidden]) {selector}")
        if then_close:
            await self.teacher.close_dialogs()

    async def lobby(self):
        teacher, room = self.teacher, self.room
        await room.api("PUT", "/tables/12", OWN_SETTINGS)
        for table, level in {2: "tens", 3: "teens"}.items():
            await room.api("PUT", f"/tables/{table}", {"level": level})
        await room.api("PATCH", f"/players/{self.tablets[0].player}", {"step": "tens"})
        await self.see("lobby", ".own-settings")
        await teacher.press("more.open")
        await teacher.select("more.table_size", teacher.words("more.everyone"))
        await self.see_dialog("resize", ".danger")
        await teacher.press("table.settings", table=12)
        await self.see_dialog("table-settings", then_close=False)
        await teacher.open_picker(".dialog")
        await self.see_dialog("table-levels", ".level-picker")
        await teacher.open_children()
        await self.see_dialog("children", ".chips")
        await teacher.chip(self.long_name).click()
        await self.see_dialog("child", then_close=False)
        await teacher.answer("erase")
        await self.see_dialog("erase", ".danger")
        await teacher.open_classes()
        await self.see_dialog("classes", ".classes")

        await teacher.press("more.open")
        await teacher.answer("deck.title")
        await teacher.dialog.locator(".file-button").wait_for()
        await teacher.upload(f"{self.long_name}.csv", DECK.encode())
        await self.see_dialog("deck-read", ".tally", then_close=False)
        await teacher.answer("deck.use")
        await teacher.answer("deck.stop")
        await self.see_dialog("deck-kept", ".quiet:not(.icon-only)")

    async def many_tables(self):
        teacher, room = self.teacher, self.room
        await teacher.start()
        await asyncio.gather(*(tablet.fresh() for tablet in self.tablets))
        first, second, *_ = [tablet for tablet in self.tablets if tablet.view["table"] == 1]
        await classroom.race(room, first, second)
        await room.deal(3)
        await self.see("tables", ".races li")
        fifth, first_tile = [await teacher.table(number).bounding_box() for number in (5, 1)]
        assert fifth["y"] == first_tile["y"], "nine or ten tables need five to a row"
        teacher.server.clock.advance(300_000)
        for picture in PICTURES[:REQUESTS]:
            await (await room.connect()).send("join", protocol=1, picture=picture)
        await asyncio.gather(*(tablet.close() for tablet in self.tablets[12:] if tablet is not first))
        await room.do("pause")
        await self.page.get_by_text(teacher.words("request.many", count=REQUESTS)).wait_for()
        await self.see("all-need-help", ".needs-help .chip", CHILDREN)
        await teacher.press("request.show")
        await self.see_dialog("requests", ".request", then_close=False)
        await teacher.answer("request.approve_all")
        await self.see_dialog("let-all-in", ".danger")
        await teacher.press("table.name", table=12)
        await self.see("table-enlarged", ".large-table")
        await teacher.press("all_tables")
        await teacher.press("seat.take")
        await self.see("own-seat", ".seat")
        await teacher.press("seat.leave")
        await teacher.end()
        await self.see("results", ".after-round")
        await teacher.press("races.title")
        await self.see_dialog("races", ".races")

    async def ten_minutes(self):
        await self.teacher.press("routine.name")
        await self.teacher.press("routine.skip")
        await self.page.locator(".play").wait_for()
        await self.teacher.press("pause")
        await self.see("routine", ".routine.is-paused")
        await self.teacher.press("routine.stop")
        await self.teacher.answer("routine.stop")
        await self.page.locator(".setup").wait_for()

    async def one_table(self):
        await self.room.api("PATCH", "", {"settings": {"table_size": None}})
        await self.see("one-table-lobby", "[data-table]", 1)
        await self.room.start(cards=30)
        await self.see("one-table", ".board-card")

    async def keys(self):
        teacher = self.teacher
        await teacher.control("link", "keys.title").click()
        await teacher.fill("colleagues.name", self.long_name)
        await teacher.press("colleagues.add")
        link = await self.page.locator(".secret code").text_content()
        await teacher.button("keys.delete").last.click()
        await self.see("keys", ".danger")
        await self.page.goto(link)
        await self.see("colleague", ".top .signed-in")
