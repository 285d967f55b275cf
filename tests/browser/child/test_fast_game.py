"""The fast game, played by taps."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.child.classroom import Wire

COUNTDOWN = re.compile(r"^\d+$")


async def test_a_whole_game_with_a_mute_a_late_shout_a_reload_and_a_late_joiner(open_room):
    room = await open_room(deck=("7/2 8/2 9/3 5/2", "4 3 5 3 2 3 4 1 4"))
    fox, owl = await room.new_tablet("fox", "Аня", reduced_motion="no-preference"), await room.tablet("owl")
    await room.start(cards=9)

    await fox.shout(8, 4, 5)
    await expect(fox.bubble("mistake")).to_contain_text("4 + 5 = 9. That is 1 more than 8.")
    await expect(fox.page.get_by_role("img", name="Wait until a friend brews")).to_be_visible()
    await expect(fox.chosen).to_have_count(0)
    await expect(owl.bubble("mistake")).to_have_count(0)

    await fox.page.reload()
    await expect(fox.muted).to_be_visible()
    await expect(fox.bubble("mistake")).to_be_visible()
    bee = await room.new_tablet("bee")
    await expect(bee.muted).to_be_visible()

    await owl.shout(7, 4, 3)
    await expect(fox.muted).to_have_count(0)
    await expect(fox.page.get_by_role("log")).to_contain_text("Owl brewed it: 4 + 3 = 7")

    await fox.choose(5, 3)
    await fox.stop_time()
    await bee.shout(8, 5, 3)
    await fox.page.wait_for_selector(".potion.taken")
    await fox.tap_number(8)
    await expect(fox.page.get_by_role("log")).to_contain_text("That's right!")
    await expect(fox.bubble("late").locator(".equation")).to_have_text("5 + 3 = 8")
    await expect(fox.muted).to_have_count(0)

    await fox.page.reload()
    await owl.shout(9, 2, 3, 4)
    await bee.shout(5, 1, 4)
    await asyncio.gather(*(tablet.wait_for("end") for tablet in (fox, owl, bee)))
    await expect(owl.page.locator(".result")).to_contain_text("Most points!16 points")
    await expect(bee.page.locator(".result")).to_contain_text("You brewed 2 potions!")
    await expect(fox.page.locator(".result")).to_contain_text("You found a right sum!")
    await expect(fox.page.locator(".sums")).to_have_text("5 + 3 = 8")


async def test_a_selection_survives_other_moves_until_one_of_its_cards_leaves(open_room):
    room = await open_room(deck=("7/2 8/2 9/2", "4 3 6 2 8 1"))
    fox, rival = await room.tablet("fox"), await room.rival("owl")
    await room.start(cards=6)
    await fox.stop_time()
    await fox.choose(6, 8, 1)
    spares = fox.page.locator('.potion[data-number="7"] .spare')
    await expect(spares).to_have_count(1)
    await fox.tap('.card[data-value="1"]')
    await fox.pass_time(500)
    await expect(spares, "a double tap lets nothing go").to_have_count(1)
    await fox.tap('.card[data-value="1"]')
    await expect(spares).to_have_count(0)
    before = await fox.page.locator('.card[data-value="8"]').bounding_box()

    await rival.shout(7, "4 3")
    await expect(fox.page.locator(".card.taken")).to_have_count(2)
    await fox.pass_time(5000)
    await expect(fox.page.locator(".card:visible")).to_have_count(4)
    await expect(fox.chosen).to_have_count(2)
    assert await fox.page.locator('.card[data-value="8"]').bounding_box() == before

    await rival.shout(8, "6 2")
    await fox.page.wait_for_selector(".potion.taken")
    await fox.pass_time(5000)
    await expect(fox.chosen).to_have_count(0)


async def test_a_potion_tapped_with_one_card_shows_what_is_needed(open_room):
    room = await open_room(deck=("8/3", "4 3 1"))
    fox = await room.tablet("fox")
    await room.start(cards=3)
    await fox.shout(8, 4)
    await expect(fox.page.get_by_role("log")).to_contain_text("Pick 3 cards that make 8")
    await expect(fox.chosen).to_have_count(1)
    assert fox.sent("shout") == []


async def test_the_dots_of_a_mistake_outlast_a_double_tap_and_a_friends_brew(open_room):
    room = await open_room(deck=("7/2 8/2 9/2", "4 3 6 2 8 1"))
    fox, rival = await room.tablet("fox"), await room.rival("owl")
    await room.start(cards=6)
    await fox.stop_time()
    await fox.shout(8, 6, 1)
    await expect(fox.muted).to_be_visible()
    await fox.tap_number(8)
    await rival.shout(7, "4 3")
    await expect(fox.muted).to_have_count(0)
    await fox.pass_time(6000)
    assert await fox.bubble("mistake").locator(".piece-dots").is_visible()
    await fox.shout(8, 6, 2)
    await expect(fox.score).to_have_text("8")


async def test_a_tap_on_the_potion_after_ones_own_brew_calls_nothing(open_room):
    room = await open_room(claim="call", floor_ms=15000, deck=("7/2 8/2 9/2 5/2", "4 3 6 2"))
    fox = await room.tablet("fox")
    await room.start(cards=4)
    await fox.stop_time()
    await fox.shout(7)
    await fox.choose(4, 3)
    await expect(fox.score).to_have_text("7")
    await fox.pass_time(1400)
    await fox.tap('.potion[data-number="5"]')
    await fox.pass_time(100)
    assert len(fox.sent("call")) == 1
    await fox.tap('.potion[data-number="5"]')
    await fox.page.wait_for_selector(".potion.called")
    assert [call["number"] for call in fox.sent("call")] == [7, 5]


async def test_a_close_race_is_heard_at_once_and_shows_on_both_tablets(open_room):
    room = await open_room(deck=("7/2 8/2", "4 3 6 2"))
    wires = Wire(), Wire()
    tablets = [
        await room.tablet(picture, wire=wire) for picture, wire in zip(("fox", "owl"), wires, strict=True)
    ]
    await room.start(cards=4)
    for tablet, wire in zip(tablets, wires, strict=True):
        await tablet.choose(4, 3)
        wire.hold()
        await tablet.tap_number(7)
        await expect(tablet.bubble("heard")).to_be_visible()
        await expect(tablet.score).to_have_text("0")
    for wire in wires:
        wire.release()
    for tablet in tablets:
        await expect(tablet.page.get_by_role("log")).to_contain_text("A close race!")


async def test_the_colour_game_to_its_end(open_room):
    room = await open_room(colour=True, deck=("7/2g 6/3p", "4b 3y 3r 1r 2b 3b"))
    fox, rival = await room.tablet("fox"), await room.rival("owl")
    await room.start(cards=6)
    await fox.choose(4)
    await fox.tap('.card[data-value="3"][data-colour="blue"]')
    await fox.tap_number(7)
    await expect(fox.bubble("mistake")).to_contain_text("Green takes blue and yellow")
    await rival.shout(7, "4 3")
    await expect(fox.muted).to_have_count(0)
    assert await fox.brew_if_possible(colour=True)
    await fox.wait_for("end")
    await expect(fox.page.locator(".result")).to_contain_text("6 points")


async def test_calling_to_its_end(open_room):
    room = await open_room(claim="call", floor_ms=15000, deck=("7/2 8/3", "4 3 5 2 1"))
    fox, owl = await room.tablet("fox"), await room.tablet("owl")
    await room.start(cards=5)
    await fox.choose(4)
    await expect(fox.chosen).to_have_count(0)

    await fox.tap_number(7)
    for tablet in (fox, owl):
        await expect(tablet.page.locator('.potion.called[data-number="7"] .tag b')).to_have_attribute(
            "data-seconds", COUNTDOWN
        )
    await expect(owl.bubble("call")).to_contain_text("Fox calls 7!")
    await fox.choose(4, 5)
    await expect(fox.muted).to_be_visible()

    await expect(owl.page.locator(".potion.called")).to_have_count(0)
    assert await owl.brew_if_possible(call=True)
    await expect(fox.muted).to_have_count(0)
    assert await fox.brew_if_possible(call=True)
    await fox.wait_for("end")
    await expect(fox.page.locator(".result")).to_contain_text("8 points")


async def test_a_pause_takes_no_taps_and_keeps_the_selection(open_room):
    room = await open_room(deck=("7/2 8/2", "4 3 6 2"))
    fox = await room.tablet("fox")
    await room.start(cards=4)
    await fox.choose(4, 3)
    await room.command("pause")
    await expect(fox.page.locator('.veil[data-reason="paused"]')).to_be_visible()
    await fox.shout(7)
    assert fox.sent("shout") == []
    await room.command("resume")
    await expect(fox.page.locator(".veil")).to_be_hidden()
    await fox.shout(7)
    await expect(fox.score).to_have_text("7")


async def test_a_potion_wears_a_star_only_where_its_points_are_not_its_number(open_room):
    room = await open_room(deck=("0/2g 7/2g:7 7/2g:20", "4 3"))
    tablet = await room.tablet("fox")
    await room.start()
    await expect(tablet.page.locator(".potion[data-id]")).to_have_count(3)
    zero, same, starred = await tablet.page.locator(".potion[data-id] .piece-potion").evaluate_all(
        "(faces) => faces.map((face) => face.querySelectorAll('path').length)"
    )
    assert zero == same < starred
