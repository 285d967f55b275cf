"""Workbooks and archives made for tests."""

import io
import zipfile

import openpyxl
import pytest

from potion_server.words.refusal import Refusal

SHEET = "xl/worksheets/sheet1.xml"


def xlsx(*rows, **sheets) -> bytes:
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, sheet_rows in (sheets or {"Sheet": rows}).items():
        sheet = workbook.create_sheet(name)
        for row in sheet_rows:
            sheet.append(row)
    return saved(workbook)


def with_hidden(rows, *numbers) -> bytes:
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    for number in numbers:
        workbook.active.row_dimensions[number].hidden = True
    return saved(workbook)


def saved(workbook) -> bytes:
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def zipped(parts, compression=zipfile.ZIP_DEFLATED) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return file.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(workbook: bytes, old: str, new: str, part: str = SHEET) -> bytes:
    parts = unzipped(workbook)
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode())})


def refusal_of(read, data: bytes | str) -> Refusal:
    with pytest.raises(Refusal) as raised:
        read(data.encode() if isinstance(data, str) else data)
    assert raised.value.message("ru") != raised.value.message("en")
    return raised.value
