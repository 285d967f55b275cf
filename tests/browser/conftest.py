import pytest
from playwright.async_api import expect

from harness.chromium import Devices, launch_chromium
from tests.support.clock import MovableClock
from tests.support.server import running_server

expect.set_options(timeout=20_000)


@pytest.fixture
def clock():
    return MovableClock(running=True)


@pytest.fixture
async def server(data_folder, clock, no_crashes):
    async with running_server(data_folder, clock, public=True) as running:
        yield running


@pytest.fixture(scope="session")
async def browser():
    async with launch_chromium() as launched:
        yield launched


@pytest.fixture
async def devices(browser, server):
    opened = Devices(browser)
    yield opened
    await opened.close()
    assert not opened.problems
