from playwright.async_api import expect

from harness.client import KEY
from tests.browser.teacher.driver import Teacher


async def test_a_key_shows_once_on_its_own_page_and_signing_out_reaches_every_window(devices, server):
    teacher = await Teacher.open(devices, server)
    wall = await teacher.projector()
    keys = Teacher(await teacher.page.context.new_page(), server)
    await keys.page.goto(f"{server.origin}/teacher/keys")
    await keys.fill("keys.name", "Marks")
    await keys.press("keys.make")
    key = await keys.page.locator(".secret code").text_content()

    async def status_with_key():
        return (
            await server.stranger.get("/api/rooms", headers={"authorization": f"Bearer {key}"})
        ).status_code

    assert await status_with_key() == 200
    await keys.page.reload()
    await keys.button("keys.delete").wait_for()
    for page in (keys.page, teacher.page, wall):
        shown = page.url + await page.content()
        assert not any(secret in shown for secret in (key, KEY, server.sign_in_path.partition("=")[2]))
    await keys.press("keys.delete")
    await keys.press("keys.delete_yes")
    await expect(keys.page.get_by_text("No keys have been made.")).to_be_visible()
    assert await status_with_key() == 401

    await keys.press("keys.sign_out")
    await expect(teacher.page.locator("h1")).to_have_text("You are signed out")
    await expect(wall.get_by_role("status")).to_contain_text("Sign in")
    await expect(wall.locator(".qr")).to_have_count(0)


async def test_the_first_teacher_invites_another_and_deletes_them(devices, server):
    older = await server.room("1A")
    server.clock.advance(1000)
    await server.room("2B")
    first = await Teacher.open(devices, server)
    await first.open_classes()
    await first.dialog.get_by_role("button", name="1A").click()
    await expect(first.page.locator(".class-button")).to_have_text("1A")
    await expect(first.page.locator(".signed-in")).to_have_text("Signed in: the first teacher")
    await first.control("link", "keys.title").click()
    await expect(first.control("link", "keys.back")).to_have_attribute("href", f"/teacher#{older.code}")
    await first.fill("colleagues.name", "Ms Reed")
    await first.press("colleagues.add")
    link = first.page.locator(".secret code")
    lost_link = await link.text_content()
    await first.press("colleagues.renew")
    await expect(link).not_to_have_text(lost_link)

    second = Teacher(await devices.page(), server)
    await second.page.goto(await link.text_content())
    await expect(second.page.locator(".signed-in")).to_have_text("Signed in: Ms Reed")
    await second.control("link", "keys.title").click()
    await second.button("keys.make").wait_for()
    await expect(second.page.locator(".signed-in")).to_have_text("Signed in: Ms Reed")
    await expect(second.button("colleagues.add")).to_have_count(0)

    await first.press("keys.delete")
    await expect(first.page.get_by_role("listitem")).to_contain_text("their classes become yours")
    await first.press("colleagues.delete_yes")
    await expect(first.page.get_by_text("There are no other teachers yet.")).to_be_visible()
    await second.fill("keys.name", "Marks")
    await second.press("keys.make")
    await expect(second.page.locator("h1")).to_have_text("You are signed out")
    await first.control("link", "keys.back").click()
    await expect(first.page.locator(".class-button")).to_have_text("1A")
