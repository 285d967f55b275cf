import csv
import io

import pytest
from openpyxl import load_workbook

from tests.reports.stored import brewed, erred, listed_room, store_round


@pytest.fixture
async def room(server):
    room = await listed_room(server, "=1+1", "Маша", "Absent")
    answers = [brewed(1, 3, 4, took_ms=2500), brewed(1, 4, 3, took_ms=2500), brewed(2, 4, 4, after_glow=True)]
    await store_round(room, [*answers, erred(1, 7, 4, 4), erred(2, 7, 1, 1, reason="count")])
    return room


async def test_the_csv_has_a_row_for_each_child(server, room):
    response = await server.http.get(f"{room.path}/report.csv?tz=UTC")
    assert response.headers["content-type"].startswith("text/csv")
    assert f'filename="report-{room.code}-2026-09-21.csv"' in response.headers["content-disposition"]
    assert response.content.startswith(b"\xef\xbb\xbf")
    first, masha, absent = csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")))
    assert {heading: cell for heading, cell in first.items() if cell not in ("", "0")} == {
        "Name": "'=1+1",
        "Points": "14",
        "Brewed": "2",
        "Attempts": "3",
        "Right": "2",
        "Right, %": "67",
        "Wrong": "1",
        "Off by one": "1",
        "Median time, s": "2.5",
        "Making 7: right": "2",
        "Making 7: attempts": "3",
        "Facts in learning now": "2",
        "To practise next": "4 + 4, 3 + 4",
        "Which are in learning": "4 + 4, 3 + 4",
    }
    assert (masha["Name"], masha["Points"], masha["After a glow"]) == ("Маша", "8", "1")
    assert (masha["Making 7: right"], masha["Making 8: right"]) == ("0", "")
    assert set(absent.values()) == {"Absent", ""}


async def test_a_russian_csv_suits_a_russian_spreadsheet(server, room):
    response = await server.http.get(f"{room.path}/report.csv", headers={"accept-language": "ru"})
    first, *_ = csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";")
    assert (first["Очки"], first["Медиана времени, с"]) == ("14", "2,5")


async def test_the_workbook_holds_the_whole_report_and_names_stay_text(server, room):
    response = await server.http.get(f"{room.path}/report.xlsx?tz=Asia/Tokyo")
    workbook = load_workbook(io.BytesIO(response.content))
    sheets = {sheet.title: list(sheet.values) for sheet in workbook}
    assert list(sheets) == [
        "Children",
        "Right by number, %",
        "Numbers",
        "Bonds",
        "Lessons",
        "Summary",
        "Facts",
        "Steps",
        "Secure facts over time",
    ]
    assert sheets["Children"][1][:3] == ("=1+1", 14, 2)
    assert sheets["Right by number, %"] == [
        ("Name", 7, 8),
        ("Whole class", 50, None),
        ("=1+1", 67, None),
        ("Маша", 0, None),
        ("Absent", None, None),
    ]
    assert sheets["Bonds"][1:] == [("=1+1", 7, "3 + 4", 2)]
    assert sheets["Lessons"][1][:4] == ("=1+1", "2026-09-21 23:13", 3, 2)
    assert not [cell for sheet in workbook for row in sheet for cell in row if cell.data_type == "f"]


async def test_an_empty_class_downloads_too(server):
    room = await server.room()
    response = await server.http.get(f"{room.path}/report.xlsx?language=ru")
    assert load_workbook(io.BytesIO(response.content))["Дети"]["A1"].value == "Имя"


async def test_taking_away_given_numbers_and_zero_are_in_the_files(server):
    room = await listed_room(server, "Mia")
    taken = [brewed(1, 3, 7, op="take"), brewed(1, 3, op="take", given=7), brewed(1, 5, 5, op="take")]
    await store_round(room, [*taken, brewed(1, 0, given=4), brewed(1, 4, given=0), brewed(1, 70, given=30)])
    workbook = load_workbook(io.BytesIO((await server.http.get(f"{room.path}/report.xlsx")).content))
    assert list(workbook["Bonds"].values) == [
        ("Name", "Number", "Bond or take-away", "Times found"),
        ("Mia", 0, "5 − 5", 1),
        ("Mia", 4, "0 + 4", 2),
        ("Mia", 4, "7 − 3", 2),
        ("Mia", 100, "30 + 70", 1),
    ]
    assert next(workbook["Right by number, %"].values) == ("Name", 0, 4, 100)
    (mia,) = csv.DictReader(io.StringIO((await server.http.get(f"{room.path}/report.csv")).text))
    assert (mia["Making 0: right"], mia["Making 4: attempts"]) == ("1", "4")
