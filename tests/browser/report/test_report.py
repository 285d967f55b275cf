import csv
import io
import re

import pytest
from openpyxl import load_workbook
from playwright.async_api import expect

from harness.chromium import LAPTOP
from tests.browser.report.screens import class_with_results, open_report, seat_children, walk
from tests.reports.stored import brewed, erred, listed_room, store_round, store_tasks
from tests.support.clipping import clipping_faults
from tests.support.legibility import accessibility_faults


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
async def test_every_screen_is_accessible_and_fits_a_laptop(server, devices, locale):
    async def visit(name, page):
        # The markup is the same in each language, and axe is slow.
        if locale == "en-GB":
            assert await accessibility_faults(page) == [], name
        assert await clipping_faults(page) == [], name
        assert await page.evaluate("document.documentElement.scrollWidth") <= LAPTOP["width"], name
        if name == "report-lesson":
            await expect(page.locator(".map tbody tr")).to_have_count(28)
            await expect(page.locator(".heat-map")).to_be_in_viewport(ratio=1)
        if name == "report-next":
            for panel in (".groups", ".findings"):
                await expect(page.locator(panel)).to_be_in_viewport(ratio=1)

    await walk(server, devices, visit, locale)


async def test_a_teacher_reads_the_report_and_follows_one_child(server, devices, clock):
    room = await listed_room(server, "<b>Mia</b>", "Bo")
    await store_round(room, [erred(1, 7, 1, 1), brewed(1, 3, 4)], 1, started_at=clock.unix_ms() - 10**9)
    first = await store_round(room, [erred(1, 8, 4, 5) for _ in range(5)], 2)
    await store_round(room, [brewed(1, 2, 5, took_ms=2400)], 2)
    page = await devices.teacher(server)
    await open_report(page, server, room)

    def cells(name):
        return page.locator(".map tr", has_text=name).locator(".heat [aria-hidden]")

    await expect(page.locator(".findings li").first).to_contain_text("with <b>Mia</b> (1 of 6 right)")
    await expect(cells("<b>Mia</b>")).to_have_text(["1/1", "0/5", "1/6"])
    await expect(cells("Bo")).to_have_text(["–", "–", "–"])
    await page.get_by_label("Round", exact=True).select_option(str(first))
    await expect(cells("Mia")).to_have_text(["0/5", "0/5"])
    await page.reload()
    await expect(page.get_by_label("Round", exact=True)).to_have_value(str(first))
    async with page.expect_download() as download:
        await page.get_by_label("Download as CSV").click()
    assert "<b>Mia</b>,0,0,0,5," in (await (await download.value).path()).read_text(encoding="utf-8")

    await page.get_by_label("Lesson or dates").select_option("dates")
    await expect(cells("Mia")).to_have_text(["2/3", "0/5", "2/8"])
    await page.get_by_label("From", exact=True).fill("2026-09-15")
    await expect(cells("Mia")).to_have_text(["1/1", "0/5", "1/6"])
    await page.get_by_label("From", exact=True).fill("")
    await expect(cells("Mia")).to_have_text(["2/3", "0/5", "2/8"])
    await page.get_by_label("to", exact=True).fill("2026-09-15")
    await expect(cells("Mia")).to_have_text(["1/2", "1/2"])
    await page.get_by_label("to", exact=True).press("Backspace")
    await expect(cells("Mia")).to_have_text(["2/3", "0/5", "2/8"])
    await expect(page.get_by_label("Lesson or dates")).to_have_value("dates")

    await page.get_by_label("Lesson or dates").select_option("2")
    link = page.locator(".map").get_by_role("link", name="Mia")
    await link.press("Enter")
    await expect(page.get_by_role("heading", name="<b>Mia</b>")).to_be_focused()
    await expect(page.locator(".found li")).to_have_text(["2 + 5"])
    await page.get_by_role("link", name="Whole class").press("Enter")
    await expect(link).to_be_focused()

    await link.click()
    await page.get_by_label("Lesson or dates").select_option("all")
    await expect(page.locator(".learner dd").first).to_have_text("25%")
    await expect(page.locator(".change")).to_contain_text("too early")
    await page.go_back()
    await expect(page.get_by_label("Lesson or dates")).to_have_value("2")
    await expect(cells("Mia")).to_have_text(["1/1", "0/5", "1/6"])


