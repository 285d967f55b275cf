"""What Help offers beside the tablet check: the note for IT, the log, and Quit."""

from playwright.async_api import expect

from tests.browser.teacher.driver import Teacher
from tests.support.server import running_server


async def test_the_note_is_copied_and_quit_asks_first_and_the_page_returns_with_the_server(
    devices, tmp_path, clock
):
    async with running_server(tmp_path / "laptop", clock) as server:
        await server.room("Hedgehogs")
        teacher = await Teacher.open(devices, server)
        await teacher.press("top.help")
        await teacher.answer("it_note.title")
        note = teacher.dialog.locator(".it-note")
        await expect(note).to_contain_text(f"TCP port {server.port}")
        await expect(note).to_contain_text(str(tmp_path / "laptop"))
        await teacher.answer("it_note.copy")
        await expect(teacher.message).to_have_text(teacher.words("it_note.copied"))
        await teacher.page.keyboard.press("Escape")

        async with teacher.page.expect_download() as saving:
            await teacher.control("link", "program.log").click()
        assert (await saving.value).suggested_filename == "potion-rush-log.txt"

        await teacher.answer("program.quit")
        await expect(teacher.dialog).to_contain_text("will stop, in every class")
        assert not server.services.quitting
        await teacher.answer("program.quit")
        await expect(teacher.control("heading", "program.stopped")).to_be_visible()
        assert server.services.quitting
    async with running_server(tmp_path / "laptop", clock, server.port):
        await expect(teacher.page.locator(".class-button")).to_have_text("Hedgehogs")
