"""The fast game in WebKit, Safari's engine. It is a current one, so it does not prove the Safari 15 floor."""

import asyncio
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from harness.tablet import PATIENCE_S, right_shout
from harness.tools import need

# Selenium's WebKitGTK driver trips a warning of Selenium's own.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

DRIVER = shutil.which("WebKitWebDriver")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


@pytest.fixture
def display():
    need(shutil.which("Xvfb") and DRIVER and BROWSER, "Debian's webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1100x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(BROWSER)
    options.add_argument("--automation")
    inherited = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    # With no graphics card, drawing in software directly is many times quicker than through OpenGL.
    env = {**inherited, "DISPLAY": display, "HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with webdriver.WebKitGTK(options=options, service=webdriver.WebKitGTKService(DRIVER, env=env)) as browser:
        browser.set_window_size(1024, 820)
        yield browser


async def test_the_fast_game_is_played_to_its_end(server, webkit, tmp_path):
    def wait_for(selector):
        return WebDriverWait(webkit, PATIENCE_S, 0.05).until(
            lambda _: webkit.find_element(By.CSS_SELECTOR, selector)
        )

    async def tap(*selectors):
        for selector in selectors:
            await asyncio.to_thread(lambda selector=selector: wait_for(selector).click())

    room = await server.staged_room("7/2 8/3 9/2 5/2", "4 3 1 5 2 6 3 1 4")
    friend = await room.tablet()
    await asyncio.to_thread(webkit.get, f"{server.url}/join/{room.code}")
    await tap('[data-picture="owl"]', '[data-action="yes"]', '[data-action="skip"]')
    await room.start(friend, cards=9)
    child = friend.view["players"][1]["id"]

    await tap('.card[data-id="1"]', '.card[data-id="3"]', '.potion[data-number="7"]')
    await asyncio.to_thread(wait_for, ".table.muted")
    assert await friend.shout(7, "4 3") == "brewed"
    await asyncio.to_thread(wait_for, ".table:not(.muted)")

    while shout := right_shout(friend.view):
        cards = (f'.card[data-id="{card}"]' for card in shout["cards"])
        await tap(*cards, f'.potion[data-id="{shout["potion"]}"]:not(.fresh)')
        await friend.until(lambda view, won=shout["potion"]: view["brews"][-1]["potion"]["id"] == won)
    await asyncio.to_thread(wait_for, '[data-screen="end"]')
    assert (friend.view["phase"], friend.me(child)["score"]) == ("over", 22)
