"""Keyboard, screen reader, reduced motion, and what the page costs to load."""

from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from harness.child_driver import Tablet

FOCUSED_NAME = "document.activeElement.getAttribute('aria-label') ?? document.activeElement.textContent"
LOADS = "performance.getEntries().filter((entry) => 'transferSize' in entry).map((entry) => entry.toJSON())"
LINKED = "[...document.querySelectorAll('link, script')].map((element) => element.href ?? element.src)"
WATCH_ANIMATIONS = """
window.animated = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  animated.push({ isTarget: this.matches("button, .place"), properties: frames.flatMap(Object.keys) });
  return animate.call(this, frames, timing);
};
"""


async def press_by_name(page, name: str, key: str = "Enter") -> None:
    """Tabs to the control that a screen reader would call this, and presses it."""
    await page.get_by_role("button", name=name).first.wait_for()
    for _ in range(30):
        if await page.evaluate("document.activeElement.matches('button')") and (
            await page.evaluate(FOCUSED_NAME)
        ).startswith(name):
            return await page.keyboard.press(key)
        await page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {name}")


async def join_by_keyboard(room) -> Tablet:
    tablet = await room.blank_tablet()
    await tablet.page.goto(room.origin)
    await tablet.wait_for("keypad")
    await tablet.page.keyboard.type(room.code)
    for name in ("Owl", "That's me", "Close the lesson", "Play"):
        await press_by_name(tablet.page, name)
    await tablet.wait_for("table")
    return tablet


async def test_the_fast_game_by_keyboard_alone(open_room):
    room = await open_room(children_start=True, deck=("7/2 8/2", "4 3 6 2"))
    tablet = await join_by_keyboard(room)
    page = tablet.page
    await room.deal(4)
    await expect(page.get_by_role("log")).to_contain_text("Card 2")
    await press_by_name(page, "Card 4", "Space")
    await page.keyboard.press("ArrowRight")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("button", pressed=True, name="Card")).to_have_count(2)
    await press_by_name(page, "Potion 7")
    await expect(page.get_by_role("log")).to_contain_text("Owl brewed it: 4 + 3 = 7")
    for name in ("Card 6", "Card 2", "Potion 8"):
        await press_by_name(page, name)
    await expect(page.get_by_role("heading", level=1)).to_have_text("Every potion is brewed!")
    await expect(page.get_by_role("heading", level=1)).to_be_focused()


async def test_the_slow_game_by_keyboard_alone(open_room):
    room = await open_room(game="slow", children_start=True, deck=("7/2", "4 5 3"))
    tablet = await join_by_keyboard(room)
    page = tablet.page
    await press_by_name(page, "Face-down card, place 2")
    await expect(page.get_by_role("log")).to_contain_text("Card 5")
    await press_by_name(page, "Pass")
    for name in ("Face-down card, place 2", "Face-down card, place 1"):
        await page.get_by_role("button", name=name).wait_for()
    for name in ("Face-down card, place 1", "Face-down card, place 3", "Potion 7"):
        await press_by_name(page, name)
    await expect(page.locator(".result")).to_contain_text("7 points")


async def test_the_focus_moves_on_when_its_card_is_taken(open_room):
    room = await open_room(deck=("7/2 8/2", "4 3 6 2"))
    fox, rival = await room.tablet("fox"), await room.rival("owl")
    await room.start(cards=4)
    await fox.wait_for_cards(4)
    await press_by_name(fox.page, "Card 3")
    await rival.shout(7, "4 3")
    await expect(fox.page.get_by_role("button", name="Card 6")).to_be_focused()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_a_brew_moves_no_target_and_nothing_at_all_with_reduced_motion(open_room, motion):
    room = await open_room(deck=("7/2 8/2", "4 3 6 2"))
    fox = await room.blank_tablet(reduced_motion=motion)
    await fox.page.add_init_script(WATCH_ANIMATIONS)
    await Tablet.join(fox.page, room.url, "fox")
    await room.start(cards=4)
    await fox.shout(7, 4, 3)
    await expect(fox.score).to_have_text("7")
    animated = await fox.page.evaluate("animated")
    assert bool(animated) == (motion != "reduce")
    assert not any(animation["isTarget"] for animation in animated)
    properties = {name for animation in animated for name in animation["properties"]}
    assert properties <= {"transform", "opacity", "offset", "easing"}


async def test_the_page_transfers_at_most_150_kb_and_asks_no_other_host(open_room):
    room = await open_room(colour=True, language="ar", warm_up=True, even=True)
    tablet = await room.blank_tablet()
    requests = []
    tablet.page.on("request", lambda request: requests.append(request))
    await Tablet.join(tablet.page, room.url, "fox")
    await tablet.add_friend("owl")
    await tablet.pane(0).answer()
    await room.start(cards=4)
    await tablet.wait_for("table")
    await tablet.wait_for_cards(4)
    loads = await tablet.page.evaluate(LOADS)
    assert any(load["name"].partition("#")[0].endswith("animals.svg") for load in loads)
    assert sum(load["transferSize"] for load in loads) <= 150_000
    assert {urlsplit(request.url).netloc for request in requests} == {urlsplit(room.url).netloc}

    preloaded = await tablet.page.evaluate(LINKED)
    assert {request.url for request in requests if request.url.endswith(".js")} <= set(preloaded)
