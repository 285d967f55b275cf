"""Children who share a screen, each in a pane of their own."""

from itertools import combinations

import pytest
from playwright.async_api import expect

from harness.child_driver import find_brew
from harness.chromium import TABLET, WHITEBOARD
from tests.browser.child.screens import MANY_CARDS, POTIONS

DECK = ("7/2 8/2 9/2 10/2", "4 3 6 2 8 1 5 5")
ANIMALS = ("fox", "owl", "bee", "cat")
LAYOUT = """(table) => {
  const origin = table.getBoundingClientRect();
  return [...table.querySelectorAll(".place, .potion, .pot, .bubble")].map((part) => {
    const { left, top, width, height } = part.getBoundingClientRect();
    return [left - origin.left, top - origin.top, width, height].map(Math.round);
  });
}"""
SMALLEST_TARGET = """() => Math.min(...[...document.querySelectorAll("button")]
  .filter((button) => button.offsetParent && getComputedStyle(button).visibility === "visible")
  .flatMap((button) => [button.offsetWidth, button.offsetHeight]))"""
# Stops each flight at its start, so that there is time to see where that is.
HOLD_FLIGHTS = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...how) {
    const motion = animate.apply(this, how);
    if (this.matches(".flier")) motion.pause();
    return motion;
  };
}"""


async def shared(room, count=2, **options):
    """A screen that remembers its children, and the pane of each."""
    first = await room.rival(ANIMALS[0])
    children = [first, *[await room.rival(animal, beside=first.player) for animal in ANIMALS[1:count]]]
    tablet = await room.tablet_of(children, **options)
    await room.until_seated(count)
    return tablet, [tablet.pane(place) for place in range(count)]


async def racing(room, cards=8, **options):
    await room.change(table_size=None)
    tablet, panes = await shared(room, **options)
    await room.start(cards)
    for pane in panes:
        await pane.wait_for_cards(cards)
    return tablet, *panes


def card(pane, value):
    return pane.find(f'.card[data-value="{value}"]:not([hidden])')


def potion(pane, number):
    return pane.find(f'.potion[data-number="{number}"]:not(.fresh)')


async def centre(piece):
    box = await piece.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


async def touch(*pieces, one_by_one=False):
    """Fingers that are all on the glass before any is lifted."""
    glass = await pieces[0].page.context.new_cdp_session(pieces[0].page)
    fingers = [{**await centre(piece), "id": finger} for finger, piece in enumerate(pieces)]
    for count in range(1 if one_by_one else len(fingers), len(fingers) + 1):
        await glass.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers[:count]})
        if one_by_one:
            await pieces[0].page.evaluate("{ const from = Date.now(); while (Date.now() < from + 40); }")
    await glass.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def answer_together(panes, rights):
    """Each child taps their cards, and then their potion, at the same moments as the others."""
    taps = []
    for pane, right in zip(panes, rights, strict=True):
        cards, task = await pane.task()
        hand = next(h for h in combinations(cards, task.count) if bool(find_brew([*h], [task])) == right)
        taps.append([pane.find(f'.task .card[data-place="{each.place}"]') for each in hand])
    for moment in range(2):
        if pieces := [each[moment] for each in taps if moment < len(each)]:
            await touch(*pieces)
    await touch(*(pane.find(".task .potion") for pane in panes))


@pytest.mark.parametrize(("viewport", "count"), [(TABLET, 2), (WHITEBOARD, 4)])
async def test_a_warm_up_and_an_even_race_by_touches_at_once_give_each_child_their_own_report(
    open_room, viewport, count
):
    room = await open_room(deck=(POTIONS, MANY_CARDS), warm_up=True, even=True)
    tablet, panes = await shared(room, count, viewport=viewport)
    fox, owl = panes[:2]
    for pane in panes:
        await pane.task()
    await tablet.skip_time(1000)
    await answer_together(panes, [pane is not owl for pane in panes])
    await expect(tablet.find(".own b")).to_have_text(["1", "0", "1", "1"][:count])
    await expect(tablet.bubble("mistake")).to_have_count(1)
    assert await tablet.page.evaluate(SMALLEST_TARGET) >= 44

    await room.start(cards=24)
    for pane in panes:
        await pane.wait_for_cards(24)
    await tablet.skip_time(1000)
    await expect(tablet.find('[data-screen="table"]:not([data-deaf])')).to_have_count(count)
    assert await tablet.page.evaluate(SMALLEST_TARGET) >= 44
    # By place: 4 + 3 for the 7, 8 + 2 for the 10, and two that make neither.
    hands = [(0, 1), (6, 3), (2, 4), (5, 7)][:count]
    for moment in range(2):
        await touch(*(p.find(f'.card[data-place="{h[moment]}"]') for p, h in zip(panes, hands, strict=True)))
    await touch(*(potion(pane, 10 if pane is owl else 7) for pane in panes))
    for pane, points in ((fox, "7"), (owl, "10")):
        await expect(pane.score).to_have_text(points)
    await expect(tablet.find('.table[data-pending="true"]')).to_have_count(0)

    await room.command("end")
    report = {each["picture"]: each for each in (await room.api("GET", "/report.json"))["players"]}
    tallies = [
        [report[a][name] for name in ("tasks", "tasks_right", "points", "wrong")] for a in ANIMALS[:count]
    ]
    assert tallies == [[1, 1, 7, 0], [1, 0, 10, 0], [1, 1, 0, 1], [1, 1, 0, 1]][:count]


async def test_a_mute_and_a_cork_are_one_childs_while_the_other_plays_on(open_room):
    tablet, fox, owl = await racing(await open_room(deck=DECK, even=True))
    await touch(card(fox, 4), card(owl, 6))
    await touch(card(fox, 3), card(owl, 1))
    await touch(potion(owl, 9))
    await expect(owl.bubble("mistake")).to_contain_text("6 + 1 = 7. That is 2 less than 9.")
    await expect(tablet.muted).to_have_count(1)
    await expect(fox.chosen).to_have_count(2)

    await touch(potion(fox, 7))
    await expect(owl.muted).to_have_count(0)
    await tablet.skip_time(1100)
    await fox.task()
    await expect(tablet.find(".corking")).to_have_count(1)
    await owl.shout(9, 8, 1)
    await expect(owl.score).to_have_text("9")


@pytest.mark.parametrize("first", [0, 1])
async def test_the_earlier_finger_wins_on_either_side_and_the_other_is_late(open_room, first):
    _, *panes = await racing(await open_room(deck=DECK))
    winner, other = panes[first], panes[1 - first]
    for value in (4, 3):
        await touch(card(winner, value), card(other, value))
    await touch(potion(winner, 7), potion(other, 7), one_by_one=True)
    await expect(winner.score).to_have_text("7")
    await expect(other.bubble("late")).to_be_visible()


async def test_a_pane_is_laid_out_as_a_tablet_of_its_size_and_brews_fly_within_it(open_room):
    room = await open_room(deck=DECK)
    tablet, fox, owl = await racing(room, reduced_motion="no-preference")
    box = await owl.find(".pane-box").bounding_box()
    alone = await room.tablet("bee", viewport={side: round(box[side]) for side in ("width", "height")})
    await alone.wait_for_cards(8)
    wanted = await alone.find(".table").evaluate(LAYOUT)
    for part, expected in zip(await owl.find(".table").evaluate(LAYOUT), wanted, strict=True):
        assert part == pytest.approx(expected, abs=1)

    await tablet.page.evaluate(HOLD_FLIGHTS)
    starts = [await centre(card(pane, 4)) for pane in (fox, owl)]
    await fox.shout(7, 4, 3)
    for pane, start in zip((fox, owl), starts, strict=True):
        assert await centre(pane.find(".flier").first) == pytest.approx(start, abs=1)

    await tablet.page.evaluate("window.last = new WeakRef(document.querySelectorAll('.table')[1]); 0")
    await room.command("end")
    await owl.wait_for("end")
    # Any listener, observer or timer that was left behind would keep it alive.
    await tablet.page.request_gc()
    assert await tablet.page.evaluate("last.deref() === undefined")


async def test_keys_stay_in_their_pane_whatever_fingers_do_in_the_other(open_room):
    tablet, fox, owl = await racing(await open_room(deck=DECK))
    await card(fox, 4).focus()
    for _ in range(8):
        await tablet.page.keyboard.press("ArrowRight")
    await expect(fox.find("button:focus")).to_have_count(1)
    await card(fox, 3).press("Enter")

    # A screen reader clicks, and that must not pass for the echo of a neighbour's touch.
    await tablet.page.evaluate(
        """([touched, clicked]) => {
          touched.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
          clicked.click();
        }""",
        [await card(owl, 8).element_handle(), await card(fox, 4).element_handle()],
    )
    await expect(fox.chosen).to_have_count(2)
    await expect(owl.chosen).to_have_count(1)


async def test_one_button_shares_and_the_slow_game_has_one_table_for_both(open_room):
    room = await open_room(deck=DECK)
    tablet = await room.tablet("fox")
    await tablet.add_friend("owl")
    await tablet.pane(1).skip_tutorial()
    await expect(tablet.find(".band")).to_have_text(["Fox", "Owl"])
    await expect(tablet.find('[data-action="share"]')).to_have_count(0)
    await room.change(game="slow", warm_up=True)
    await tablet.pane(0).task()
    await room.start()
    await expect(tablet.find(".pane")).to_have_count(1)
    await expect(tablet.find(".player.ours")).to_have_count(2)
    await room.command("end")
    await expect(tablet.find(".band")).to_have_text(["Fox", "Owl"])


async def test_they_are_asked_for_together_on_their_own_tablet_and_on_another(open_room):
    room = await open_room()
    old, _ = await shared(room)
    await room.api("POST", "/lessons")
    await expect(old.find(".who .hero")).to_have_text(["Fox", "Owl"])
    new = await room.blank_tablet()
    await new.page.goto(room.url)
    await new.find('[data-picture="owl"]').click()
    await new.press("together")
    await expect(new.find(".band")).to_have_text(["Owl", "Fox"])

    # The old tablet's tokens are void by now, and yet they need only say that it is them.
    await room.api("POST", "/lessons")
    await old.press("yes")
    await room.until_seated(2)
    await expect(old.find(".band .name")).to_have_count(2)
    assert [player["shares_with"] for player in await room.players()] == [[2], [1]]


async def test_one_who_takes_another_tablet_leaves_their_friend_playing_and_a_second_tab_takes_both(
    open_room,
):
    room = await open_room()
    tablet, _ = await shared(room)
    other_tab = await tablet.page.context.new_page()
    await other_tab.goto(room.url)
    await tablet.page.bring_to_front()
    await tablet.find('[data-notice="replaced"] [data-action="retake"]').click()
    await expect(tablet.find(".band")).to_have_text(["Fox", "Owl"])

    own = await room.blank_tablet()
    await own.page.goto(room.url)
    await own.pick("owl")
    await room.answer_request(approve=True)
    await expect(tablet.find(".pane")).to_have_count(1)
    await expect(tablet.find(".us .hero")).to_have_text(["Fox"])
    await expect(tablet.find('[data-action="share"]')).to_be_visible()
