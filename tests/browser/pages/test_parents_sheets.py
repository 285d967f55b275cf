import re
from string import ascii_lowercase

from potion_engine.path import PATH
from potion_server.printouts.parents import SECTIONS
from potion_server.words.texts import languages
from tests.browser.report.screens import DAY_MS
from tests.reports.stored import listed_room, store_tasks
from tests.support.fullest import FULL_CLASS, LONG_CLASS_NAME

BACKWARDS = "(parts) => parts.filter((part) => getComputedStyle(part).direction !== 'ltr').length"
TOO_WIDE = "(sheets) => sheets.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.lang)"


async def fullest_sheet_in_each_language(server):
    codes = languages(*SECTIONS)
    names = [FULL_CLASS[0][:-1] + letter for letter in ascii_lowercase[: len(codes)]]
    room = await listed_room(server, *names, name=LONG_CLASS_NAME)
    for lesson, steps in enumerate((10, 10, 10, 10, 10, 14, 14), start=1):
        known = " ".join(str(fact) for step in PATH[:steps] for fact in step.facts[-8:])
        for child in range(1, len(codes) + 1):
            await store_tasks(room, child, right=known, lesson=lesson)
        await room.api("POST", "/lessons")
        server.clock.advance(DAY_MS)
    for child, code in enumerate(codes, start=1):
        await room.api("PATCH", f"/players/{child}", {"language": code})
    return room


async def test_the_fullest_sheet_is_one_page_in_every_language(server, devices):
    room, page = await fullest_sheet_in_each_language(server), await devices.teacher(server)
    for paper in ("a4", "letter"):
        await page.goto(f"{server.origin}{room.path}/parents.html?paper={paper}")
        pages = re.findall(rb"/Type /Page\b", await page.pdf(prefer_css_page_size=True))
        assert len(pages) == await page.locator(".bars").count() == len(languages(*SECTIONS))
    assert await page.locator(".report").evaluate_all(TOO_WIDE) == []
    assert await page.locator("[dir=rtl] :is(.sum, .counters)").count() > 0
    assert await page.locator(".sum, .counters").evaluate_all(BACKWARDS) == 0
