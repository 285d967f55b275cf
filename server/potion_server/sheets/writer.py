"""Rows to CSV and xlsx that open rightly in a spreadsheet, where text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from potion_server.words.texts import DEFAULT_LANGUAGE, locale_of

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

_FORMULA_SIGNS = ("=", "+", "-", "@")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_SHEET_NAMES = re.compile(r"[\\/*?:\[\]']")
_SHEET_NAME_LENGTH = 31
_NARROWEST_COLUMN, _WIDEST_COLUMN = 8, 60


def write_csv(rows: Rows, language: str = DEFAULT_LANGUAGE) -> bytes:
    """UTF-8 with the mark that Excel needs. Where decimals take a comma, Excel expects semicolons."""
    from babel.numbers import get_decimal_symbol  # slow to import

    decimal_sign = get_decimal_symbol(locale_of(language))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_sign == "," else ",")
    writer.writerows([_csv_cell(cell, decimal_sign) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """One worksheet for each entry, in order. Its first row is a header: bold, and kept in view."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    from potion_server.sheets.in_memory import begin_in_memory, saved

    workbook = Workbook(write_only=True)
    bold = Font(bold=True)
    for name, given_rows in sheets.items():
        rows = list(given_rows)
        sheet = workbook.create_sheet(_sheet_name(name))
        sheet.freeze_panes = "A2"
        for column, width in _column_widths(rows).items():
            sheet.column_dimensions[get_column_letter(column)].width = width
        begin_in_memory(sheet)
        for index, row in enumerate(rows):
            cells = [WriteOnlyCell(sheet, _writable(item) if isinstance(item, str) else item) for item in row]
            for cell in cells:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # openpyxl would save "=1+1" as a formula and "#N/A" as an error
                if index == 0:
                    cell.font = bold
            sheet.append(cells)
    return saved(workbook)


def _csv_cell(cell: Cell, decimal_sign: str) -> Cell:
    if isinstance(cell, float):
        return str(cell).replace(".", decimal_sign)
    if isinstance(cell, str):
        text = _writable(cell)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
    return cell


def _writable(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


def _sheet_name(name: str) -> str:
    return _NOT_IN_SHEET_NAMES.sub(" ", _writable(name)).strip()[:_SHEET_NAME_LENGTH] or "Sheet"


def _column_widths(rows: Rows) -> dict[int, int]:
    widths: dict[int, int] = {}
    for row in rows:
        for column, cell in enumerate(row, start=1):
            needed = 0 if cell is None else len(str(cell)) + 3
            widths[column] = min(max(widths.get(column, _NARROWEST_COLUMN), needed), _WIDEST_COLUMN)
    return widths
