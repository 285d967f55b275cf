"""The frame of every printout: a bar that stays on the screen, and numbered sheets of paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from potion_server.words.refusal import Refusal
from potion_server.words.texts import direction, say

PAPERS = ("a4", "letter")


@dataclass(frozen=True)
class Grid:
    """Pieces of one size, which run on over as many sheets as they need."""

    style: str  # its class in print.css
    per_sheet: int
    pieces: Sequence[str]  # as HTML


@dataclass(frozen=True)
class Extras:
    query: str = ""  # what the bar's links keep, beside the paper and the language
    languages: Sequence[str] = ()  # to choose from in the bar, for the sheets
    chosen: str | None = None  # which of those, if any
    numbered: bool = True
    stylesheet: str | None = None


_NO_EXTRAS = Extras()


def printout(
    title: str, hint: str, grids: Sequence[Grid], language: str, paper: str, extras: Extras = _NO_EXTRAS
) -> str:
    sheets = [
        f'<div class="grid {grid.style}">{"".join(grid.pieces[start : start + grid.per_sheet])}</div>'
        for grid in grids
        for start in range(0, len(grid.pieces), grid.per_sheet)
    ]

    def footing(page: int) -> str:
        number = text(language, "sheet.print.page", page=page, pages=len(sheets))
        return f'<p class="footing"><bdi translate="no">{escape(title)}</bdi><span>{number}</span></p>'

    body = "\n".join(
        f'<section class="sheet">{sheet}{footing(page) if extras.numbered else ""}</section>'
        for page, sheet in enumerate(sheets, start=1)
    )
    styles = "\n".join(
        f'<link rel="stylesheet" href="/static/print/{name}.css">'
        for name in ("print", paper, extras.stylesheet)
        if name
    )
    return f"""<!doctype html>
<html lang="{language}" dir="{direction(language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="/static/art/favicon.svg">
<link rel="stylesheet" href="/static/shared/theme.css">
{styles}
<script type="module" src="/static/print/print.js"></script>
</head>
<body>
<header class="bar">
<div><h1>{escape(title)}</h1><p>{escape(hint)}</p></div>
{_controls(language, paper, extras) if sheets else ""}
</header>
<main>
{body}
</main>
</body>
</html>
"""


def chosen_paper(asked: str | None) -> str:
    paper = PAPERS[0] if asked is None else asked.lower()
    if paper not in PAPERS:
        raise Refusal("bad_choice", setting="paper", choices=", ".join(PAPERS))
    return paper


def text(language: str, key: str, /, **values: object) -> str:
    """A catalogue entry as HTML."""
    return escape(say(language, key, **values))


def _controls(language: str, paper: str, extras: Extras) -> str:
    chosen = extras.chosen if extras.languages else language

    def link(to_paper: str, to_language: str | None, label: str) -> str:
        parts = (f"paper={to_paper}", to_language and f"language={to_language}", extras.query)
        query = escape("&".join(filter(None, parts)))
        is_current = str((to_paper, to_language) == (paper, chosen)).lower()
        return f'<a class="button" href="?{query}" aria-current="{is_current}">{label}</a>'

    papers = "".join(link(each, chosen, text(language, f"sheet.paper.{each}")) for each in PAPERS)
    tongues = "".join(
        link(paper, each, f'<span lang="{each}">{text(each, "common.language")}</span>')
        for each in extras.languages
    )
    if tongues:
        tongues = link(paper, None, text(language, "sheet.print.own_languages")) + tongues
    return (
        (f'<nav aria-label="{text(language, "parents.language")}">{tongues}</nav>' if tongues else "")
        + f'<nav aria-label="{text(language, "sheet.print.paper")}">{papers}</nav>'
        '<button class="button primary" id="print" type="button">'
        f"{text(language, 'sheet.print.print')}</button>"
    )
