import io
import tempfile

from openpyxl import load_workbook

from harness.client import Room
from potion_server.sheets.writer import write_xlsx
from potion_server.web.access import TRUSTED_FOR_MS
from tests.support.disks import NO_ROOM_AT_ALL, spoilt
from tests.support.server import running_server


async def test_signing_in_and_reports_need_no_write_and_the_sign_in_is_stored_once_there_is_room(
    tmp_path, clock, no_crashes
):
    async with running_server(tmp_path, clock) as server:
        room = await server.staged_room("7/2", "4 3")
        mia = await room.tablet(name="Mia")
        await room.start(mia, cards=2)
        await mia.shout(7, "4 3")
        usual = await room.api("GET", "/report.json")
        invited = await server.api("POST", "/api/teachers")

    async with running_server(tmp_path, clock) as server:
        browser, room = server.stranger, Room(server, room.code)
        with spoilt(server, NO_ROOM_AT_ALL):
            assert (await browser.get(f"/signin?{invited['link'].partition('?')[2]}")).status_code == 303
            assert (await browser.get(f"{room.path}/report.json")).status_code == 404
            colleagues = dict(browser.cookies)
            assert (await browser.post("/api/signout")).status_code == 200
            browser.cookies.update(colleagues)
            assert (await browser.get("/api/rooms")).status_code == 401

            browser.cookies.clear()
            assert (await browser.get(server.sign_in_path)).status_code == 303
            assert (await browser.get(f"{room.path}/report.json")).json() == usual
            assert "Mia" in (await browser.get(f"{room.path}/report.csv")).text
        clock.advance(TRUSTED_FOR_MS)
        assert (await browser.get("/api/rooms")).status_code == 200
        (secret,) = browser.cookies.values()

    async with running_server(tmp_path, clock) as server:
        assert await server.services.access.teacher_with("sign_in", secret) == 1


def test_a_workbook_is_written_without_a_temporary_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no such folder"))
    workbook = load_workbook(io.BytesIO(write_xlsx({"a": [["Mia", 7]], "b": []})))
    assert (list(workbook["a"].values), workbook.sheetnames) == ([("Mia", 7)], ["a", "b"])
