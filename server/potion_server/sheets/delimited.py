"""Text to rows, with whichever delimiter it uses."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice

from potion_server.sheets.table import MAX_COLUMNS, RowCollector, Table
from potion_server.words.refusal import Refusal

# Commas come last, because they also stand in names, titles and decimals.
_DELIMITERS = "\t;,|"
_SEP_LINE = re.compile(r'\ufeff?"?sep=([^\w\r\n"])"?[\t;, ]*(?=\n|\Z)', re.IGNORECASE)
# Text copied from a chat may come between these.
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_QUOTED = re.compile(r'"[^"]*"')
_SAMPLE_LINES = 60
_SAMPLE_LINE_LENGTH = 2000
_LAST_LINE = "\uffff"


def read_delimited(text: str, is_heading: Callable[[str], bool]) -> Table:
    text = re.sub("\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", re.sub("(?<!\r)\r\r\n", "\n", text))
    text = _CODE_FENCE.sub("", text)
    declared = _SEP_LINE.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _likeliest_delimiter(text, is_heading)

    # A quote that is never closed swallows the extra last line, and so gives itself away.
    lines = [*io.StringIO(text.replace(_LAST_LINE, "").rstrip() + "\n"), _LAST_LINE]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    rows = RowCollector()
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if reader.line_num < len(lines):
                rows.add(number, cells, lines[reader.line_num - 1].strip())
            elif cells != [_LAST_LINE]:
                raise Refusal("file_open_quote", row=number)
    except csv.Error:
        raise Refusal("file_cell_too_long", row=number + 1) from None
    return Table(rows.take(), delimiter=delimiter)


def _likeliest_delimiter(text: str, is_heading: Callable[[str], bool]) -> str:
    """The one that sets the most known headings apart; failing that, the one that splits the most lines."""
    lines = [line[0][:_SAMPLE_LINE_LENGTH] for line in islice(re.finditer(".+", text), _SAMPLE_LINES)]
    unquoted = [_QUOTED.sub("x", line) for line in lines]

    def headings(cells: list[str]) -> int:
        return sum(is_heading(cell) for cell in cells[:MAX_COLUMNS] if cell and not re.search("[\t;|]", cell))

    def merit(delimiter: str) -> tuple[int, int, int]:
        header = max((headings(next(csv.reader([line], delimiter=delimiter))) for line in lines), default=0)
        split = sum(sum(bool(cell.strip()) for cell in line.split(delimiter)) > 1 for line in unquoted)
        return header, split, sum(delimiter in line for line in unquoted)

    present = [delimiter for delimiter in _DELIMITERS if any(delimiter in line for line in unquoted)]
    return max(present, key=merit, default=",")
