"""A child who holds a card when a friend brews has 5 seconds to finish, on the table they began with."""

from playwright.async_api import expect

from tests.browser.child.classroom import Wire


async def racing(open_room, potions: str, cards: str, dealt: int, wire=None, **settings):
    room = await open_room(deck=(potions, cards), **settings)
    fox, owl = await room.tablet("fox", wire=wire), await room.rival("owl")
    await room.start(dealt)
    await fox.wait_for_cards(dealt)
    await fox.stop_time()
    return room, fox, owl


async def beaten(fox, owl, number: int, cards: str) -> None:
    assert await owl.shout(number, cards) == "brewed"
    await fox.page.wait_for_selector(f'.potion.taken[data-number="{number}"]')


async def record(room) -> tuple[int, int, int]:
    (fox,) = [each for each in (await room.api("GET", "/report.json"))["players"] if each["picture"] == "fox"]
    return fox["brewed"], fox["late"], fox["wrong"]


async def test_a_right_sum_is_late_whether_the_potion_or_the_cards_went_and_through_two_brews(open_room):
    room, fox, owl = await racing(open_room, "10/2 8/2 9/2 6/2 5/2 4/2", "6 4 7 3 5 3 8 1 2 2", 8)
    await fox.choose(7, 3)
    await beaten(fox, owl, 10, "6 4")
    await fox.pass_time(600)
    await fox.shout(10)
    await expect(fox.bubble("late").locator(".equation")).to_have_text("7 + 3 = 10")
    await expect(fox.page.locator('.potion[data-place="0"]')).to_have_attribute("data-number", "6")

    await fox.choose(8)
    await beaten(fox, owl, 8, "5 3")
    await fox.pass_time(4900)
    await beaten(fox, owl, 9, "8 1")
    await room.deal(2)
    await fox.pass_time(4900)
    await expect(fox.page.get_by_role("button", name="Card 1, just taken")).to_be_visible()
    await fox.shout(9, 1)
    await expect(fox.bubble("late").locator(".equation")).to_have_text("8 + 1 = 9")
    await expect(fox.page.locator(".taken:visible")).to_have_count(0)
    await expect(fox.muted).to_have_count(0)
    assert await record(room) == (0, 2, 0)


async def test_cards_that_are_still_there_brew_another_potion_or_the_new_one(open_room):
    room, fox, owl = await racing(open_room, "10/2 8/2 9/2 6/2 5/2 4/2", "6 4 7 1 5 4 3 2", 8)
    await fox.choose(7)
    await beaten(fox, owl, 10, "6 4")
    await fox.shout(8, 1)
    await expect(fox.score).to_have_text("8")

    await fox.choose(3, 2)
    await beaten(fox, owl, 9, "5 4")
    await fox.pass_time(500)
    await fox.shout(5)
    await expect(fox.score).to_have_text("13")
    assert await record(room) == (2, 0, 0)


async def test_the_new_potion_waits_in_the_corner_and_a_wrong_sum_on_the_old_never_mutes(open_room):
    room, fox, owl = await racing(open_room, "10/2 8/2 9/2 6/2 5/2 4/2", "7 3 5 1 6 2 8 3 9 1", 10)
    await fox.choose(5, 1)
    await beaten(fox, owl, 10, "7 3")
    await fox.pass_time(500)
    await fox.tap(".behind:not([hidden])")
    await fox.page.wait_for_selector('.potion[data-number="6"]')
    await fox.tap('.potion[data-number="6"]')
    await fox.pass_time(500)
    assert fox.sent("shout") == []
    await fox.shout(6)
    await expect(fox.score).to_have_text("6")

    # The 5 seconds are up, but the finger was on its way.
    await fox.choose(8, 3)
    await beaten(fox, owl, 8, "6 2")
    await fox.pass_time(5000)
    await expect(fox.page.locator(".taken:visible")).to_have_count(0)
    await fox.tap('.potion[data-number="4"]')
    await expect(fox.bubble("mistake")).to_contain_text("3 more than 8")
    await expect(fox.muted).to_have_count(0)
    assert await record(room) == (1, 0, 1)


async def test_a_sum_in_colours_is_finished_after_the_brew_that_ends_the_round(open_room):
    room, fox, owl = await racing(open_room, "7/2g", "4b 3y 1r", 3, colour=True)
    await fox.choose(4)
    await beaten(fox, owl, 7, "4 3")
    await fox.pass_time(4000)
    await fox.shout(7, 3)
    await expect(fox.bubble("late")).to_be_visible()
    await fox.pass_time(3000)
    await expect(fox.page.locator(".result")).to_contain_text("You found a right sum!")
    assert await record(room) == (0, 1, 0)


async def test_a_shout_that_was_held_up_for_too_long_costs_nothing(open_room, clock):
    wire = Wire()
    room, fox, owl = await racing(open_room, "7/2 8/2", "4 3 6 2", 4, wire)
    await fox.choose(4, 3)
    await beaten(fox, owl, 7, "4 3")
    wire.hold()
    await fox.tap_number(7)
    await fox.until_sent("shout")
    clock.advance(25_000)
    wire.release()
    await expect(fox.bubble("gone")).to_be_visible()
    await expect(fox.muted).to_have_count(0)
    assert await record(room) == (0, 0, 0)
