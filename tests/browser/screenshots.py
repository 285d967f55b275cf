"""Saves a screenshot of every screen and state, for a person to look through.

python -m tests.browser.screenshots                                   everything, into screenshots/
python -m tests.browser.screenshots teacher child-360x640 --language ru
"""

import argparse
import asyncio
import tempfile
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path

from playwright.async_api import expect

from harness.chromium import Devices, launch_chromium
from tests.browser.child import screens as child
from tests.browser.report import screens as report
from tests.browser.teacher import fullest
from tests.browser.teacher import screens as teacher
from tests.browser.teacher.driver import LOCALES
from tests.support.clock import MovableClock
from tests.support.server import running_server

FOLDER = Path(__file__).parents[2] / "screenshots"
SETTLE_MS = 500


async def _child(size, server, devices, visit, language):
    await child.walk(server, devices, visit, size, language, reduced_motion="no-preference")


async def _teacher_and_projector(server, devices, visit, language):
    await teacher.walk(devices, server, visit, language)


async def _teacher_at_fullest(server, devices, visit, language):
    await fullest.walk(devices, server, visit, language)


async def _report(server, devices, visit, language):
    await report.walk(server, devices, visit, LOCALES[language])


PARTS = {
    **{f"child-{size}": partial(_child, size) for size in child.SIZES},
    "teacher": _teacher_and_projector,
    "teacher-fullest": _teacher_at_fullest,
    "report": _report,
}


@asynccontextmanager
async def empty_school(browser):
    """A server with no class yet, and devices to open its pages on."""
    expect.set_options(timeout=20_000)
    with tempfile.TemporaryDirectory() as data:
        async with running_server(Path(data), MovableClock(running=True), public=True) as server:
            devices = Devices(browser)
            try:
                yield server, devices
            finally:
                await devices.close()


async def save_part(browser, part: str, language: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("[0-9][0-9]-*.png"):
        stale.unlink()
    numbers = count(1)

    async def save(name, page):
        path = folder / f"{next(numbers):02}-{name}.png"
        await page.wait_for_timeout(SETTLE_MS)
        await page.screenshot(path=path, full_page=part == "report")
        print(path, flush=True)

    async with empty_school(browser) as (server, devices):
        await PARTS[part](server, devices, save, language)


async def save_parts(parts: list[str], language: str, folder: Path) -> None:
    async with launch_chromium() as browser:
        for part in parts:
            await save_part(browser, part, language, folder / language / part)


def main() -> None:
    parser = argparse.ArgumentParser(description="Saves a screenshot of every screen and state.")
    parser.add_argument("parts", nargs="*", help=f"default: {', '.join(PARTS)}; teacher has the projector")
    parser.add_argument("--language", choices=LOCALES, default="en")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="default: screenshots/")
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"no such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}")
    asyncio.run(save_parts(arguments.parts or list(PARTS), arguments.language, arguments.folder))


if __name__ == "__main__":
    main()
