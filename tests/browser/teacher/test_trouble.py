from playwright.async_api import expect

from harness.chromium import Devices
from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher
from tests.browser.teacher.screens import OLD_IPAD
from tests.support.server import running_server


async def test_a_read_only_disk_is_explained_and_play_resumes(devices, server):
    room = await server.staged_room("7/2", "4 3 1")
    ada = await room.tablet()
    await room.start(ada)
    teacher = await Teacher.open(devices, server)
    notice = teacher.page.locator(".notice.grave")
    with classroom.read_only_disk(server):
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
        await expect(teacher.dialog).to_contain_text("No tablet has opened the check yet.")
        await server.stranger.get("/check", headers={"user-agent": OLD_IPAD})
        await expect(teacher.dialog.locator(".checks")).to_contain_text("Safari 12 is too old")
        await server.stranger.get("/check", headers={"user-agent": OLD_IPAD.replace("OS 12_5", "OS 15_0")})
        await expect(teacher.dialog.locator(".checks")).to_contain_text("It works: Safari 15 at 127.0.0.1")

    with classroom.on_network(server, []):
        await expect(page.locator(".join .unreachable")).to_be_visible()
        await expect(page.locator(".qr, .address")).to_have_count(0)


async def test_the_page_waits_out_a_stopped_server_and_finds_its_round_paused(browser, tmp_path, clock):
    devices = Devices(browser)
    try:
        async with running_server(tmp_path, clock, public=True) as server:
            room = await server.staged_room("7/2", "4 3 1")
            await room.start(await room.tablet(), cards=2)
            teacher = await Teacher.open(devices, server)
        await expect(teacher.page.locator(".notice.grave")).to_contain_text("not answering")
        async with running_server(tmp_path, clock, server.port, public=True):
            await expect(teacher.button("resume")).to_be_visible()
            await expect(teacher.page.locator(".notice.grave")).to_have_count(0)
            await expect(teacher.cards()).to_have_count(2)
    finally:
        await devices.close()
    assert not devices.problems
