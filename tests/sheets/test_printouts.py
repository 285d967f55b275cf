import math
import re
from xml.etree import ElementTree

import pytest

from harness.chromium import Devices, launch_chromium
from potion_engine.cards import Deck, DeckCard, DeckPotion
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


@pytest.mark.parametrize(("value", "frames", "dots"), [(1, 1, 1), (10, 1, 10), (14, 2, 14), (21, 0, 0)])
def test_a_card_shows_its_value_in_ten_frames_and_its_colour_without_colour(value, frames, dots):
    (card,) = pieces(Deck((), (DeckCard(value, "blue"),)))
    assert list(card.itertext()) == [str(value), "blue"]
    assert shapes(card) == ["shape-blue"]
    assert (len(card.findall("rect[@class='frame']")), len(card.findall("circle"))) == (frames, dots)


def test_a_potion_shows_its_number_points_slots_and_recipe():
    mixed, plain = pieces(Deck((DeckPotion(8, 3, "green", 0), DeckPotion(7, 2)), ()))
    assert list(mixed.itertext()) == ["8", "0", "green", "blue", "+", "yellow"]
    assert shapes(mixed) == ["green", "shape-blue", "shape-yellow"]
    assert list(plain.itertext()) == ["7", "7"]
    assert [len(potion.findall("rect[@class='slot']")) for potion in (mixed, plain)] == [3, 2]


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
