"""Walks through every screen and state of the teacher's page, the keys page and the projector."""

import asyncio

from playwright.async_api import expect

from harness.chromium import LAPTOP
from harness.decks import deck
from tests.browser.teacher import classroom, new_year_screens
from tests.browser.teacher.driver import Teacher
from tests.support.disks import NO_ROOM_AT_ALL, spoilt

DECK = b"""kind,number,count,colour,copies
potion,7,2,green,3
potion,19,2,purple,1
card,4,,blue,3
card,3,,yellow,3
"""
EVERY_RECIPE = ("9-_=0g 4+_=4o _-_=30p 100-_=70o 13+_=20g _-_=0p", "9 0 100 70 30 7 0 0 20 100 13 50")
OLD_IPAD = "Mozilla/5.0 (iPad; CPU OS 12_5 like Mac OS X) AppleWebKit/605.1.15 Version/12.1.2 Safari/604.1"


async def walk(devices, server, visit, language="en", viewport=LAPTOP):
    """Awaits `visit(name, page)` on each screen. It needs a server that has no class yet."""
    with classroom.on_network(server, classroom.ADAPTERS):
        teacher = await Teacher.open(devices, server, language, viewport, reduced_motion="reduce")
        tour = _Tour(teacher, await teacher.projector(), visit)
        await tour.start_screen()
        await tour.one_table()
        await tour.recipes()
        await tour.other_games()
        await tour.whole_class()
        await tour.ten_minutes()
        await tour.trouble()
    await tour.no_network()
    await tour.keys()


