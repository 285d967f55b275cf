import re
from itertools import product

from harness.decks import deck
from potion_server.printouts.deck import deck_page
from potion_server.sheets.deck_writing import level_deck
from tests.reports.stored import listed_room
from tests.support.fullest import FULL_CLASS, LONG_CLASS_NAME, faults_at

# Within the margins of a4.css and letter.css, in CSS pixels.
PAPERS = [(718, 1047), (740, 980)]
SHEETS = {"pictures": 6, "deck": 8}
# The finder does not look inside drawings.
OUTSIDE_THE_RIM = """(texts) => texts.filter((text) => {
  const [box, rim] = [text.getBBox(), text.closest("svg").querySelector(".rim").getBBox()];
  return box.x < rim.x || box.x + box.width > rim.x + rim.width;
}).map((text) => text.textContent)"""


def test_ten_and_twenty_are_rods_only_in_a_deck_of_tens():
    def rods_and_dots(level, value):
        page = deck_page(level_deck(level), "", "en", "a4")
        card = re.search(rf'<svg class="card[^>]*\b{value}\b[^>]*"><rect.*?</svg>', page)[0]
        return card.count('class="rod"'), card.count('class="dot"')

    assert [rods_and_dots("tens", value) for value in (7, 10, 20, 30)] == [(0, 7), (1, 0), (2, 0), (3, 0)]
    assert rods_and_dots("to-20", 10) == (0, 10)


async def test_the_fullest_printouts_are_whole_on_each_paper(server, devices):
    potions = "300/3o:1000 288/2p 99/3g 8/2 100-_=100o:1000 88+_=188g _-_=88p 20-_=0 0+_=0p _-_=100 "
    widest = deck(potions * 6, "0 100y 88r 20b 10y 9 6b")
    room = await listed_room(server, *FULL_CLASS, name=LONG_CLASS_NAME, deck=widest)
    page = await devices.teacher(server)
    server.services.network.public_url = "http://192.168.100.200:38080"
    # The sheets are the same size on either paper, so each language takes one.
    for (printout, sheets), (language, paper) in product(SHEETS.items(), [("en", "letter"), ("ru", "a4")]):
        await page.goto(f"{server.origin}{room.path}/{printout}.html?paper={paper}&language={language}")
        await page.emulate_media(media="screen")
        assert await faults_at(page, [(768, 1024)]) == [], (printout, language)
        await page.emulate_media(media="print")
        assert await faults_at(page, PAPERS, on_paper=True) == [], (printout, language)
        assert await page.locator("svg text").evaluate_all(OUTSIDE_THE_RIM) == []
        pdf = await page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/Type /Page\b", pdf)) == sheets, (printout, paper)
