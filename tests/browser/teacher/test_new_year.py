"""September on the teacher's page: moves, the archive, files, backups and a stand-in."""

from playwright.async_api import expect

from tests.browser.teacher.driver import Teacher
from tests.support.classes import class_names, class_that_has_played, pictures_in


async def downloaded(teacher, key):
    async with teacher.page.expect_download() as download:
        await teacher.answer(key)
    file = await download.value
    return file.suggested_filename, (await file.path()).read_bytes()


async def shows_class(teacher, name):
    await expect(teacher.page.locator(".class-button")).to_have_text(name)


async def test_a_child_is_moved_and_a_class_moves_up_and_is_archived(devices, server):
    bees = await server.room("Bees")
    await bees.api("POST", "/roster", {"names": ["Al"]})
    owls = await class_that_has_played(server)
    teacher = await Teacher.open(devices, server)
    await teacher.chip("Zenobia").click()
    await teacher.answer("move.title")
    await teacher.dialog.get_by_role("button", name="Bees").click()
    await teacher.dialog.get_by_role("button", name="Tiger").click()
    await expect(teacher.message).to_contain_text("has moved to")
    assert await pictures_in(bees) == {"Al": "fox", "Zenobia": "tiger"}
    await teacher.press("undo")
    await expect(teacher.button("top.children", count=2)).to_be_visible()
    assert (await pictures_in(owls))["Zenobia"] == "fox"

    await teacher.open_classes()
    await teacher.answer("year.move_up")
    await teacher.fill("year.new_name", "Hawks")
    await teacher.answer("year.move_up_do")
    await shows_class(teacher, "Hawks")
    await teacher.open_classes()
    await teacher.answer("year.archive")
    await teacher.button("cancel").wait_for()
    await teacher.answer("year.archive")
    await shows_class(teacher, "Bees")
    await teacher.open_classes()
    await teacher.dialog.locator("summary").click()
    await teacher.control("button", "year.bring_back", teacher.dialog.locator("li", has_text="Hawks")).click()
    await shows_class(teacher, "Hawks")
    assert await class_names(server) == ["Bees", "Hawks", "[Owls]"]
    await teacher.room.api("PATCH", body={"archived": True})
    await shows_class(teacher, "Bees")


async def test_a_class_file_and_a_backup_are_saved_and_brought_back(devices, server):
    await class_that_has_played(server, "Совы")
    teacher = await Teacher.open(devices, server)
    await teacher.open_classes()
    name, class_file = await downloaded(teacher, "classes.save")
    assert name == "Совы-2026-09-21.potionclass"
    await teacher.answer("backups.title")
    _, backup = await downloaded(teacher, "backups.save")
    await teacher.answer("close")
    await teacher.button("classes.save").wait_for()
    await teacher.upload(name, class_file[:-9])
    await expect(teacher.message).to_contain_text("damaged or incomplete")
    await teacher.upload(name, class_file)
    await shows_class(teacher, "Совы (2)")

    await teacher.open_classes()
    await teacher.answer("backups.title")
    await teacher.button("backups.save").wait_for()
    await teacher.upload("backup", backup)
    await teacher.answer("backups.restore")
    await shows_class(teacher, "Совы")
    await expect(teacher.message).to_contain_text("Restored: 1 class")
    await teacher.press("undo")
    await expect(teacher.message).to_contain_text("Restored: 2 classes")


async def test_a_stand_in_is_shown_only_what_they_may_do(devices, server):
    room = await class_that_has_played(server)
    teacher = await Teacher.open(devices, server)
    await teacher.open_classes()
    await teacher.answer("stand_in.title")
    await teacher.answer("stand_in.make")
    await teacher.page.goto(await teacher.dialog.locator("code").inner_text())
    await teacher.chip("Zenobia").click()
    await teacher.button("child.remove").wait_for()
    await expect(teacher.button("erase")).to_have_count(0)
    await expect(teacher.page.locator('a[href*="/teacher/"]')).to_have_count(0)
    await teacher.close_dialogs()
    await room.tablet(name="Late")
    await teacher.start("again")
    await teacher.press("stand_in.stop")
    await teacher.control("link", "top.report").wait_for()