class _Tour:
    def __init__(self, teacher, wall, visit):
        self.teacher = teacher
        self.page = teacher.page
        self.wall = wall
        self.visit = visit
        self.room = teacher.room
        self.names = classroom.NAMES[teacher.language]
        self.tablets = []

    async def see(self, name, selector, page=None):
        page = page or self.page
        # Chromium draws a window that is behind another only once a second, and each click waits for that.
        await page.bring_to_front()
        await page.locator(selector).first.wait_for()
        await self.visit(name, page)
        await self.page.bring_to_front()

    async def see_dialog(self, name, selector=".dialog-body"):
        await self.see(name, f".backdrop:not([hidden]) {selector}")

    async def start_screen(self):
        teacher = self.teacher
        await self.see("start", ".nobody")
        await teacher.press("start")
        await self.see_dialog("start-with-nobody")
        await teacher.answer("cancel")
        await teacher.press("help.title")
        await teacher.server.stranger.get("/check", headers={"user-agent": OLD_IPAD})
        await self.see_dialog("help", ".checks")
        await teacher.answer("it_note.title")
        await self.see_dialog("note-for-it", ".it-note")
        await teacher.close_dialogs()

        await teacher.pick_level("teens")
        await self.see("start-with-a-step", ".picker-button[aria-current]")
        await teacher.open_picker()
        await self.see_dialog("levels", ".level-picker")
        await teacher.level("to-10").click()

        await teacher.press("more.open")
        await teacher.select("speed.label", teacher.words("speed.by_hand"))
        await self.see_dialog("more")
        await teacher.answer("deck.title")
        await teacher.dialog.locator(".file-button").wait_for()
        await teacher.upload("box.csv", b"kind,number\ndragon,7\n")
        await self.see_dialog("deck-refused", ".message.failed")
        await teacher.upload("box.csv", DECK)
        await self.see_dialog("deck-read", ".tally")
        await teacher.close_dialogs()

    async def one_table(self):
        teacher, room = self.teacher, self.room
        self.tablets = [await room.tablet(name=name) for name in self.names[:4]]
        first, second, third, _ = self.tablets
        await self.see("lobby", ".chips li:nth-child(4)")
        await teacher.start()
        await classroom.brew_at_each_table(room, self.tablets, brews=3)
        await classroom.race(room, first, second)
        await room.deal(5)
        await classroom.shout_wrongly(room, third)
        await self.see("one-table", ".chip.is-muted")
        await self.see("projector-table", ".one-table .feed li", self.wall)
        await teacher.press("join.show", code=room.code)
        await self.see_dialog("late-joiner", ".qr")
        await teacher.close_dialogs()

        await teacher.press("seat.take")
        await self.page.frame_locator(".seat").locator('[data-screen="table"]').wait_for()
        await self.see("own-seat", ".seat")
        await teacher.press("seat.leave")
        await teacher.press("pause")
        await self.see("paused", '[data-phase="paused"]')
        await teacher.press("end.button")
        await self.see_dialog("confirm")
        await teacher.answer("end.do")
        await self.see("results", ".after-round")

    async def recipes(self):
        room = self.room
        await room.api("PATCH", "", {"settings": {"deck": deck(*EVERY_RECIPE), "shuffle": False}})
        await room.start(*self.tablets, cards=4)
        await classroom.brew_at_each_table(room, self.tablets, brews=3)
        await room.deal(8)
        await self.see("recipes", ".board-card:nth-child(8)")
        await self.see("projector-recipes", ".board-card:nth-child(8)", self.wall)
        await room.do("end")
        await room.api("PATCH", "", {"settings": {"deck": None}, "own_deck": False})

    async def other_games(self):
        teacher, room = self.teacher, self.room
        slow = {"game": "slow", "colour": True, "bots": ["gentle"], "time_limit_ms": 300_000}
        await room.api("PATCH", "", {"settings": slow})
        await teacher.start("again")
        await self.see("slow-game", ".chip.is-acting")
        await self.see("projector-slow-game", ".actor", self.wall)
        await room.do("end")
        usual = {"game": "fast", "colour": False, "bots": [], "time_limit_ms": None}
        await room.api("PATCH", "", {"settings": usual | {"claim": "call"}})
        await teacher.start("again")
        caller = self.tablets[0]
        view = await caller.fresh()
        await caller.move("call", number=view["potions"][0]["number"], seen=view["version"])
        await self.see("projector-call", ".actor", self.wall)
        await room.do("end")
        await room.api("PATCH", "", {"settings": {"claim": "shout"}})
        await room.api("POST", "/lessons")
        await self.page.locator(".nobody").wait_for()

    async def whole_class(self):
        teacher, room = self.teacher, self.room
        await teacher.open_children()
        await teacher.answer("roster.title")
        await self.see_dialog("list-paste", "textarea")
        await teacher.fill("roster.paste", "\n".join(self.names))
        await teacher.answer("roster.preview")
        await self.see_dialog("list-preview", ".roster")
        await teacher.answer("roster.save", count=28)
        await self.see_dialog("children", ".chips li:nth-child(28)")
        await teacher.close_dialogs()

        self.tablets = tablets = await classroom.seat_the_list(room)
        await expect(self.page.locator("[data-table] .chip")).to_have_count(28)
        await asyncio.gather(*(tablet.answer() for tablet in tablets[:24]))
        await classroom.get_stuck(tablets[12])
        await self.see("class-lobby", ".chip.is-needy")
        await self.see("projector-join", ".crowd li:nth-child(28)", self.wall)
        await teacher.chip(self.names[12]).click()
        await self.see_dialog("child")
        await teacher.answer("child.picture")
        await self.see_dialog("pictures", ".pictures")
        await teacher.close_dialogs()
        await teacher.press("table.settings", table=2)
        await teacher.pick_level("take-across-10", ".dialog")
        await room.api("PUT", "/tables/6", {"level": "tens", "colour": True})
        await self.see_dialog("table-settings")
        await teacher.close_dialogs()

        await teacher.start()
        await classroom.brew_at_each_table(room, tablets, brews=3)
        await classroom.race(room, *[tablet for tablet in tablets if tablet.view["table"] == 3][:2])
        await room.deal(3)
        await classroom.shout_wrongly(room, tablets[5])
        await tablets[9].close()
        await room.do("pause", 4)
        await self.see("seven-tables", '.tile[data-phase="paused"]')
        await self.see("projector-cauldron", ".together .feed li", self.wall)
        await teacher.press("table.name", table=3)
        await self.see("table-enlarged", ".large-table")
        await teacher.press("all_tables")
        await teacher.end()
        await self.see("class-results", ".after-round")
        await self.see("projector-over", ".together.over", self.wall)
        await teacher.press("races.title")
        await self.see_dialog("races", ".races")
        await teacher.close_dialogs()
        await new_year_screens.walk(teacher, self.see_dialog, self.names[0])

    async def ten_minutes(self):
        teacher, room = self.teacher, self.room
        await teacher.press("routine.name")
        await teacher.press("pause")
        await self.see("routine-paused", ".routine.is-paused")
        await teacher.press("routine.open_settings")
        await self.see_dialog("routine-length")
        await teacher.close_dialogs()
        await teacher.press("routine.skip")
        here = [tablet for tablet in self.tablets if not tablet.closed]
        await classroom.brew_at_each_table(room, here)
        await room.do("end", here[0].view["table"])
        await self.see("routine-race", '.tile[data-phase="over"]')
        await self.see("projector-race", ".names-only li", self.wall)
        await room.api("PUT", "/routine", {"stage": "finale"})
        await self.see("finale", ".finale")
        await self.see("projector-finale", ".finale", self.wall)
        await teacher.press("routine.finish")

    async def trouble(self):
        server, room = self.teacher.server, self.room
        await self.teacher.start()
        asking = await room.connect()
        await asking.send("join", protocol=1, picture=self.tablets[0].you["picture"])
        await server.stranger.get(f"/old-browser?code={room.code}", headers={"user-agent": OLD_IPAD})
        await server.api("PUT", "/api/server/address", {"address": classroom.ADAPTERS[1].address})
        with spoilt(server, NO_ROOM_AT_ALL):
            await room.refusal("POST", "/commands", {"do": "deal"})
            await self.see("notices", ".notice.grave")
        await asking.close()
        await room.do("end")
        await room.api("DELETE", "/notices")

    async def no_network(self):
        await self.wall.close()
        with classroom.on_network(self.teacher.server, []):
            await self.room.api("POST", "/lessons")
            await self.room.api("PATCH", "", {"locked": True})
            await self.page.reload()
            await self.see("no-network", ".unreachable")

    async def keys(self):
        teacher = self.teacher
        await teacher.control("link", "keys.title").click()
        await teacher.fill("keys.name", "Spreadsheet")
        await teacher.press("keys.make")
        await self.see("keys", ".secret")
        await teacher.press("keys.sign_out")
        await self.see("signed-out", ".plain")
