import pytest
from playwright.async_api import expect

from potion_server.words.texts import say
from tests.server.test_tablet_check import CHROME_ON_IPAD, outcomes
from tests.support.fullest import faults_at
from tests.support.legibility import accessibility_faults

SIZES = [(360, 640), (1024, 768)]


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_plain_pages_say_what_happened_and_fit(server, devices, language):
    page = await devices.tablet(locale=language, user_agent=CHROME_ON_IPAD)

    async def see(path, heading):
        await page.goto(server.origin + path)
        await expect(page.locator("h1:visible")).to_have_text(say(language, f"plain.{heading}"))
        assert await faults_at(page, SIZES) == [], path

    await see("/check", "reached")
    assert await outcomes(server) == [("Chrome (iOS)", "ready")]

    # A filter that refuses the socket, and one that takes it and passes nothing on.
    server.services.unjoined["127.0.0.1"] = 10**6
    await see("/check", "check.failed")
    address = server.origin.removeprefix("http://")
    await expect(page.get_by_text(say(language, "plain.check.no_socket", address=address))).to_be_visible()
    server.services.unjoined.clear()

    def swallow(socket):
        socket.connect_to_server()
        socket.on_message(lambda _: socket.close())

    await page.route_web_socket("**/ws/check/*", swallow)
    await see("/check", "check.failed")
    await expect(page.get_by_text(say(language, "plain.check.socket_cut", address=address))).to_be_visible()
    server.clock.advance(10_000)
    assert await outcomes(server) == [("Chrome (iOS)", "socket_cut")]

    await see("/old-browser", "old_browser")
    await see("/teacher", "refused")
    await see("/game", "lost")
    if language == "en":
        assert await accessibility_faults(page) == []
    await page.get_by_role("link", name=say(language, "plain.play")).tap()
    await expect(page.locator(".keys")).to_be_visible()


async def test_the_plain_pages_mirror(server, devices):
    page = await devices.tablet(locale="ar-EG")
    for path, heading in {"/check": "reached", "/old-browser": "old_browser", "/game": "lost"}.items():
        await page.goto(server.origin + path)
        await expect(page.locator("[dir=rtl] h1:visible")).to_have_text(say("ar", f"plain.{heading}"))
        assert await faults_at(page, SIZES[:1]) == [], path


async def test_the_gate_goes_by_features_and_not_by_name(server, devices):
    page = await devices.tablet(user_agent="Mozilla/5.0 (Linux; Android 9) Chrome/70.0 Safari/537.36")
    await page.goto(f"{server.origin}/check")
    await expect(page.locator("#ready")).to_be_visible()
    await page.add_init_script("delete String.prototype.replaceAll")
    await page.reload(wait_until="commit")
    await expect(page.locator("h1")).to_have_text(say("en", "plain.old_browser"))
    assert await outcomes(server) == [("Chrome 70", "too_old")]
