from functools import partial

import pytest

from tests.browser.child.classroom import Classroom


@pytest.fixture
def open_room(server, devices):
    return partial(Classroom.open, server, devices)


@pytest.fixture
async def blank_page(server, devices):
    """A page that can import the child's modules, and runs none of them."""
    page = await devices.page()
    await page.goto(f"{server.origin}/healthz")
    return page
