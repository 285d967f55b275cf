from functools import partial
from urllib.parse import urlsplit

import pytest

from potion_client import STATIC
from tests.browser.child.classroom import Classroom


@pytest.fixture
def open_room(server, devices):
    return partial(Classroom.open, server, devices)


@pytest.fixture(scope="module")
async def blank_page(browser):
    """A page that can import the child's modules, and runs none of them. It needs no server."""

    def serve(route):
        path = urlsplit(route.request.url).path
        if path.endswith(".js"):
            return route.fulfill(path=STATIC / path.removeprefix("/static/"))
        return route.fulfill(body="")

    page = await browser.new_page()
    await page.route("**/*", serve)
    await page.goto("http://classroom.test/")
    yield page
    await page.close()
