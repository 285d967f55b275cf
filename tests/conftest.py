import logging
import shutil
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from harness.postgres import Postgres
from potion_server.storage.database import Database
from potion_server.storage.location import locate
from tests.support.clock import MovableClock
from tests.support.server import running_server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def clock():
    return MovableClock()


@pytest.fixture
def no_crashes(caplog):
    """Fails a test in which the server logged an exception."""
    yield
    crashes = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.ERROR]
    assert not crashes, logging.Formatter().format(crashes[0])


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = locate(tmp_path_factory.mktemp("empty"), None)
    Database(path).close()
    return path


@pytest.fixture
def data_folder(tmp_path, empty_database):
    """A copy is much quicker than running the migrations for each test."""
    (folder := tmp_path / "data").mkdir(mode=0o700)
    shutil.copy(empty_database, folder)
    return folder


@pytest.fixture
async def server(data_folder, clock, no_crashes):
    async with running_server(data_folder, clock) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def any_database(request, tmp_path):
    """Runs the test on each kind of database."""
    return (
        tmp_path / "data" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    )


@pytest.fixture
async def any_server(any_database, clock, no_crashes):
    async with running_server(any_database, clock) as running:
        yield running
