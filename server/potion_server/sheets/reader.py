"""The one reader of tables: any bytes give rows, or a refusal that names the cause."""

import re
from collections.abc import Callable

from potion_server.sheets.decoding import decode
from potion_server.sheets.delimited import read_delimited
from potion_server.sheets.table import Table
from potion_server.sheets.web_page import read_web_page
from potion_server.sheets.workbook import read_workbook
from potion_server.words.refusal import Refusal

MAX_FILE_BYTES = 2_000_000

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OLD_OFFICE_STREAMS = {"EncryptedPackage": "workbook_locked", "WordDocument": "file_is_document"}
_SIGNATURES = (
    (b"%PDF", "file_is_pdf"),
    (b"{\\rtf", "file_is_document"),
    (b"\x89PNG", "file_is_picture"),
    (b"\xff\xd8\xff", "file_is_picture"),
    (b"GIF8", "file_is_picture"),
    (b"\x1f\x8b", "file_is_archive"),
)
_MARKUP = re.compile(
    r'\s*(<(\?xml|!doctype|html|table|head|meta)\b|mime-version:|\[?\s*\{\s*"|\[\s*")', re.IGNORECASE
)
_TABLE_TAG = re.compile(r"<(ss:)?table[\s>]", re.IGNORECASE)


def read_tables(data: bytes, is_heading: Callable[[str], bool] = lambda cell: False) -> list[Table]:
    """A text file's table, or one for each sheet. `is_heading` helps to tell which delimiter is meant."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large_a_file()
    _refuse_other_formats(data)
    tables = read_workbook(data) if data.startswith(_ZIP) else _read_text(decode(data), is_heading)
    if not any(table.rows for table in tables):
        raise Refusal("file_empty")
    return tables


def too_large_a_file() -> Refusal:
    return Refusal("file_too_large", 413, limit=MAX_FILE_BYTES // 1_000_000)


def _refuse_other_formats(data: bytes) -> None:
    if data.startswith(_OLD_OFFICE):
        codes = (code for stream, code in _OLD_OFFICE_STREAMS.items() if stream.encode("utf-16-le") in data)
        raise Refusal(next(codes, "file_is_xls"))
    for signature, code in _SIGNATURES:
        if data.startswith(signature):
            raise Refusal(code)


def _read_text(text: str, is_heading: Callable[[str], bool]) -> list[Table]:
    # A page that a script wrote may begin with any tag, or with a title in plain text.
    is_page = _TABLE_TAG.search(text if text.lstrip("\ufeff \t\r\n").startswith("<") else text[:200])
    if is_page and (tables := read_web_page(text)):
        return tables
    if _MARKUP.match(text[:200]):
        raise Refusal("file_is_markup")
    return [read_delimited(text, is_heading)]