async def test_a_teacher_sees_who_needs_what_and_practises_it_in_one_click(server, devices):
    room = await listed_room(server, "Mia", "Bo", "Cy")
    for lesson in (1, 2):
        for child in (1, 2):
            await store_tasks(room, child, right="1+1 1+2 1+3 2+2 1+4 2+3", wrong="1+6", lesson=lesson)
        await room.api("POST", "/lessons")
        server.clock.advance(1000)
    mia, bo, cy = await seat_children(room, 3)
    page = await devices.teacher(server)
    await open_report(page, server, room)
    await expect(page.locator(".group h3")).to_have_text(["Adding 0 and 1"])
    await expect(page.locator(".group .name")).to_have_text(["Bo", "Mia"])
    await expect(page.locator(".group .chips")).to_contain_text("1 + 6")
    await expect(page.locator(".findings")).to_contain_text("Hardly played, or away: Cy")
    await expect(page.locator(".occupied .stop")).to_have_text(["Too few tasks to tell", "Adding 0 and 1"])

    await page.locator(".path").get_by_role("link", name="Mia").click()
    await expect(page.locator(".learner dd").nth(2)).to_have_text("6")
    # The square has 1+2 and 2+1.
    await expect(page.locator(".square .secure")).to_have_count(10)
    await expect(page.locator(".square .learning")).to_have_text(["6+1 Learning", "1+6 Learning"])
    async with page.expect_popup() as opened:
        await page.get_by_role("link", name="Sheet for parents").click()
    sheet = await opened.value
    await expect(sheet.locator("h2")).to_have_text(["Mia"])
    await sheet.get_by_role("link", name="Русский").click()
    await expect(sheet.locator("h2, h3").nth(1)).to_have_text("Что уже получается")
    await expect(sheet.locator("h2")).to_have_text(["Mia"])
    assert await accessibility_faults(sheet) == []
    await sheet.close()

    await page.get_by_role("link", name="Lessons").click()
    await expect(page.locator(".learner dt")).to_have_text(["Tasks: 6 of 7 right"])
    await page.go_back()
    await page.get_by_role("link", name="Whole class").click()
    await page.get_by_role("button", name="Practise now").click()
    await expect(page).to_have_url(f"{server.origin}/teacher#{room.code}")
    await expect(page.get_by_text("Now practising")).to_be_visible()
    assert [(await tablet.fresh())["phase"] for tablet in (mia, bo, cy)] == ["playing", "playing", "lobby"]

    await room.do("end")
    await room.api("PATCH", body={"archived": True})
    await open_report(page, server, room)
    await expect(page.locator(".group h3, .group button")).to_have_text(["Adding 0 and 1"])


async def test_zero_tens_and_taking_away_show_on_the_page(server, devices):
    room = await listed_room(server, "Mia")
    tens = [brewed(1, 100 - number, op="take", given=100) for number in range(30, 101, 10)]
    await store_round(
        room, [*tens, *(brewed(1, number, given=0) for number in range(21)), brewed(1, 6, 6, op="take")]
    )
    page = await devices.teacher(server)
    await open_report(page, server, room)
    headings = await page.locator(".map thead th").all_text_contents()
    assert [int(each) for each in headings if each.isdecimal()] == [*range(21), *range(30, 101, 10)]
    assert await clipping_faults(page) == []
    await page.locator(".map .who").first.click()
    rows = page.get_by_role("group", name="Bonds and take-aways found").locator("tbody tr")
    await expect(rows.first.locator("th, .found li")).to_have_text(["0", "0 + 0", "6 − 6"])
    await expect(rows.last.locator("th, .found li")).to_have_text(["100", "100 − 0"])


async def test_the_page_and_the_files_round_halves_up(server, devices):
    room = await listed_room(server, "Ada", "Bo", "Cy")
    answers = [brewed(child, 3, 4, took_ms=ms) for child, ms in ((1, 2250), (2, 1150), (3, 2249))]
    await store_round(room, [*answers, *(erred(1, 7, 1, 1) for _ in range(39))])
    page = await devices.teacher(server)
    await open_report(page, server, room)
    await expect(page.locator(".map tr:has(.who) td:last-child")).to_have_text(["2.3 s", "1.2 s", "2.2 s"])
    await expect(page.locator(".map tr:has(.who) .heat [aria-hidden]").first).to_have_text("3%")

    in_csv = csv.DictReader(io.StringIO((await server.http.get(f"{room.path}/report.csv")).text))
    figures = [(3, 2.3), (100, 1.2), (100, 2.2)]
    assert [(int(row["Right, %"]), float(row["Median time, s"])) for row in in_csv] == figures
    workbook = load_workbook(io.BytesIO((await server.http.get(f"{room.path}/report.xlsx")).content))
    headings, *rows = workbook["Children"].values
    assert [
        (row[headings.index("Right, %")], row[headings.index("Median time, s")]) for row in rows
    ] == figures


async def test_the_report_prints_on_one_sheet_and_starts_practice_at_one_table(server, devices):
    room = await class_with_results(server, lessons=1)
    tablets = await seat_children(room)
    page = await devices.teacher(server)
    await open_report(page, server, room)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", await page.pdf(format=paper))) == 1

    await page.get_by_label("Who practises").select_option("2")
    promised = await page.locator(".practice [role=status]").inner_text()
    await page.get_by_role("button", name="Start practice").click()
    await expect(page).to_have_url(f"{server.origin}/teacher#{room.code}")
    await expect(page.get_by_text(promised)).to_be_visible()
    seats = {player["id"]: player["table"] for player in (await room.api("GET"))["players"]}
    phases = {(seats[tablet.player], (await tablet.fresh())["phase"]) for tablet in tablets}
    assert phases == {(1, "lobby"), (2, "playing")}
