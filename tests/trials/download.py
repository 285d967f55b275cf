"""A lesson on a built download, in real Chromium: python -m tests.trials.download NAME...

NAME is windows, windows-setup, linux or macos. On real Windows, windows-setup replaces and then removes the
shortcuts of any Potion Rush that is installed.
"""

import asyncio
import io
import socket
import struct
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import openpyxl
from playwright.async_api import expect

from harness.child_driver import Tablet
from harness.chromium import LAPTOP, Devices, launch_chromium
from harness.downloads import DOWNLOADS, laptop_for
from harness.process import READY_WITHIN_S, ServerProcess, server_process
from potion_server.words import texts
from tests.browser.teacher.driver import Teacher

RESETS = 30
NAMES = ["Анна Петрова", "Борис Иванов", "Вера Сидорова"]


def reset_connections(port):
    for _ in range(RESETS):
        with socket.create_connection(("127.0.0.1", port)) as connection, suppress(OSError):
            linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)


async def use_the_data_that_it_carries(client, room):
    """Workers, time zones, each language's numbers, and the guessing of code pages."""
    workbook = await client.http.get(f"{room.path}/report.xlsx", params={"tz": "Asia/Almaty"})
    assert openpyxl.load_workbook(io.BytesIO(workbook.raise_for_status().content)).active.max_row > 1
    for language in texts.languages():
        for file in ("report.csv", "parents.html"):
            (await client.http.get(f"{room.path}/{file}", params={"language": language})).raise_for_status()
    preview = await client.http.post(f"{room.path}/roster/preview", content="\n".join(NAMES).encode("cp1251"))
    assert [row["name"] for row in preview.json()["rows"]] == NAMES


async def move_files_about(client, code):
    """Windows will not replace or delete a file that is open."""
    client.http.timeout = READY_WITHIN_S
    backup = (await client.http.get("/api/server/backup")).raise_for_status().content
    class_file = (await client.http.get(f"/api/rooms/{code}/class-file")).raise_for_status().content
    twin = (await client.http.post("/api/class-files", content=class_file)).raise_for_status().json()
    assert (await client.http.post("/api/server/restore", content=backup)).json()["classes"] == 1
    assert twin["code"] != code
    assert await client.api("DELETE", f"/api/rooms/{code}") == {"pending": False}


async def teach_a_lesson(laptop, program, devices):
    browser, data = laptop.browser(), laptop.home / "Классы"
    options = {"command": [*laptop.wine, program], "env": laptop.variables, "browser": browser.command}
    began = time.perf_counter()
    async with server_process(data, **options) as (process, client):
        print(f"  ready in {time.perf_counter() - began:.1f} s, at its first start", flush=True)
        client.http.timeout = READY_WITHIN_S  # under Wine a worker takes as long to start as the server
        room = await client.staged_room("7/2 5/2", "4 3 1 4")
        teacher = Teacher(await devices.page(LAPTOP), client)
        await teacher.page.goto(await browser.next_address())
        child = await Tablet.join(
            await devices.tablet(), f"http://classroom.test:{process.port}/join/{room.code}"
        )
        await teacher.start()
        await room.deal(4)
        await child.shout(7, 4, 3)
        await expect(child.score).to_have_text("7")

        reset_connections(process.port)
        await client.stranger.get("/healthz")
        await use_the_data_that_it_carries(client, room)

        await process.restart()
        link = await browser.next_address()
        await teacher.page.locator(".play").get_by_role("button", name=teacher.words("resume")).first.click()
        await room.live(
            lambda live: live["players"][0]["connected"] and live["tables"][0]["view"]["phase"] == "playing"
        )
        await child.page.wait_for_selector(".card:enabled:not([hidden])")
        await child.shout(5, 1, 4)
        await child.wait_for("end")
        assert (await room.api("GET", "/report.json"))["players"][0]["points"] == 12

        with closing(ServerProcess(data, **options)) as second:
            second.launch()
            assert (await second.exit_status(), await browser.next_address()) == (0, link), second.output
        copy = laptop.home / "копия.sqlite3"
        backup = await asyncio.to_thread(
            laptop.run, program, "backup", laptop.path(copy), "--data", laptop.path(data)
        )
        assert (backup.returncode, copy.name in backup.stdout, copy.exists()) == (0, True, True), (
            backup.stdout
        )
        if program.with_name("Uninstall.exe").exists():
            refused = await asyncio.to_thread(laptop.install)
            assert (refused.returncode, program.exists()) == (2, True)

        await teacher.press("top.help")
        await teacher.answer("program.quit")
        await expect(teacher.dialog).to_contain_text(teacher.words("program.quit_text"))
        await teacher.answer("program.quit")
        await expect(teacher.control("heading", "program.stopped")).to_be_visible()
        assert await process.exit_status() == 0
    return data, room.code


async def try_download(download, browser):
    with tempfile.TemporaryDirectory() as scratch, laptop_for(download, Path(scratch)) as laptop:
        program, devices = laptop.put(download), Devices(browser)
        data, code = await teach_a_lesson(laptop, program, devices)
        await devices.close()
        assert not devices.problems

        laptop.put(download)  # as an upgrade does
        async with server_process(data, command=[*laptop.wine, program], env=laptop.variables) as (
            process,
            client,
        ):
            assert [room["code"] for room in (await client.api("GET", "/api/rooms"))["rooms"]] == [code]
            await move_files_about(client, code)
            await client.api("POST", "/api/server/quit")
            assert await process.exit_status() == 0
            assert "Traceback" not in (log := (data / "potion-rush.log").read_text("utf-8")), log
        if download == "windows-setup":
            assert len(laptop.shortcuts()) == 2
            laptop.uninstall(program)
            assert (program.parent.exists(), laptop.shortcuts(), process.database.exists()) == (
                False,
                [],
                True,
            )


async def main(downloads):
    expect.set_options(timeout=60_000)
    async with launch_chromium() as browser:
        for download in downloads:
            print(download, flush=True)
            await try_download(download, browser)
    print(f"{len(downloads)} passed, 0 failed")


if __name__ == "__main__":
    if not sys.argv[1:] or set(sys.argv[1:]) - DOWNLOADS.keys():
        sys.exit(__doc__)
    asyncio.run(main(sys.argv[1:]))
