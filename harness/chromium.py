"""The system's Chromium, and pages in it that fail a test when their scripts do."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

TABLET = {"width": 1024, "height": 768}
PHONE = {"width": 360, "height": 640}
WHITEBOARD = {"width": 1920, "height": 1080}
LAPTOP = {"width": 1366, "height": 768}
_NAMES = (
    "chromium-headless-shell",  # the same engine with no windows to draw, which saves a quarter of the time
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"),
)
_FLAGS = [
    "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    # Fewer processes, and no address bar's pages, since both are slow to start.
    "--in-process-gpu",
    # These two replace Playwright's lists, so they repeat what is needed of them.
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    "--disable-features=HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,RenderDocument",
]


def find_chromium():
    """The one named in POTION_RUSH_CHROMIUM, else one on PATH. None leaves it to Playwright's own."""
    return os.environ.get("POTION_RUSH_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


@asynccontextmanager
async def launch_chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


class Devices:
    """Each page is a device of its own, with its own storage."""

    def __init__(self, browser):
        self.browser = browser
        self.problems = []
        self._contexts = []

    async def page(self, viewport=TABLET, locale="en-GB", **options):
        context = await self.browser.new_context(viewport=viewport, locale=locale, **options)
        self._contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: self.problems.append(error.error.stack or error.error.message))
        context.on("console", self._note_policy_breach)
        return await context.new_page()

    async def tablet(self, viewport=TABLET, **options):
        return await self.page(viewport, has_touch=True, **options)

    async def teacher(self, server, viewport=LAPTOP, **options):
        """Signed in, on the teacher's page."""
        page = await self.page(viewport, **options)
        await page.goto(server.origin + server.sign_in_path)
        return page

    async def close(self):
        for context in self._contexts:
            await context.close()

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)
