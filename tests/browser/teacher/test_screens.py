import pytest

from harness.chromium import LAPTOP
from tests.browser.teacher.screens import walk
from tests.support.legibility import accessibility_faults

UPRIGHT_TABLET = {"width": 768, "height": 1024}


@pytest.mark.timeout(600)
@pytest.mark.parametrize(("language", "viewport"), [("en", LAPTOP), ("ru", UPRIGHT_TABLET)], ids=["en", "ru"])
async def test_every_screen_is_accessible_and_fits_the_width(devices, server, language, viewport):
    faults = []

    async def visit(name, page):
        faults.extend(f"{name}: {fault}" for fault in await accessibility_faults(page))
        if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{name}: scrolls sideways")

    await walk(devices, server, visit, language, viewport)
    assert not faults, "\n".join(faults)
