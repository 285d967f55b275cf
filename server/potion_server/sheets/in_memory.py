"""Writes a workbook with no temporary file.

openpyxl puts each sheet in one. That fails on a full disk, and a job that is stopped would leave names there.
"""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter


def begin_in_memory(sheet: Any) -> None:
    """For a write-only sheet, once its columns are set and before its first row."""
    sheet._writer = WorksheetWriter(sheet, BytesIO())
    sheet._writer.write_top()


def saved(workbook: Workbook) -> bytes:
    file = BytesIO()
    archive = ZipFile(file, "w", ZIP_DEFLATED)

    class FromMemory(ExcelWriter):
        def write_worksheet(self, ws: Any) -> None:
            ws.close()
            ws._drawing, ws._rels = SpreadsheetDrawing(), ws._writer._rels
            archive.writestr(ws.path[1:], ws._writer.out.getvalue())
            self.manifest.append(ws)

    FromMemory(workbook, archive).save()
    return file.getvalue()
