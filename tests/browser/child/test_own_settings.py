"""A child's own language, card faces and calm setting, and what the voice says."""

from urllib.parse import parse_qs, urlsplit

from playwright.async_api import expect

from tests.browser.child.test_side_by_side import DECK, card, centre, racing, touch

LISTEN = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => ["en-GB", "pt-PT", "pt_BR"].map((lang) => ({ lang, localService: true }));
speechSynthesis.speak = ({ text, lang }) => spoken.push(`${lang} ${text}`);
"""
# Where each character of the text is drawn, from the left.
AS_SEEN = """(element) => {
  const [texts, seen] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
  for (let node; (node = texts.nextNode()); ) {
    for (let at = 0; at < node.length; at++) {
      const range = new Range();
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      seen.push([range.getBoundingClientRect().left, node.data[at]]);
    }
  }
  seen.sort((a, b) => a[0] - b[0]);
  return seen.map(([, each]) => each).join("").replace(/[\\s\\u2068\\u2069]/g, "");
}"""
POINTS_RIGHT = "(arrow) => new DOMMatrix(getComputedStyle(arrow).transform).a === 1"


async def test_neighbours_each_read_their_own_language_and_sums_keep_their_direction(open_room):
    room = await open_room(deck=DECK)
    tablet, fox, owl = await racing(room)
    await room.own("owl", language="ar", faces="dots", name="ليلى")
    await expect(tablet.find('[data-pane="1"][lang="ar"][dir="rtl"]')).to_be_visible()
    assert await card(owl, 4).inner_html() != await card(fox, 4).inner_html()
    assert (await centre(owl.find(".pot")))["x"] > (await centre(owl.find(".bubble")))["x"]
    assert (await centre(card(owl, 4)))["x"] < (await centre(card(owl, 3)))["x"]

    await owl.tap_number(7)
    await expect(owl.bubble("need")).to_be_visible()
    recipe, arrow, potion = [(await centre(part))["x"] for part in await owl.find(".art > *").all()]
    assert recipe < arrow < potion
    assert await owl.find(".art > .icon").evaluate(POINTS_RIGHT)

    await tablet.stop_time()
    await touch(card(owl, 4))
    await touch(card(owl, 3))
    await touch(owl.find('.potion[data-number="7"]'))
    await expect(fox.bubble("brew")).to_contain_text("brewed it")
    assert await fox.find(".bubble p").evaluate(AS_SEEN) == "ىليلbrewedit:4+3=7"
    await expect(owl.bubble("brewed")).to_be_visible()
    assert await owl.find(".equation").evaluate(AS_SEEN) == "4+3=7"
    assert (await owl.find(".bubble p").evaluate(AS_SEEN)).startswith("4+3=7")
    assert not any(letter.isascii() and letter.isalpha() for letter in await owl.find(".bubble").inner_text())


async def test_a_childs_page_loads_their_language_and_no_other(open_room):
    room = await open_room(language="de")
    fox = await room.rival("fox")
    await room.own("fox", language="uk")
    for tablet, languages in ((await room.tablet_of([fox]), ["uk"]), (await room.new_tablet("owl"), ["de"])):
        for _ in range(2):
            await expect(tablet.page.locator("html")).to_have_attribute("lang", languages[0])
            loads = await tablet.page.evaluate(
                "performance.getEntriesByType('resource').map((each) => each.name)"
            )
            assert [parse_qs(urlsplit(url).query)["language"] for url in loads if "/texts" in url] == [
                languages
            ]
            await tablet.page.reload()


async def test_calm_has_no_countdown_larger_cards_and_taps_that_count_on_release(open_room):
    room = await open_room(deck=DECK, time_limit_ms=300_000)
    tablet, fox, owl = await racing(room)
    await room.own("owl", calm=True)
    await expect(owl.find(".table.calm")).to_be_visible()
    await expect(tablet.page.get_by_role("timer")).to_have_count(1)
    glass = await tablet.page.context.new_cdp_session(tablet.page)
    fingers = [{**await centre(card(pane, 4)), "id": id} for id, pane in enumerate((owl, fox))]
    await glass.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    await expect(fox.chosen).to_have_count(1)
    await expect(owl.chosen).to_have_count(0)
    await glass.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await expect(tablet.chosen).to_have_count(2)

    await room.command("end")
    await room.api("PUT", "/routine", {"stage": "warm_up"})
    (usual, _), (calm, _) = await fox.task(), await owl.task()
    widths = [(await pane.find(".card").first.bounding_box())["width"] for pane in (fox, owl)]
    assert (len(calm), len(usual) > 3, widths[1] > 1.2 * widths[0]) == (3, True, True)


async def test_sums_and_instructions_are_spoken_whole_in_each_childs_voice(open_room):
    room = await open_room(deck=("5/2 3/3 9-_=7", "4 1 2 1 1 1 6 6"))
    tablet, fox, owl = await racing(room)
    await tablet.page.evaluate(LISTEN + "0")
    await room.own("owl", language="pt-BR")
    await owl.find(':is([aria-label="Cartas"])').wait_for()

    async def hear(words):
        await tablet.page.wait_for_function("(words) => spoken.includes(words)", arg=words)

    await fox.tap_number(5)
    await hear("en-GB Pick 2 cards that make 5")
    await fox.shout(5, 4, 1)
    await hear("en-GB 4 and 1 make 5")
    await fox.shout(7, 2)
    await hear("en-GB 9 take away 2 leaves 7")
    await owl.shout(3, 1, 1, 1)
    await tablet.page.wait_for_function(
        "() => spoken.some((words) => /^pt_BR 1 mais 1 mais 1 .+ 3$/.test(words))"
    )
