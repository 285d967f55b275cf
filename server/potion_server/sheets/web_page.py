"""The tables of a web page, or of Excel 2003's XML, to rows. School systems save both under the name .xls."""

import re
from html.parser import HTMLParser

from potion_server.sheets.table import MAX_COLUMNS, MAX_ROWS, RowCollector, Table, too_large_a_table

_MAX_TAGS = 300_000
# Empty and spanned cells count here.
_MAX_PLACES = 1_500_000
_MAX_SHEETS = 200
# The parser's memory grows with the attributes of one tag, so it is fed in pieces and watched.
_PIECE_LENGTH = 20_000
_MAX_TAG_LENGTH = 4000  # without its quoted values, which may hold a whole picture
_QUOTED = re.compile(r"""("[^"]*"?|'[^']*'?)""")
# The parser fails on these: a marked section that it does not know, and a number too long to convert.
_UNPARSABLE = re.compile(r"(?<=<!)\[|&#[0-9]{20,}")
_ROWS = ("tr", "row")
_CELLS = ("td", "th", "cell")
_UNSHOWN = ("script", "style", "select", "comment")
_BREAKS = ("br", "p", "div", "li")
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)

_Attributes = dict[str, str | None]


def read_web_page(text: str) -> list[Table]:
    """A page's tables stand one under another, as a spreadsheet opens them."""
    if text.count("<") > _MAX_TAGS:
        raise too_large_a_table()
    page = _Page()
    text = _UNPARSABLE.sub("", text) + "</table>"
    # Never closed, since `close` takes quadratic time over tags that do not end.
    for start in range(0, len(text), _PIECE_LENGTH):
        page.feed(text[start : start + _PIECE_LENGTH])
        is_in_tag = re.match("<[a-zA-Z]", page.rawdata)
        if len(page.tables) > _MAX_SHEETS or (
            is_in_tag and len(_QUOTED.sub("v", page.rawdata)) > _MAX_TAG_LENGTH
        ):
            raise too_large_a_table()
    page.end_sheet()
    return page.tables


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[Table] = []
        self._rows = RowCollector()
        self._sheet = ""
        self._number = 0
        self._places = 0
        self._hidden = False
        self._unshown: str | None = None
        self._cells: dict[int, list[str]] = {}  # of the row in hand, by column
        self._cell: list[str] | None = None
        self._column = 0
        self._spanned_to: dict[int, int] = {}  # by column, the last row that a cell from above covers

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, attributes = tag.removeprefix("ss:"), {name.removeprefix("ss:"): value for name, value in attrs}
        if tag in _UNSHOWN:
            self._unshown = tag
        elif tag in _CELLS:
            self._begin_cell(attributes)
        elif tag in _ROWS:
            self._end_row()
            self._hidden = attributes.get("hidden", "0") != "0" or bool(
                _HIDING_STYLE.search(attributes.get("style") or "")
            )
        elif tag == "worksheet":
            self.end_sheet()
            self._sheet = attributes.get("name") or ""
        elif tag in _BREAKS:
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.removeprefix("ss:")
        if tag == self._unshown:
            self._unshown = None
        elif tag in _CELLS:
            self._cell = None
        elif tag in _ROWS:
            self._end_row()
        elif tag == "table":
            self._end_row()
            self._spanned_to.clear()

    def handle_data(self, data: str) -> None:
        if self._cell is not None and not self._unshown:
            self._cell.append(data)

    def end_sheet(self) -> None:
        self._end_row()
        if rows := self._rows.take():
            self.tables.append(Table(rows, sheet=self._sheet))
        self._number = 0

    def _begin_cell(self, attributes: _Attributes) -> None:
        def count(name: str) -> int:
            digits = re.match(r"\s*([0-9]{1,9})", attributes.get(name) or "")
            return int(digits[1]) if digits else 0

        column = max(self._column, count("index") - 1)
        while self._spanned_to.get(column, 0) > self._number:
            column += 1
        end = min(column + max(count("colspan"), count("mergeacross") + 1), MAX_COLUMNS)
        self._places += max(end - self._column, 1)
        if column >= MAX_COLUMNS or self._places > _MAX_PLACES:
            raise too_large_a_table()
        if (height := max(count("rowspan"), count("mergedown") + 1)) > 1:
            self._spanned_to |= dict.fromkeys(range(column, end), self._number + min(height, MAX_ROWS))
        self._cells[column] = self._cell = []
        self._column = end

    def _end_row(self) -> None:
        if self._cells:
            self._number += 1
            texts = [""] * (max(self._cells) + 1)
            for column, pieces in self._cells.items():
                texts[column] = "".join(pieces).strip()
            self._rows.add(self._number, texts, hidden=self._hidden)
        self._cells, self._cell, self._column, self._hidden = {}, None, 0, False
