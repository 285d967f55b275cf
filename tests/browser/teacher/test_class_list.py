"""The preview of a class list, in which the teacher finishes what the reader began."""

import pytest
from playwright.async_api import expect

from harness.chromium import LAPTOP
from tests.browser.teacher.driver import Teacher
from tests.sheets.files import with_hidden
from tests.support.clipping import clipping_faults
from tests.support.legibility import accessibility_faults

SIZES = (LAPTOP, {"width": 768, "height": 1024}, {"width": 360, "height": 640})
LONG = {
    "en": "Wilhelmina-Maximiliana Featherstonehaugh-Wolmondeley",
    "ru": "Александра-Шушаника Щедрина-Жемчужникова-Преображен",
}


async def names_by_id(room):
    return {player["id"]: player["name"] for player in (await room.api("GET"))["players"]}


def line(teacher, number):
    return teacher.dialog.locator("li").filter(has=teacher.control("textbox", "roster.name", number=number))


async def test_the_teacher_finishes_a_list_that_is_given_again(devices, server):
    room = await server.room("2C")
    await room.api("POST", "/roster", {"names": ["Uma", "Teo", "Gus", "Amelia", "Ada"]})
    await room.tablet()
    teacher = await Teacher.open(devices, server)
    rows = ["Uma,Moss", "Uma,Vale", "Teo,Lund", "Amelai,Orr", "Kit,Bell", "Nobody,Here", "Lev,Ash,left"]
    await teacher.paste_list("\n".join(["First name,Last name,Status", *rows]))

    await expect(teacher.control("img", "roster.known", line(teacher, 3))).to_be_visible()
    await expect(line(teacher, 5)).to_have_text("new")
    await expect(teacher.button("roster.save", count=6)).to_be_disabled()
    await teacher.select("roster.listed_as", "is Uma V.", name="Uma")
    await expect(line(teacher, 2)).to_contain_text("Until now: \u2068Uma\u2069")
    await teacher.fill("roster.name", "Amelia", number=4)
    await teacher.control("checkbox", "roster.keep", number=6).uncheck()
    await teacher.select("roster.listed_as", "is Kit", name="Penguin")
    await teacher.dialog.get_by_text("Left out: 1").click()
    await expect(line(teacher, 7)).to_contain_text("Marked as having left")
    await teacher.control("checkbox", "roster.keep", number=7).check()
    await teacher.answer("roster.another")
    await expect(teacher.control("textbox", "roster.name", number=8)).to_be_focused()
    await teacher.page.keyboard.type("<b>Bo</b>")
    await teacher.dialog.get_by_label("Remove from the class: Gus").check()
    summary = teacher.dialog.get_by_role("status")
    await expect(summary).to_have_text("New: 3 · Already in the class: 4 · Not on this list: 2")
    assert len(await names_by_id(room)) == 6

    await teacher.button("roster.save_and_remove", count=1).click()
    await expect(teacher.message).to_contain_text("3 children added")
    await expect(teacher.message).to_contain_text("2 names changed. 1 child removed.")
    kept = {1: "Uma V.", 2: "Teo", 4: "Amelia", 5: "Ada", 6: "Kit"}
    assert await names_by_id(room) == kept | {7: "Uma M.", 8: "Lev", 9: "<b>Bo</b>"}

    # No heading here means a name, so she says which column it is. A removal alone can be undone.
    await teacher.answer("roster.title")
    await teacher.upload("list.csv", b"Ref;Barn;Lag\n17;Teo;Gul\n18;Kit;Vit")
    await expect(teacher.dialog.get_by_role("alert")).to_contain_text("No column of names was found")
    await teacher.select("roster.column", "Barn")
    await expect(summary).to_have_text("New: 0 · Already in the class: 2 · Not on this list: 6")
    await teacher.dialog.get_by_label("Remove from the class: Ada").check()
    await teacher.answer("roster.save_and_remove", count=1)
    await expect(teacher.message).to_contain_text("1 child removed.")
    assert 5 not in await names_by_id(room)
    await teacher.answer("undo")
    await room.live(lambda view: not any(each["removed"] for each in view["players"] if each["id"] == 5))


@pytest.mark.parametrize("language", LONG)
async def test_the_fullest_preview_is_accessible_and_cuts_nothing_off(devices, server, language):
    names = [f"{LONG[language]} {number:06}" for number in range(60)]
    room = await server.room("2C")
    await room.api("POST", "/roster", {"names": [LONG[language], *names[:40], *names[55:58]]})
    await room.api("PATCH", "/players/2", {"removed": True})
    rows = [[names[48], "teacher"], [names[49], "", "left"], ["Total"], ["a" * 70], [names[50]]]
    rows = [["Name", "Role", "Status", LONG[language]], *rows, *([name, "", "", "x"] for name in names[:48])]
    teacher = await Teacher.open(devices, server, language)
    await teacher.open_children()
    await teacher.answer("roster.title")
    await teacher.upload("list.xlsx", with_hidden(rows, 6))
    await teacher.dialog.locator(".left-out summary").click()
    await expect(teacher.dialog.locator(".roster-lines li:visible")).to_have_count(53)
    await expect(teacher.dialog.locator(".roster-children li:visible")).to_have_count(4)

    faults = await accessibility_faults(teacher.page) if language == "en" else []
    for size in SIZES:
        await teacher.page.set_viewport_size(size)
        faults += [f"{size}: {fault}" for fault in await clipping_faults(teacher.page)]
        await expect(teacher.button("roster.save", count=48)).to_be_in_viewport(ratio=1)
    assert not faults, "\n".join(faults)
