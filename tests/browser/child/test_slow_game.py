"""The slow game, on a tablet each and on one passed round."""

from playwright.async_api import expect

from harness.chromium import PHONE
from tests.browser.child.screens import MANY_CARDS, POTIONS
from tests.browser.teacher.driver import Teacher

# Each card's column and row, counted among those that hold a card.
CELLS = """(cards) => {
  const boxes = cards.map((card) => card.getBoundingClientRect());
  const rank = (box, side) => new Set(boxes.map((each) => each[side]).filter((px) => px < box[side])).size;
  return boxes.map((box) => [rank(box, "left"), rank(box, "top")]);
}"""


async def brew(tablet, number: int, *places: int) -> None:
    await tablet.wait_for_turn()
    await tablet.flip(*places)
    await tablet.tap_number(number)
    await tablet.settle()


async def test_two_tablets_play_to_the_end(open_room):
    room = await open_room(game="slow", deck=("7/2 8/3", "4 3 5 2 1"))
    fox, owl = await room.tablet("fox"), await room.tablet("owl")
    await room.start()
    await expect(fox.page.locator(".whose")).to_have_text("Your turn!")
    await expect(owl.page.locator(".whose")).to_have_text("Fox's turn")
    await owl.tap('.card[data-place="0"]')
    await owl.settle()
    assert owl.sent("flip") == []

    await fox.flip(0, 2)
    await expect(owl.page.get_by_role("button", name="Card 5, place 3")).to_be_visible()
    await expect(fox.bubble("brew_flip_or_pass")).to_be_visible()
    await fox.tap('[data-action="pass"]')
    await brew(owl, 7, 0, 1)
    await brew(fox, 8, 2, 3, 4)
    await fox.wait_for("end")
    await expect(fox.page.locator(".result")).to_contain_text("Most points!8 points")


async def test_with_colours_a_wrong_mix_is_explained_and_the_game_goes_on(open_room):
    room = await open_room(game="slow", colour=True, deck=("7/2o", "4r 3b 3y"))
    fox = await room.tablet("fox")
    await room.start()
    await brew(fox, 7, 0, 1)
    await expect(fox.page.get_by_role("log")).to_contain_text("Orange takes red and yellow")
    await fox.shout(7)
    await expect(fox.bubble("mistake").locator(".symbol-cross + .takes .piece-mini")).to_be_visible()
    await expect(fox.muted).to_have_count(0)
    await brew(fox, 7, 0, 2)
    await fox.wait_for("end")
    await expect(fox.page.locator(".result")).to_contain_text("7 points")


async def test_three_children_share_a_tablet_through_a_reload_to_the_end(open_room):
    room = await open_room(game="slow", children_start=True, deck=("7/2 8/2 9/2", "4 3 6 2 8 1"))
    tablet = await room.blank_tablet()
    await tablet.page.goto(f"{room.url}?shared=1")
    await tablet.pick("fox")
    await expect(tablet.page.get_by_role("heading")).to_have_text("Your friend picks an animal")
    await tablet.pick("owl", "Bo")
    await tablet.skip_tutorial()
    await expect(tablet.page.locator(".us .hero")).to_have_count(2)
    await tablet.add_friend("bee")
    await tablet.press("play")

    whose = tablet.page.locator(".whose")
    await expect(whose).to_have_text("Fox's turn")
    # The sum must outlast a second tap on a potion, however slow this machine is.
    await tablet.page.evaluate("{ const now = performance.now(); performance.now = () => now; }")
    await brew(tablet, 7, 0, 1)
    await expect(whose).to_have_text("Bo's turn")
    await tablet.shout(8)
    await expect(tablet.bubble("brewed")).to_be_visible()
    await tablet.page.reload()
    await expect(tablet.page.locator(".player.ours")).to_have_count(3)
    await expect(whose).to_have_text("Bo's turn")
    await brew(tablet, 8, 2, 3)
    await expect(whose).to_have_text("Bee's turn")
    await brew(tablet, 9, 4, 5)
    await tablet.wait_for("end")
    await expect(tablet.page.locator(".tally.points")).to_have_text(["7 points", "8 points", "9 points"])


async def test_on_a_screen_too_small_to_split_a_friend_rests_during_a_race_and_is_told_why(open_room):
    room = await open_room(game="slow")
    tablet = await room.tablet("fox", viewport=PHONE)
    await tablet.add_friend("owl")
    # Sent away by a slip of the finger, the friend comes back without the teacher.
    await tablet.find('[data-action="leave"]').last.click()
    await expect(tablet.page.locator(".us .hero")).to_have_count(1)
    await tablet.add_friend("owl")
    await room.change(game="fast")
    await expect(tablet.page.locator(".mates .away")).to_have_text("Owl")
    await expect(tablet.find(".no-room")).to_have_text("No room for Owl on this small screen")
    await expect(tablet.find('[data-action="share"]')).to_have_count(0)
    await room.change(game="slow")
    await expect(tablet.page.locator(".us .hero")).to_have_text(["Fox", "Owl"])
    await expect(tablet.find(".no-room")).to_be_hidden()


async def test_the_cards_lie_on_the_wall_as_on_a_tablet(open_room, devices, server):
    room = await open_room(game="slow", deck=(POTIONS, MANY_CARDS))
    fox = await room.tablet("fox")
    wall = await (await Teacher.open(devices, server)).projector()
    await wall.emulate_media(reduced_motion="reduce")
    await room.start()
    await fox.wait_for_cards(16)
    await expect(wall.locator(".board-card")).to_have_count(16)
    on_tablet = await fox.page.locator(".card:not([hidden])").evaluate_all(CELLS)
    assert on_tablet == [[place % 4, place // 4] for place in range(16)]
    assert await wall.locator(".board-card").evaluate_all(CELLS) == on_tablet
