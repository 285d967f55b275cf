"""An xlsx workbook to rows, at a cost that the file cannot choose."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from defusedxml.ElementTree import iterparse

from potion_server.sheets.table import RowCollector, Table, too_large_a_table
from potion_server.words.refusal import Refusal

MAX_UNPACKED_BYTES = 8_000_000
_MAX_PARTS = 1000
# openpyxl's time goes by the number of XML tags, and a filled cell has about four.
_MAX_TAGS = 300_000
# Empty cells and the gaps between rows count here. A sheet formatted down to its last row still fits.
_MAX_PLACES = 1_500_000
# Styles hold nothing that we need, and odd ones are the commonest reason for openpyxl to fail.
_NEEDLESS_PARTS = re.compile(r"xl/(styles\.xml|theme/|media/|drawings/)|docProps/")
_FORMULA_WITHOUT_VALUE = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")
_HIDDEN = re.compile(rb"""hidden=["'](1|true)""")
_OTHER_ARCHIVES = (
    ("word/", "file_is_document"),
    ("Index/", "file_is_numbers"),
    ("Index.zip", "file_is_numbers"),
    ("xl/workbook.bin", "file_is_xls"),
)


def read_workbook(data: bytes) -> list[Table]:
    """The visible sheets that hold anything."""
    # openpyxl warns of each feature that it would lose on saving, and we save nothing.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        return _tables(_unpacked(data))
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook fails in zipfile, expat or openpyxl, with any type
        if isinstance(error.__cause__, Refusal):
            raise error.__cause__ from None
        raise Refusal("workbook_damaged") from None


class _MeteredFile(io.BytesIO):
    """Ends the reading of a workbook that names one large part as many sheets."""

    def __init__(self, archive: bytes) -> None:
        super().__init__(archive)
        self._left_bytes = 4 * len(archive)  # a part is read twice by openpyxl, and once for hidden rows

    def read(self, size: int | None = -1, /) -> bytes:
        chunk = super().read(size)
        self._left_bytes -= len(chunk)
        if self._left_bytes < 0:
            raise _too_large()
        return chunk


def _too_large() -> Refusal:
    return Refusal("workbook_too_large", 413, limit=MAX_UNPACKED_BYTES // 1_000_000)


def _unpacked(data: bytes) -> bytes:
    """The same archive without compression, so that a part cannot be larger than it claims."""
    plain = io.BytesIO()
    tags = 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as copy:
        parts = {part.filename: part for part in packed.infolist()}
        _refuse_other_archives(data, list(parts))
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED_BYTES:
            raise _too_large()
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal("workbook_damaged")
            if not _NEEDLESS_PARTS.match(name):
                with packed.open(part) as opened:
                    content = opened.read(part.file_size)
                copy.writestr(name, content)
                tags += content.count(b"<")
    if tags > _MAX_TAGS:
        raise too_large_a_table()
    return plain.getvalue()


def _refuse_other_archives(data: bytes, names: list[str]) -> None:
    for prefix, code in _OTHER_ARCHIVES:
        if any(name.startswith(prefix) for name in names):
            raise Refusal(code)
    if "content.xml" in names:
        raise Refusal("file_is_document" if b"opendocument.text" in data[:200] else "file_is_ods")
    if not any(name.startswith("xl/") for name in names):
        raise Refusal("file_is_archive")


def _tables(archive: bytes) -> list[Table]:
    # A workbook made by a script has formulas that were never worked out. They must not pass as empty cells.
    formulas = _sheets(archive, values=False) if _FORMULA_WITHOUT_VALUE.search(archive) else {}
    may_hide_rows = bool(_HIDDEN.search(archive))
    tables = []
    rows = RowCollector()
    places = 0
    for name, sheet in _sheets(archive, values=True).items():
        hidden = _hidden_rows(sheet) if may_hide_rows else set()
        for number, texts in enumerate(_texts(sheet, formulas.get(name)), start=1):
            places += len(texts) or 1
            if places > _MAX_PLACES:
                raise too_large_a_table()
            if texts:
                rows.add(number, texts, hidden=number in hidden)
        tables.append(Table(rows.take(), sheet=name))
    return [table for table in tables if table.rows]


def _sheets(archive: bytes, *, values: bool) -> dict[str, Any]:
    from openpyxl import load_workbook  # slow to import

    workbook = load_workbook(_MeteredFile(archive), read_only=True, data_only=values, keep_links=False)
    sheets: dict[str, Any] = {
        sheet.title: sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"
    }
    for sheet in sheets.values():
        sheet.reset_dimensions()  # many programs declare them wrongly
    return sheets


def _hidden_rows(sheet: Any) -> set[int]:
    """openpyxl tells which they are only when it loads a whole workbook, at a cost that has no bound."""
    hidden = set()
    number = 0
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag.endswith("}row"):
                number = int(float(element.get("r", number + 1)))
                if element.get("hidden") in ("1", "true"):
                    hidden.add(number)
                element.clear()
    return hidden


def _texts(sheet: Any, formulas: Any) -> Iterator[list[str]]:
    if formulas is None:
        for values in sheet.iter_rows(values_only=True):
            yield [_text(value) for value in values] if values else []
        return
    for cells, typed in zip(sheet.iter_rows(), formulas.iter_rows(values_only=True), strict=True):
        yield [
            _text(formula if cell.value is None and cell.data_type == "n" else cell.value)
            for cell, formula in zip(cells, typed, strict=True)
        ]


def _text(value: object) -> str:
    if value is None:
        return ""
    # A spreadsheet shows 15 digits, so to its user 6.999999999999999 is 7.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
