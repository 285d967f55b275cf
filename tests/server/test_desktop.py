"""The server on a teacher's laptop, with no terminal."""

import asyncio
import logging
import sys
import threading
from contextlib import closing, suppress
from pathlib import PureWindowsPath

import httpx
import pytest

from harness.browser_stub import BrowserStub
from harness.client import AS_TEACHER
from harness.process import ServerProcess, server_process
from potion_server.runtime import awake, log, running_link
from potion_server.runtime.firewall import allowing_commands
from potion_server.storage.database import FILE_NAME, is_on_a_share
from potion_server.words.texts import say
from tests.support.server import running_server

AS_A_DOWNLOAD = (sys.executable, "-m", "potion_server.desktop")
needs_a_second_address = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")


def another_device(server):
    transport = httpx.AsyncHTTPTransport(local_address="127.0.0.2", verify=False)
    return httpx.AsyncClient(base_url=server.url, headers=AS_TEACHER, transport=transport, trust_env=False)


async def test_a_second_start_opens_the_same_page_and_quit_stops_the_first(data_folder, tmp_path):
    browser = BrowserStub(tmp_path)
    options = {"browser": browser.command, "command": AS_A_DOWNLOAD}
    async with server_process(data_folder, **options) as (first, client):
        link = await browser.next_address()
        with closing(ServerProcess(data_folder, **options)) as second:
            second.launch()
            assert (await second.exit_status(), await browser.next_address()) == (0, link)
        assert (await client.stranger.get(link)).headers["location"] == "/teacher"

        saved = (await client.http.get("/api/server/log")).text
        assert f"port {first.port}" in saved
        assert link.partition("token=")[2] not in saved
        await client.api("POST", "/api/server/quit")
        assert await first.exit_status() == 0
        assert running_link.offered(first.database) is None


async def test_a_failure_to_start_is_a_page_in_the_teachers_language(tmp_path):
    browser, database = BrowserStub(tmp_path), tmp_path / FILE_NAME
    database.write_text("not a database")
    russian = {"LANGUAGE": "ru"}
    with closing(
        ServerProcess(tmp_path, env=russian, browser=browser.command, command=AS_A_DOWNLOAD)
    ) as process:
        process.launch()
        async with httpx.AsyncClient(trust_env=False, verify=False) as http:
            page = (await http.get(await browser.next_address())).text
        assert say("ru", "plain.no_start") in page
        assert say("ru", "error.database_damaged", path=database) in page
        assert await process.exit_status() == 1
    assert b"is damaged" in log.read(log.file_beside(database))


async def test_neither_a_colleague_nor_a_stand_in_can_quit_or_read_the_log(server):
    room = await server.room()
    for made in (
        await server.api("POST", "/api/teachers", {"name": "Ms Reed"}),
        await room.api("POST", "/stand-in"),
    ):
        server.stranger.cookies.clear()
        await server.stranger.get(httpx.URL(made["link"]).raw_path.decode())
        info = (await server.stranger.get("/api/server")).json()
        assert (info["can_quit"], info["has_log"], info["firewall"]) == (False, False, None)
        assert (await server.stranger.post("/api/server/quit")).status_code == 403
        assert (await server.stranger.get("/api/server/log")).status_code == 403
    assert not server.services.quitting


@needs_a_second_address
async def test_only_someone_who_could_start_it_again_can_quit(server):
    async with another_device(server) as elsewhere:
        assert not (await elsewhere.get("/api/server")).json()["can_quit"]
        assert (await elsewhere.post("/api/server/quit")).json()["error"] == "quit_at_the_computer"
    assert not server.services.quitting


@needs_a_second_address
async def test_it_remembers_that_another_device_has_got_through(data_folder, clock):
    async with running_server(data_folder, clock) as server:
        await (await server.room()).tablet()
        assert not (await server.api("GET", "/api/server"))["reached"]
        async with another_device(server) as tablet:
            await tablet.get("/check")
    async with running_server(data_folder, clock) as server:
        assert (await server.api("GET", "/api/server"))["reached"]


def test_the_windows_rule_removes_a_block_and_covers_the_ports_that_may_be_taken():
    removing, adding = allowing_commands("win32", r"C:\My Games\PotionRush.exe", 8081)
    assert 'delete rule name=all dir=in program="C:\\My Games\\PotionRush.exe"' in removing
    assert "localport=8080-8179 " in adding
    assert "localport=9000 " in allowing_commands("win32", "PotionRush.exe", 9000)[1]


async def test_the_laptop_stays_awake_while_children_are_connected_and_a_little_longer(
    clock, monkeypatch, caplog
):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    caplog.set_level(logging.INFO, awake.__name__)
    tablets = 0

    async def said_after(ms, lines):
        await asyncio.sleep(0.01)
        clock.advance(ms)
        await asyncio.sleep(0.01)
        while len(said := [each.message for each in caplog.records if each.name == awake.__name__]) < lines:
            await asyncio.sleep(0.01)
        return [line.partition(",")[0] for line in said]

    held, freed = "Keeping this computer awake", "This computer may sleep again"
    staying = asyncio.create_task(awake.stay_awake(clock, lambda: tablets))
    assert await said_after(awake.LOOK_EVERY_MS, 0) == []
    tablets = 2
    assert await said_after(awake.LOOK_EVERY_MS, 1) == [held]
    tablets = 0
    assert await said_after(awake.LINGER_MS // 2, 1) == [held]
    assert await said_after(awake.LINGER_MS // 2, 2) == [held, freed]
    tablets = 1
    await said_after(awake.LOOK_EVERY_MS, 3)
    staying.cancel()
    with suppress(asyncio.CancelledError):
        await staying
    assert await said_after(0, 4) == [held, freed, held, freed]


async def test_a_console_that_blocks_holds_up_neither_the_game_nor_the_file(tmp_path, monkeypatch, caplog):
    released, file = threading.Event(), tmp_path / "potion-rush.log"
    caplog.set_level(logging.NOTSET, "potion_server")  # so that it is put back afterwards
    monkeypatch.setattr(sys, "stderr", type("HeldConsole", (), {"write": lambda *_: released.wait()})())
    monkeypatch.setattr(log, "FILE_BYTES", 60)
    with log.writing(file):
        for word in ("first", "second", "third"):
            logging.getLogger("potion_server").warning(word)
        while not file.exists() or b"third" not in file.read_bytes():
            await asyncio.sleep(0.01)
        released.set()
    assert [line.split()[-1] for line in log.read(file).splitlines()] == [b"second", b"third"]


@pytest.mark.parametrize(
    ("path", "shared"),
    [(r"\\school\home\a", True), (r"\\?\UNC\school\home\a", True), (r"C:\a", False), (r"\\?\C:\a", False)],
)
def test_a_windows_share_is_told_from_a_local_drive(path, shared):
    assert is_on_a_share(PureWindowsPath(path)) == shared


async def test_a_commit_is_flushed_to_the_drive_on_macos_too(server):
    with server.services.store.database.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
