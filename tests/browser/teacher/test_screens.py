import pytest

from harness.chromium import LAPTOP
from tests.browser.teacher import fullest
from tests.browser.teacher.screens import walk
from tests.support.clipping import clipping_faults
from tests.support.legibility import EVERY_RULE, SIZE_AND_LANGUAGE, accessibility_faults

UPRIGHT_TABLET = {"width": 768, "height": 1024}
SMALL_LAPTOP = {"width": 1280, "height": 720}
# What lies behind a dialog has had its own visit, and is slow to lay out and search again.
HIDE_BEHIND_A_DIALOG = """(hide) => {
  document.querySelector("main").hidden = hide && Boolean(document.querySelector(".dialog"));
}"""


async def faults_at_each_size(name, page):
    usual, faults = page.viewport_size, []
    await page.evaluate(HIDE_BEHIND_A_DIALOG, True)
    for size in sorted([SMALL_LAPTOP, LAPTOP, UPRIGHT_TABLET], key=lambda size: size == usual):
        await page.set_viewport_size(size)
        faults += [f"{name} at {size['width']}: {fault}" for fault in await clipping_faults(page)]
        if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{name} at {size['width']}: scrolls sideways")
    await page.evaluate(HIDE_BEHIND_A_DIALOG, False)
    return faults


@pytest.mark.timeout(600)
@pytest.mark.parametrize(("language", "viewport"), [("en", LAPTOP), ("ru", UPRIGHT_TABLET)], ids=["en", "ru"])
async def test_every_screen_is_accessible_and_fits_the_width(devices, server, language, viewport):
    faults, rules = [], EVERY_RULE if language == "en" else SIZE_AND_LANGUAGE

    async def visit(name, page):
        faults.extend(f"{name}: {fault}" for fault in await accessibility_faults(page, rules))
        # The projector's own tests look for clipping at a projector's sizes.
        if not name.startswith("projector"):
            faults.extend(await faults_at_each_size(name, page))
        elif await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{name}: scrolls sideways")

    await walk(devices, server, visit, language, viewport)
    assert not faults, "\n".join(faults)


@pytest.mark.timeout(600)
@pytest.mark.parametrize("language", ["en", "ru"])
async def test_nothing_is_clipped_at_the_fullest(devices, server, language):
    faults = []

    async def visit(name, page):
        faults.extend(await faults_at_each_size(name, page))
        if (name, language) == ("fullest-requests", "en"):
            faults.extend(await accessibility_faults(page))

    await fullest.walk(devices, server, visit, language)
    assert not faults, "\n".join(faults)
