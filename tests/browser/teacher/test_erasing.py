from playwright.async_api import expect

from potion_server.storage.database import FILE_NAME
from tests.browser.teacher.driver import Teacher
from tests.server.test_erasing import reader_of, until_finished


async def test_the_teacher_is_told_while_an_erased_name_is_still_in_the_files(devices, server, tmp_path):
    room = await server.room()
    await room.tablet(name="Zenobia")
    teacher = await Teacher.open(devices, server)
    notice = teacher.page.locator(".notice")
    await teacher.chip("Zenobia").click()
    await teacher.answer("erase")
    await teacher.button("cancel").wait_for()
    with reader_of(tmp_path / "data" / FILE_NAME):
        await teacher.answer("erase")
        await expect(teacher.message).to_contain_text("not yet from this computer's files")
        await expect(notice).to_contain_text("is still in this computer's files")
    await until_finished(server)
    await teacher.page.reload()
    await teacher.button("start").wait_for()
    await expect(notice).to_have_count(0)
