"""A recipe is taught once to each child, and never for long while a round is on."""

from playwright.async_api import expect

from tests.browser.child.classroom import GAME_TUTORIALS
from tests.browser.child.test_tutorial import follow_the_hand

DECK = ("9-_=5g _-_=2o 4+_=7p 6/2g", "4 3 5 3 1 5")
SCENE_END_MS = 2400


async def child_who_only_adds(room):
    return await room.tablet("fox", taught=GAME_TUTORIALS, clock=True)


async def do_scene(tablet, equation: str) -> None:
    await tablet.page.wait_for_selector(".tutorial .pointed:not(.fresh)")
    await tablet.page.clock.run_for(500)
    await follow_the_hand(tablet)
    await expect(tablet.bubble("brewed").locator(".equation")).to_have_text(equation)
    await tablet.page.clock.run_for(SCENE_END_MS)


async def test_a_new_level_is_taught_in_the_lobby_and_on_into_its_round_to_each_child(open_room):
    room = await open_room(claim="call")
    fox = await child_who_only_adds(room)
    await room.change(level="take-within-5")
    await do_scene(fox, "3 + 2 = 5")
    await room.start()
    await expect(fox.page.locator('[data-action="skip"]')).to_have_accessible_name("Play")
    await do_scene(fox, "4 − 1 = 3")
    await do_scene(fox, "5 − 2 = 3")
    await fox.wait_for("table")
    assert fox.sent("call", "shout") == []

    await room.command("end")
    await fox.page.reload()
    assert await fox.wait_for("lobby", "tutorial") == "lobby"
    await room.api("POST", "/lessons")
    await fox.press("no")
    await room.start()
    await fox.pick("owl")
    await expect(fox.page.locator(".tutorial .progress span")).to_have_count(3)


async def test_once_the_race_is_on_the_rest_waits_until_the_child_reaches_for_it(open_room):
    room = await open_room(deck=DECK)
    owl, fox = await room.rival("owl"), await room.rival("fox")
    await room.start(cards=6)
    fox = await room.tablet_of([fox], taught=GAME_TUTORIALS, clock=True)
    await owl.shout(7, "3")
    await do_scene(fox, "5 − 2 = 3")
    await fox.wait_for("table")
    await fox.page.clock.run_for(1000)
    await fox.tap_number(5)
    await expect(fox.bubble("need")).to_be_visible()
    await fox.tap_number(2)
    await do_scene(fox, "4 − 1 = 3")
    await fox.wait_for("table")
    await fox.page.clock.run_for(1000)
    # So much skipped time can pass for silence, and a tablet that is dialling takes no taps.
    await room.change(sound=False)
    await expect(fox.find('[data-action="sound"]')).to_be_hidden()
    await fox.shout(2, 3, 5)
    await expect(fox.score).to_have_text("2")


async def test_a_child_who_only_watches_is_shown_in_time_for_their_turn_and_taught_again_later(open_room):
    room = await open_room(deck=("9-_=5g", "4 3"), game="slow")
    fox = await child_who_only_adds(room)
    await room.rival("owl")
    await room.start()
    await fox.page.wait_for_selector('[data-action="skip"].go')
    await fox.page.clock.run_for(9000)
    await expect(fox.page.locator('[data-screen="table"] .whose')).to_have_text("Your turn!")
    await fox.page.reload()
    assert await fox.wait_for("table", "tutorial") == "table"
    await room.command("end")
    await fox.wait_for("end")
    await fox.page.clock.fast_forward(8000)
    await expect(fox.page.locator('.tutorial .potion[data-op="take"]')).to_be_visible()


async def test_a_recipe_that_was_skipped_unseen_is_taught_when_the_child_reaches_for_it(open_room):
    room = await open_room(deck=DECK)
    fox = await room.tablet("fox", taught=[], clock=True)
    await fox.skip_tutorial()
    await room.start(cards=6)
    await fox.wait_for("table")
    await fox.page.clock.run_for(3000)
    await fox.tap_number(2)
    await do_scene(fox, "4 − 1 = 3")
    await fox.wait_for("table")


async def test_the_level_is_taught_during_a_warm_up_and_not_in_the_race(open_room):
    room = await open_room(deck=("9-_=5g", "4 3"), warm_up=True)
    fox = await room.tablet("fox", taught=[*GAME_TUTORIALS, "add_given"], clock=True)
    await do_scene(fox, "5 − 2 = 3")
    await fox.task()
    await room.start()
    assert await fox.wait_for("table", "tutorial") == "table"
