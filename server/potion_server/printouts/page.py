"""The frame of every printout: a bar that stays on the screen, and numbered sheets of paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from potion_server.words.texts import say

PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class Grid:
    """Pieces of one size, which run on over as many sheets as they need."""

    style: str  # its class in print.css
    per_sheet: int
    pieces: Sequence[str]  # as HTML


def printout(title: str, hint: str, grids: Sequence[Grid], language: str, paper: str) -> str:
    sheets = [
        f'<div class="grid {grid.style}">{"".join(grid.pieces[start : start + grid.per_sheet])}</div>'
        for grid in grids
        for start in range(0, len(grid.pieces), grid.per_sheet)
    ]
    body = "\n".join(
        f'<section class="sheet">{sheet}<p class="footing">'
        f'<bdi translate="no">{escape(title)}</bdi>'
        f"<span>{text(language, 'sheet.print.page', page=page, pages=len(sheets))}</span></p></section>"
        for page, sheet in enumerate(sheets, start=1)
    )
    return f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="/static/art/favicon.svg">
<link rel="stylesheet" href="/static/shared/theme.css">
<link rel="stylesheet" href="/static/print/print.css">
<link rel="stylesheet" href="/static/print/{paper}.css">
<script type="module" src="/static/print/print.js"></script>
</head>
<body>
<header class="bar">
<div><h1>{escape(title)}</h1><p>{escape(hint)}</p></div>
{_controls(language, paper) if sheets else ""}
</header>
<main>
{body}
</main>
</body>
</html>
"""


def text(language: str, key: str, /, **values: object) -> str:
    """A catalogue entry as HTML."""
    return escape(say(language, key, **values))


def _controls(language: str, chosen: str) -> str:
    links = "".join(
        f'<a class="button" href="?paper={paper}&amp;language={language}" '
        f'aria-current="{str(paper == chosen).lower()}">{text(language, f"sheet.paper.{paper}")}</a>'
        for paper in PAPERS
    )
    return (
        f'<nav aria-label="{text(language, "sheet.print.paper")}">{links}</nav>'
        '<button class="button primary" id="print" type="button">'
        f"{text(language, 'sheet.print.print')}</button>"
    )
