from playwright.async_api import expect

from harness.chromium import Devices
from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher
from tests.browser.teacher.screens import OLD_IPAD
from tests.support.disks import NO_ROOM_AT_ALL, spoilt
from tests.support.server import running_server


async def test_a_read_only_disk_is_explained_and_play_resumes(devices, server):
    room = await server.staged_room("7/2", "4 3 1")
    ada = await room.tablet()
    await room.start(ada)
    teacher = await Teacher.open(devices, server)
    notice = teacher.page.locator(".notice.grave")
    with spoilt(server, NO_ROOM_AT_ALL):
        await teacher.deal()
        await expect(notice).to_contain_text((await server.api("GET", "/api/server"))["data_folder"])
        await teacher.press("top.silence")
        await expect(teacher.page.get_by_role("alert")).to_contain_text("read-only")
        await expect(teacher.button("top.silence")).to_have_attribute("aria-pressed", "false")
    await teacher.control("button", "resume", notice).click()
    await expect(notice).to_have_count(0)
    await expect(teacher.page.locator(".deal")).to_be_enabled()
    await teacher.deal()
    await ada.until(lambda view: view["cards"])


async def test_another_adapter_changes_the_code_and_offers_to_free_the_seats(devices, server):
    with classroom.on_network(server, classroom.ADAPTERS):
        teacher = await Teacher.open(devices, server)
        page, room = teacher.page, teacher.room
        ada = await room.tablet(picture="fox")
        await ada.close()
        await expect(page.locator(".address")).to_have_text(f"192.168.1.23:{server.port}")
        old_code = await page.locator(".qr").get_attribute("src")

        await teacher.select("join.adapter", "172.20.0.1 (vEthernet (WSL))")
        await expect(page.locator(".address")).to_have_text(f"172.20.0.1:{server.port}")
        await expect(page.locator(".qr")).not_to_have_attribute("src", old_code)
        await expect(page.locator(".notice")).to_contain_text("192.168.1.23")
        await teacher.press("release_all")
        await expect(page.locator(".notice")).to_have_count(0)
        assert (await room.tablet(picture="fox")).player == ada.player

        await server.stranger.get(f"/old-browser?code={room.code}", headers={"user-agent": OLD_IPAD})
        await expect(page.locator(".notice")).to_contain_text("Safari 12")
        await teacher.control("button", "dismiss", page.locator(".notice")).click()
        await expect(page.locator(".notice")).to_have_count(0)
        await teacher.press("help.title")
        await expect(teacher.dialog).to_contain_text("No tablet has got through yet")
        await server.stranger.get("/check", headers={"user-agent": OLD_IPAD})
        await server.stranger.get("/old-browser", headers={"user-agent": OLD_IPAD})
        await expect(teacher.dialog.locator(".checks")).to_contain_text("Safari 12 is too old")

    with classroom.on_network(server, []):
        await expect(page.locator(".join .unreachable")).to_be_visible()
        await expect(page.locator(".qr, .address")).to_have_count(0)


async def test_a_round_that_a_sleeping_laptop_paused_says_so_and_resumes(devices, server, clock):
    room = await server.staged_room("7/2", "4 3 1")
    await room.start(await room.tablet())
    teacher = await Teacher.open(devices, server)
    notice = teacher.page.locator(".notice")
    clock.sleep(20_000)
    await expect(notice).to_contain_text("This computer was asleep")
    await teacher.control("button", "resume", notice).click()
    await expect(notice).to_have_count(0)
    await expect(teacher.table()).to_have_attribute("data-phase", "playing")


async def test_a_lost_request_is_complained_of_only_until_the_server_answers(devices, server):
    teacher = await Teacher.open(devices, server)
    page = teacher.page
    complaint = page.get_by_role("alert")
    await page.route("**/*", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    await teacher.press("top.silence")
    await expect(complaint).to_contain_text("not answering")
    await page.unroute("**/*")
    await expect(teacher.message).to_contain_text("answering again")

    await teacher.control("link", "keys.title").click()
    await teacher.fill("keys.name", "Marks")
    await page.route("**/*", lambda route: route.abort())
    await teacher.press("keys.make")
    await expect(complaint).to_contain_text("not answering")
    await page.unroute("**/*")
    await expect(complaint).to_have_count(0)
    await expect(teacher.control("textbox", "keys.name")).to_have_value("Marks")


async def test_many_seat_requests_take_one_line_and_one_click(devices, server):
    room = await server.room()
    await room.api("POST", "/roster", {"names": classroom.NAMES["en"][:23]})
    seated, *waiting = (await room.api("GET"))["players"]
    await room.tablet(picture=seated["picture"])
    await room.api("PATCH", "", {"locked": True})
    rival, refused, *others = tablets = [await room.connect() for _ in range(23)]
    for tablet, child in zip(tablets, [seated, *waiting], strict=True):
        await tablet.send("join", protocol=1, picture=child["picture"])
        await tablet.next("waiting")
    teacher = await Teacher.open(devices, server)
    notices = teacher.page.locator(".notices .notice")
    await expect(notices.locator("p")).to_have_text(["Tablets waiting to be let in: 23."])
    await expect(teacher.button("start")).to_be_in_viewport(ratio=1)

    await teacher.press("request.approve_all")
    await expect(teacher.dialog).to_contain_text("the tablets that ask: \u2068Amelia\u2069.")
    await teacher.answer("cancel")
    await teacher.press("request.show")
    for tablet, name in ((rival, "Amelia"), (refused, "Ben")):
        line = teacher.dialog.locator(".request").filter(has_text=name)
        await teacher.control("button", "request.deny", line).click()
        assert (await tablet.next("error"))["error"] == "not_approved"
        await expect(line).to_have_count(0)
    await teacher.answer("request.approve_all")
    welcomed = [(await tablet.next("welcome"))["player"] for tablet in others]
    assert welcomed == [child["id"] for child in waiting[1:]]
    await expect(teacher.page.locator(".notice, .dialog")).to_have_count(0)


async def test_the_page_waits_out_a_stopped_server_and_finds_its_round_paused(browser, tmp_path, clock):
    devices = Devices(browser)
    try:
        async with running_server(tmp_path, clock, public=True) as server:
            room = await server.staged_room("7/2", "4 3 1")
            await room.start(await room.tablet(), cards=2)
            teacher = await Teacher.open(devices, server)
        await expect(teacher.page.locator(".notice.grave")).to_contain_text("not answering")
        await teacher.deal()
        await expect(teacher.message).to_contain_text("not answering")
        async with running_server(tmp_path, clock, server.port, public=True):
            await expect(teacher.button("resume")).to_be_visible()
            await expect(teacher.page.locator(".notice.grave")).to_have_count(0)
            await expect(teacher.page.get_by_text("not answering")).to_have_count(0)
            await expect(teacher.cards()).to_have_count(2)
    finally:
        await devices.close()
    assert not devices.problems
