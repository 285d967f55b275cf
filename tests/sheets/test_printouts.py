import math
import re
from xml.etree import ElementTree

import pytest

from harness.chromium import Devices, launch_chromium
from potion_client import STATIC
from potion_engine.cards import POTION_COLOURS, Deck, DeckCard, DeckPotion
from potion_engine.recipes import RECIPES
from potion_server.printouts.deck import deck_page
from potion_server.sheets.deck_writing import level_deck
from tests.support.legibility import COUNT_LINES, accessibility_faults

PAPER_POINTS = {"a4": (595, 842), "letter": (612, 792)}


def pieces(deck: Deck) -> list[ElementTree.Element]:
    return [
        ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", deck_page(deck, "", "en", "a4"))
    ]


def shapes(piece: ElementTree.Element) -> list[str]:
    return [use.get("href").partition("#")[2] for use in piece.iter("use")]


def counted(piece: ElementTree.Element) -> tuple[int, ...]:
    """Its frames, rods and dots."""
    return tuple(
        len(piece.findall(path)) for path in ("rect[@class='frame']", "rect[@class='rod']", "circle")
    )


@pytest.mark.parametrize(
    ("value", "frames", "rods", "dots"),
    [
        (0, 1, 0, 0),
        (1, 1, 0, 1),
        (10, 1, 0, 10),
        (14, 2, 0, 14),
        (20, 2, 0, 20),
        (21, 0, 2, 1),
        (100, 0, 10, 0),
    ],
)
def test_a_card_shows_its_value_to_count_and_its_colour_without_colour(value, frames, rods, dots):
    (card,) = pieces(Deck((), (DeckCard(value, "blue"),)))
    assert list(card.itertext()) == [str(value), "blue"]
    assert shapes(card) == ["shape-blue"]
    assert counted(card) == (frames, rods, dots)


def test_a_potion_shows_its_number_points_slots_and_recipe():
    mixed, plain = pieces(Deck((DeckPotion(8, 3, "green", 0), DeckPotion(7, 2)), ()))
    assert list(mixed.itertext()) == ["8", "0", "green", "blue", "+", "yellow"]
    assert shapes(mixed) == ["green", "shape-blue", "shape-yellow"]
    assert list(plain.itertext()) == ["7", "7"]
    assert [len(potion.findall("rect[@class='slot']")) for potion in (mixed, plain)] == [3, 2]


@pytest.mark.parametrize(
    ("potion", "label", "texts", "bottle", "counters"),
    [
        (DeckPotion(4, 1, given=0), "0 + ? = 4, 4 points", "4 4 0", "plain", (1, 0, 0)),
        (DeckPotion(0, 2, op="take"), "? − ? = 0, 1 point", "0 1", "plain-take", (0, 0, 0)),
        (
            DeckPotion(30, 1, "green", op="take", given=70),
            "70 − ? = 30, 30 points",
            "30 30 70 green blue yellow",
            "green-take",
            (0, 7, 0),
        ),
    ],
)
def test_a_potion_shows_its_given_number_and_takes_away_upside_down(potion, label, texts, bottle, counters):
    (piece,) = pieces(Deck((potion,), ()))
    assert piece.get("aria-label") == f"Potion {label}"
    assert (list(piece.itertext()), shapes(piece)[0], counted(piece)) == (texts.split(), bottle, counters)
    assert len(piece.findall("rect[@class='slot']")) == potion.count
    (sign,) = piece.findall("path[@class='sign']")
    assert ("v" in sign.get("d")) == (potion.op == "add")


def test_every_bottle_is_drawn_both_ways_up():
    potions = [DeckPotion(5, 2, colour, op=op) for colour in (None, *POTION_COLOURS) for op in RECIPES]
    drawn = {symbol.get("id") for symbol in ElementTree.parse(STATIC / "print/bottles.svg").getroot()}
    assert {shapes(piece)[0] for piece in pieces(Deck(tuple(potions), ()))} == drawn


async def test_each_sheet_prints_as_one_page_of_the_chosen_paper(server):
    room = await server.room()
    await room.api("POST", "/roster", {"names": [f"Child {number}" for number in range(10)]})
    deck_sheets = 3 + math.ceil(len(level_deck("to-5").cards) / 16)
    async with launch_chromium() as browser:
        devices = Devices(browser)
        page = await devices.page()
        await page.context.request.get(server.url + server.sign_in_path, max_redirects=0)
        for path, sheets in (("/api/levels/to-5/deck.html", deck_sheets), (f"{room.path}/pictures.html", 2)):
            await page.goto(server.url + path)
            for paper, size in PAPER_POINTS.items():
                await page.get_by_role("link", name=paper).click()
                await page.wait_for_url(f"**/*paper={paper}*")
                boxes = re.findall(
                    rb"/MediaBox \[0 0 (\S+) (\S+)\]", await page.pdf(prefer_css_page_size=True)
                )
                assert [(round(float(width)), round(float(height))) for width, height in boxes] == [
                    size
                ] * sheets

        assert await accessibility_faults(page) == []
        await page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
        await page.get_by_role("button", name="Print").click()
        assert await page.title() == "printed"
        await page.emulate_media(media="print")
        assert await page.locator("#print").is_hidden()
        assert not devices.problems


async def test_a_name_in_wide_letters_is_not_broken_across_lines(server):
    room = await server.room()
    names = ["MAXWEL", "MUHAMMAD", "МАКСИМУША", "Maximilianus"]
    await room.api("POST", "/roster", {"names": names})
    async with launch_chromium() as browser:
        page = await Devices(browser).page()
        await page.context.request.get(server.url + server.sign_in_path, max_redirects=0)
        await page.goto(f"{server.url}{room.path}/pictures.html")
        assert await page.locator(".name bdi").evaluate_all(COUNT_LINES) == [1] * len(names)
