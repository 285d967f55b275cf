"""The teacher's page together with real children's pages."""

import asyncio

import msgpack
from playwright.async_api import expect

from harness.child_driver import Tablet
from harness.tablet import PATIENCE_S
from tests.browser.teacher.driver import Teacher


class StallingWifi:
    """Lies between a page and the server, and can keep the server's news from the page for a while."""

    def __init__(self):
        self._held = None
        self._shouted = asyncio.Event()

    def connect(self, page_side):
        server_side = page_side.connect_to_server()

        def from_page(frame):
            server_side.send(frame)
            if msgpack.unpackb(frame)["type"] == "shout":
                self._shouted.set()

        def from_server(frame):
            # Pings and probes pass, so that the tablet stays connected however long the test takes.
            if self._held is None or msgpack.unpackb(frame)["type"] in ("ping", "probe"):
                page_side.send(frame)
            else:
                self._held.append((page_side, frame))

        page_side.on_message(from_page)
        server_side.on_message(from_server)

    def stall(self):
        self._held = []
        self._shouted.clear()

    async def flow_after_a_shout(self):
        await asyncio.wait_for(self._shouted.wait(), PATIENCE_S)
        held, self._held = self._held, None
        for page_side, frame in held:
            page_side.send(frame)


async def test_a_teacher_and_three_tablets_play_a_whole_game_by_taps(devices, server):
    await server.staged_room("7/2 9/2 5/2", "4 8 3 5 4 2 3")
    teacher = await Teacher.open(devices, server)
    url = (await teacher.room.api("GET"))["join_url"]
    ada = await Tablet.join(await devices.tablet(), url, "fox", "Ada")
    slow_page = await devices.tablet()
    wifi = StallingWifi()
    await slow_page.route_web_socket("**/ws/*", wifi.connect)
    ben = await Tablet.join(slow_page, url, "owl", "Ben")
    for page in (teacher.page, ada.page):
        assert not await page.evaluate("isSecureContext")
    await teacher.start()
    await teacher.deal(2)

    await ben.shout(9, 4, 8)
    await expect(teacher.sign("Ben", "chip.muted")).to_be_visible()
    await ben.page.reload()
    await expect(ben.muted).to_be_visible()
    await teacher.deal()
    await ada.shout(7, 4, 3)
    await expect(ben.muted).to_have_count(0)
    await expect(teacher.sign("Ben", "chip.muted")).to_have_count(0)

    await teacher.deal(2)
    await ben.choose(5, 4)
    wifi.stall()
    await ada.shout(9, 5, 4)
    await ben.tap_number(9)
    await wifi.flow_after_a_shout()
    await expect(ben.bubble("late")).to_be_visible()

    cy = await Tablet.join(await devices.tablet(), url, "bee", "Cy")
    await teacher.deal(2)
    await cy.shout(5, 2, 3)

    for tablet in (ada, ben, cy):
        await tablet.wait_for("end")
    await expect(teacher.page.locator(".after-round")).to_contain_text("3 potions brewed.")
    await expect(teacher.page.locator(".chip .name")).to_have_text(["Ada", "Cy", "Ben"])
    await expect(teacher.page.locator(".chip .score")).to_have_text(["16", "5", "0"])
    report = await teacher.room.api("GET", "/report.json")
    tallies = {each["name"]: (each["brewed"], each["late"], each["wrong"]) for each in report["players"]}
    assert tallies == {"Ada": (2, 0, 0), "Ben": (0, 1, 1), "Cy": (1, 0, 0)}


async def test_one_click_plays_on_this_device_against_a_gentle_robot(devices, server):
    teacher = await Teacher.open(devices, server)
    await teacher.pick_level("number-10")
    async with teacher.page.expect_request("**/api/practice") as asked:
        await teacher.press("setup.solo")
    assert (await asked.value).post_data_json["settings"]["brisk"]
    tablet = Tablet(teacher.page)
    await tablet.wait_for("table")
    await expect(teacher.page.locator('.potion[data-number="10"]')).to_have_count(3)
    await expect(teacher.page.locator('use[href$="#robot-gentle"]').first).to_be_visible()

    await teacher.page.get_by_role("link", name="Back to the teacher's page").click()
    await teacher.button("setup.solo").wait_for()
    assert [room["children"] for room in (await server.api("GET", "/api/rooms"))["rooms"]] == [0]


async def test_the_teacher_plays_from_a_seat_while_the_space_bar_still_deals(devices, server):
    room = await server.staged_room("7/2 9/2", "4 3 5 4")
    ada = await room.tablet(name="Ada")
    teacher = await Teacher.open(devices, server)
    seat = teacher.page.frame_locator(".seat")
    await teacher.press("seat.take")
    await ada.until(lambda view: [player["connected"] for player in view["players"]] == [True, True])
    await teacher.start()
    await teacher.deal()
    await seat.locator('.card[data-value="4"]').click()
    await teacher.page.keyboard.press("Space")
    await seat.locator('.card[data-value="3"]').click()
    await seat.locator('.potion[data-number="7"]').click()
    await expect(teacher.score("You")).to_have_text("7")
    await expect(teacher.page.locator(".brews .name")).to_have_text("You")

    await teacher.page.reload()
    await expect(seat.locator(".player.ours .score")).to_have_text("7")
    await teacher.press("seat.leave")
    await expect(teacher.page.locator(".seat")).to_have_count(0)
    await ada.until(lambda view: len(view["players"]) == 1)

    await teacher.press("top.help")
    await teacher.answer("setup.shared")
    await Tablet(teacher.page).wait_for("picker")
