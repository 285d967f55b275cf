"""The recipe book and things to wear, by taps."""

import re

from playwright.async_api import expect

from potion_client import STATIC
from potion_engine.wardrobe import BADGES, DESIGNS, PAINTS
from potion_server.protocol.pictures import PICTURES
from tests.support.desks import desk_with

DECK = ("7/2 8/2 9/2 10/2 5/2", "4 3 6 2 5 4 8 2")
LOADED = "() => performance.getEntriesByType('resource').map(({ name }) => name).join(' ')"
ON_DEMAND = re.compile(r"book\.js|book\.css|outfit\.js|things\.svg|sections=book")


async def test_a_present_is_opened_from_the_warm_up_and_a_race_takes_the_child_out_of_the_book(open_room):
    room = await open_room(deck=DECK, warm_up=True, hide_scores=True)
    child = await room.rival("fox")
    for _ in range(2):
        await child.answer()
    fox, owl = await room.tablet_of([child], clock=True), await room.rival("owl")
    page = fox.page
    await fox.answer()
    await expect(page.get_by_role("button", name="A present for you!")).to_be_visible()
    assert not ON_DEMAND.search(await page.evaluate(LOADED))
    await fox.press("book")
    await fox.press("unwrap")
    hat = await page.locator(".model [data-thing]").get_attribute("data-thing")
    await page.click(".things .choice.fresh")
    await page.click(".things .choice:not(.fresh)[aria-pressed=true]")
    await expect(page.locator(".model [data-thing]")).to_have_count(0)
    await expect(page.locator(".things .choice")).to_be_focused()
    await page.keyboard.press("Enter")
    await owl.until(lambda view: view["players"][0]["wears"] == [hat])

    # Left alone it shuts, and the task's time begins again.
    await page.clock.fast_forward(20_000)
    await expect(page.locator(".own .shelf .piece")).to_have_count(1)
    await fox.answer()
    assert fox.sent("answer")[-1]["took_ms"] < 15_000
    # The skipped time makes the tablet dial again. A book that shuts meanwhile has no socket to say so on.
    earlier = len(fox.sent("book"))
    await fox.press("book")
    await page.wait_for_selector(".bookshelf")
    await room.command("pause")
    await page.wait_for_selector('[data-reason="paused"]')
    await room.command("resume")
    await page.wait_for_selector('[data-phase="playing"]')
    await expect(page.locator(".own .shelf .piece")).to_have_count(2)

    await fox.press("book")
    await page.wait_for_selector(".bookshelf")
    await room.start(cards=2)
    await expect(page.locator(f'.player.ours [data-thing="{hat}"]')).to_be_visible()
    assert [each["open"] for each in fox.sent("book")[earlier:]] == [True, False] * 2
    await owl.shout(7, "4 3")
    await fox.bubble("brew").wait_for()
    await expect(page.locator(".player:not(.ours)")).to_have_text("Owl")
    await room.command("end")
    await page.clock.run_for(3000)
    await expect(page.locator(".end .together")).to_have_text(re.compile(r"^[^:]*\b1\b[^:]*$"))
    assert await page.locator(".end .together .avatar").count() == 0

    for stage in ("warm_up", "finale"):
        await room.api("PUT", "/routine", {"stage": stage})
    await fox.wait_for("finale")
    await fox.press("book")
    await page.wait_for_selector(".bookshelf")
    await fox.press("back")
    await fox.wait_for("finale")


async def test_the_book_bears_bad_wi_fi_and_friends_at_one_tablet_each_have_their_own(open_room):
    room = await open_room(game="slow")
    first = await room.rival("fox")
    friend = await room.rival("owl", beside=first.player)
    await room.give_desks({friend.player: desk_with(secure=6, things=1, presents=2)})
    tablet = await room.tablet_of([first, friend])
    page = tablet.page
    await page.wait_for_selector(".present")
    async with page.expect_event("requestfailed"):
        await page.route("**/book.js*", lambda route: route.abort(), times=1)
        await tablet.press("book")
    await tablet.wait_for("lobby")
    await tablet.press("book")
    await tablet.press("unwrap")
    await expect(page.locator(".things .choice.fresh")).to_have_count(2)
    await tablet.press("shelves")
    await expect(page.locator(".piece-rosette")).to_have_count(1)
    await tablet.press("friend-book")
    await expect(page.locator(".piece-rosette")).to_have_count(0)

    told = len(tablet.sent("book"))
    room.drop_sockets()
    await tablet.until_sent("book", told + 2)
    await tablet.press("back")
    await expect(page.locator(".lobby .hero [data-thing]")).to_have_count(1)


async def test_the_pages_can_draw_every_thing_that_the_engine_gives_on_every_animal(blank_page):
    assert re.findall(r'<g id="(\w+)"', (STATIC / "art" / "things.svg").read_text()) == [*DESIGNS]
    heads = re.findall(r"(\w+): \[-?\d", (STATIC / "shared" / "outfit.js").read_text())
    assert heads == [*PICTURES]
    known = """async (designs) => {
      const { PAINTS, partsOf } = await import("/static/shared/outfit.js");
      return [Object.keys(PAINTS), designs.filter((design) => partsOf(design).isBadge)];
    }"""
    assert await blank_page.evaluate(known, DESIGNS) == [[*PAINTS], [*BADGES]]
