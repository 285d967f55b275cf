import re
from random import Random

from playwright.async_api import expect

from potion_engine import events as ev
from potion_engine.path import PATH
from tests.browser.report.screens import DAY_MS, open_report
from tests.reports.stored import brewed, erred, listed_room, missed, store_round, store_tasks
from tests.support.fullest import FULL_CLASS, LONG_CLASS_NAME, faults_at, faults_on_paper

SIZES = [(1280, 720), (768, 1024)]
SCROLLING = """(boxes) => boxes
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => `${box.ariaLabel} scrolls sideways`)"""
TO_20, ALL_LEVELS, OWN_DECK = range(11, 21), range(2, 21), range(298, 301)


async def term_of_a_full_class(server):
    """Lesson 1 has an own deck, the next have every level, and the last has `to-20`. One pair plays most."""
    room, rng = await listed_room(server, *FULL_CLASS, name=LONG_CLASS_NAME), Random(1)

    def answer(child, number):
        cards = (number // 3, number // 3, number - number // 3 * 2) if number > 2 else (1, 1)
        if rng.random() < 0.75:
            return brewed(child, *cards, took_ms=rng.randint(2000, 99_000), after_glow=rng.random() < 0.1)
        wrong = erred(child, number, 1, 1, reason=rng.choice(["sum", "count", "colour"]))
        return rng.choice([wrong, missed(child, *cards)])

    for lesson in range(1, 25):
        numbers = {1: OWN_DECK, 24: TO_20}.get(lesson, ALL_LEVELS)
        events = [ev.Joined(1, partner=5)]
        events += [answer(1, number) for number in numbers] + [brewed(2, numbers[0] - 1, 1)] * 10
        events += [answer(child, rng.choice(numbers)) for child in (3, 4, *range(6, 49))]
        await store_round(room, events, lesson, started_at=server.clock.unix_ms() - (24 - lesson) * DAY_MS)
    return room


async def test_the_fullest_report_is_whole_on_a_laptop_a_tablet_and_paper(server, devices):
    room = await term_of_a_full_class(server)
    page = await devices.teacher(server, {"width": 1280, "height": 720})
    faults = []

    async def see(name, sizes=SIZES, on_paper=True):
        for size in sizes:
            found = await faults_at(page, [size]) + await page.locator(".scrolls").evaluate_all(SCROLLING)
            faults.extend(f"{name}, {language}: {fault}" for fault in found)
        if on_paper:
            faults.extend(f"{name}, {language}, on paper: {fault}" for fault in await faults_on_paper(page))

    for language in ("ru", "en"):
        await page.evaluate("(code) => localStorage.setItem('potion-rush.teacher-language', code)", language)
        await open_report(page, server, room)
        await expect(page.locator("html")).to_have_attribute("lang", language)
        # Only on a laptop does it stand in two halves.
        await see("to-20", SIZES[:1], on_paper=False)
        await page.locator(".picker select").first.select_option("dates")
        await expect(page.locator("main")).to_have_attribute("aria-busy", "false")
        headings = await page.locator(".map thead th").all_text_contents()
        assert [int(each) for each in headings if each.isdecimal()] == [*ALL_LEVELS, *OWN_DECK]
        await page.locator(".more-figures summary").click()
        await see("a term")

        await page.evaluate("location.hash = '#child-1-5'")
        await page.locator(".change summary").click()
        await see("a pair")
    assert not faults, "\n".join(faults)


async def test_the_fullest_groups_and_parents_sheets_are_whole(server, devices):
    room = await listed_room(server, *FULL_CLASS, name=LONG_CLASS_NAME)
    for lesson, steps in enumerate((10, 10, 13, 13, 13, 14, 14), start=1):
        known = " ".join(str(fact) for step in PATH[:steps] for fact in step.facts[-8:])
        await store_tasks(room, 1, right=known, lesson=lesson)
        await room.api("POST", "/lessons")
        server.clock.advance(DAY_MS)
    for child in range(2, 20):
        await room.api("PATCH", f"/players/{child}", {"step": PATH[child % 5 * 3].id})
    page = await devices.teacher(server)
    await page.evaluate("localStorage.setItem('potion-rush.teacher-language', 'ru')")
    await open_report(page, server, room)
    faults = await faults_at(page, SIZES) + await faults_on_paper(page)
    await page.evaluate("location.hash = '#child-1'")
    await page.locator(".fact-grid summary").click()
    faults += await faults_at(page, SIZES) + await faults_on_paper(page)

    await page.goto(f"{server.origin}{room.path}/parents.html?language=ru&paper=letter")
    await expect(page.locator(".bars")).to_have_count(1)
    assert len(re.findall(rb"/Type /Page\b", await page.pdf(prefer_css_page_size=True))) == len(FULL_CLASS)
    assert not faults, "\n".join(faults)
