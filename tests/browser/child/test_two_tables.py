"""Two tables on one page, each on a seat of its own."""

from pathlib import Path

import pytest
from playwright.async_api import expect

DECK = ("7/2 8/2 9/2 10/2", "4 3 6 2 8 1 5 5")
# One upright and one on its side, and neither in the page's corner.
BOXES = {
    "fox": {"left": 10, "top": 20, "width": 380, "height": 700},
    "owl": {"left": 400, "top": 300, "width": 620, "height": 390},
}
LAYOUT = """(table) => {
  const origin = table.getBoundingClientRect();
  return [...table.querySelectorAll(".place, .potion, .pot, .bubble, .whose")].map((part) => {
    const { left, top, width, height } = part.getBoundingClientRect();
    return [left - origin.left, top - origin.top, width, height].map(Math.round);
  });
}"""
# Stops each flight at its start, so that there is time to see where that is.
HOLD_FLIGHTS = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    const motion = animate.apply(this, how);
    if (this.matches(".flier")) motion.pause();
    return motion;
  };
}"""


async def two_tables(room, cards=8, **options):
    page = (await room.blank_tablet(**options)).page
    stand_in = Path(__file__).with_name("two_tables.js")
    await page.route("**/child/main.js", lambda route: route.fulfill(path=stand_in))
    await page.goto(room.url)
    for picture, box in BOXES.items():
        await page.evaluate("(how) => mount(...how)", [room.code, picture, box])
    await room.until_seated(2)
    await room.start(cards)
    tables = [page.locator(f"#{picture} .table") for picture in BOXES]
    for table in tables:
        await expect(table.locator(".card:not([hidden])")).to_have_count(8)
    return page, *tables


def card(table, value):
    return table.locator(f'.card[data-value="{value}"]:not([hidden])')


def potion(table, number):
    return table.locator(f'.potion[data-number="{number}"]:not(.fresh)')


async def centre(piece):
    box = await piece.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def touch_at_once(*pieces):
    page = pieces[0].page
    glass = await page.context.new_cdp_session(page)
    fingers = [{**await centre(piece), "id": finger} for finger, piece in enumerate(pieces)]
    await glass.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    await glass.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def test_touches_at_the_same_moment_play_each_table_on_its_own(open_room):
    _, fox, owl = await two_tables(await open_room(deck=DECK))
    await touch_at_once(card(fox, 4), card(owl, 6))
    await touch_at_once(card(fox, 3), card(owl, 1))
    for table, values in ((fox, (4, 3)), (owl, (6, 1))):
        await expect(table.locator(".chosen")).to_have_count(2)
        for value in values:
            await expect(card(table, value)).to_have_attribute("aria-pressed", "true")

    await touch_at_once(potion(owl, 9))
    await expect(owl.locator(".bubble")).to_contain_text("6 + 1 = 7. That is 2 less than 9.")
    await expect(owl.locator(".wait")).to_be_visible()
    await expect(fox.locator(".wait")).to_be_hidden()
    await expect(fox.locator(".bubble")).to_have_attribute("data-kind", "how_to_shout")

    await touch_at_once(potion(fox, 7), card(owl, 8))
    await expect(fox.locator(".bubble")).to_have_attribute("data-kind", "brewed")
    await expect(owl.locator(".wait")).to_be_hidden()

    await touch_at_once(card(fox, 6), card(owl, 1))
    await touch_at_once(card(fox, 2))
    await touch_at_once(potion(fox, 8), potion(owl, 9))
    await expect(fox.locator(".ours .score")).to_have_text("15")
    await expect(owl.locator(".ours .score")).to_have_text("9")


@pytest.mark.parametrize(("game", "cards"), [("fast", 8), ("slow", 0)])
async def test_each_is_laid_out_as_on_a_tablet_of_its_size(open_room, game, cards):
    room = await open_room(deck=DECK, game=game)
    _, *tables = await two_tables(room, cards)
    for table, box, picture in zip(tables, BOXES.values(), ("bee", "cat"), strict=True):
        tablet = await room.tablet(picture, viewport={"width": box["width"], "height": box["height"]})
        await tablet.wait_for_cards(8)
        assert await table.evaluate(LAYOUT) == await tablet.page.locator(".table").evaluate(LAYOUT)


async def test_keys_stay_on_their_table_whatever_fingers_do_on_the_other(open_room):
    page, fox, owl = await two_tables(await open_room(deck=DECK))
    await card(fox, 4).focus()
    for _ in range(8):
        await page.keyboard.press("ArrowRight")
    await expect(fox.locator("button:focus")).to_have_count(1)
    await expect(card(fox, 4)).not_to_be_focused()
    await card(fox, 3).press("Enter")
    await expect(fox.locator(".chosen")).to_have_count(1)
    await expect(owl.locator(".chosen")).to_have_count(0)

    # A screen reader clicks, and that must not pass for the echo of a neighbour's touch.
    await page.evaluate(
        """([touched, clicked]) => {
          touched.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
          clicked.click();
        }""",
        [await card(owl, 8).element_handle(), await card(fox, 4).element_handle()],
    )
    await expect(fox.locator(".chosen")).to_have_count(2)
    await expect(owl.locator(".chosen")).to_have_count(1)


async def test_a_brew_flies_on_each_table_and_one_unmounted_in_flight_leaves_nothing(open_room):
    room = await open_room(deck=DECK)
    page, fox, owl = await two_tables(room, reduced_motion="no-preference", clock=True)
    await page.evaluate(HOLD_FLIGHTS)
    starts = [await centre(card(table, 4)) for table in (fox, owl)]
    for piece in (card(fox, 4), card(fox, 3), potion(fox, 7)):
        await touch_at_once(piece)
    for table, start in zip((fox, owl), starts, strict=True):
        assert await centre(table.locator(".flier").first) == pytest.approx(start, abs=1)

    await page.evaluate("mounted.owl.unmount()")
    await page.clock.run_for(1000)
    for piece in (card(fox, 6), card(fox, 2), potion(fox, 8)):
        await touch_at_once(piece)
    await expect(fox.locator(".ours .score")).to_have_text("15")
    assert await page.evaluate("mounted.owl.redrawsAsked") == 0
    # Any listener, observer or timer that was left behind would keep it alive.
    await page.request_gc()
    assert await page.evaluate("mounted.owl.element.deref() === undefined")
