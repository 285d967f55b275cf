"""A class's pictures as cards to hand out, each with all that a child needs to join."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import segno

from potion_server.printouts.page import Grid, printout, text
from potion_server.words.texts import say

# The longest name, in characters, that each size of type holds, even in wide letters.
_NAME_SIZES = ((6, "shortest"), (9, "short"), (20, "medium"))


@dataclass(frozen=True)
class PictureCard:
    name: str | None
    picture: str


def pictures_page(
    children: Sequence[PictureCard], room_name: str, code: str, join_url: str, language: str, paper: str
) -> str:
    # A number that breaks across lines is typed wrongly.
    address = escape(join_url.removeprefix("http://")).replace("/join/", "<wbr>/join/")
    joining = (
        f'<div class="joining">{_qr_code(join_url)}<p>{text(language, "sheet.print.code")}'
        f'<b class="code" translate="no">{escape(code)}</b></p>'
        f'<p class="address" translate="no">{address}</p></div>'
    )
    return printout(
        say(language, "sheet.print.pictures_title", name=room_name or code),
        say(language, "sheet.print.pictures_hint" if children else "sheet.print.no_children"),
        [Grid("pictures", 9, [_card(child, joining, language) for child in children])],
        language,
        paper,
    )


def _card(child: PictureCard, joining: str, language: str) -> str:
    animal = say(language, f"picture.{child.picture}")
    name = child.name or animal
    size = next((size for longest, size in _NAME_SIZES if len(name) <= longest), "long")
    return (
        f'<div class="child"><div class="badge"><svg class="animal" role="img" aria-label="{escape(animal)}">'
        f'<use href="/static/art/animals.svg#{escape(child.picture)}"/></svg>'
        f'<p class="name {size}"><bdi translate="no">{escape(name)}</bdi></p>{joining}</div></div>'
    )


def _qr_code(url: str) -> str:
    return segno.make_qr(url).svg_inline(border=0, omitsize=True, svgclass="qr", lineclass=None)
