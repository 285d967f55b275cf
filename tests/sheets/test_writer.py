import csv
import io

import openpyxl
import pytest

from potion_server.sheets.writer import write_csv, write_xlsx


def test_csv_is_marked_as_utf8_so_that_excel_shows_cyrillic():
    written = write_csv([["name", "time"], ["Жанна", 2.5], ["Lee, Jo", None]])
    assert written == '\ufeffname,time\r\nЖанна,2.5\r\n"Lee, Jo",\r\n'.encode()


def test_russian_csv_has_semicolons_and_decimal_commas():
    assert write_csv([["Жанна", 2.5, -3]], "ru") == "\ufeffЖанна;2,5;-3\r\n".encode()


@pytest.mark.parametrize("name", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1+1"])
def test_a_name_like_a_formula_stays_text_in_csv(name):
    assert list(csv.reader(io.StringIO(write_csv([[name]]).decode("utf-8-sig")))) == [[f"'{name}"]]


def test_a_workbook_keeps_its_sheets_its_numbers_and_its_text():
    written = write_xlsx({"Дети": [["name", "points"], ["=1+1", 7], ["#N/A\x00", 2.5]], "1/2": [[None, "x"]]})
    workbook = openpyxl.load_workbook(io.BytesIO(written))
    assert workbook.sheetnames == ["Дети", "1 2"]
    cells = [(cell.value, cell.data_type) for row in workbook["Дети"]["A2:B3"] for cell in row]
    assert cells == [("=1+1", "s"), (7, "n"), ("#N/A", "s"), (2.5, "n")]
