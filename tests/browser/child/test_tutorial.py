"""The wordless tutorial."""

import pytest
from playwright.async_api import expect

from harness.chromium import PHONE


async def follow_the_hand(tablet) -> int:
    taps = 0
    while await tablet.page.locator(".pointed").count():
        await tablet.tap(".pointed")
        await tablet.settle()
        taps += 1
    return taps


@pytest.mark.parametrize(
    ("settings", "taps"),
    [({}, [3, 4]), ({"claim": "call", "colour": True}, [3, 4]), ({"game": "slow"}, [3, 4, 3])],
    ids=["shout", "call", "slow"],
)
async def test_following_the_hand_finishes_the_tutorial_once(open_room, settings, taps):
    room = await open_room(**settings)
    tablet = await room.blank_tablet()
    await tablet.page.clock.install()
    await tablet.page.goto(room.url)
    await tablet.pick("fox")
    for expected in taps:
        await tablet.page.wait_for_selector(".pointed:not(.fresh)")
        await tablet.page.clock.run_for(500)
        await tablet.tap(".card:not(.pointed, [hidden])")
        assert await follow_the_hand(tablet) == expected
        await expect(tablet.score).not_to_have_text("0")
        await tablet.page.clock.run_for(2400)
    await tablet.wait_for("lobby")
    assert tablet.sent("shout", "call", "flip", "brew", "pass") == []

    await tablet.page.reload()
    assert await tablet.wait_for("lobby", "tutorial") == "lobby"
    await tablet.press("tutorial")
    await tablet.wait_for("tutorial")


async def test_each_class_gets_the_tutorial_and_it_gives_way_to_a_round(open_room):
    earlier_class, room = await open_room(), await open_room()
    tablet = await earlier_class.new_tablet("owl")
    await tablet.page.goto(room.url)
    await tablet.pick("fox")
    await tablet.wait_for("tutorial")
    await room.start()
    await expect(tablet.page.locator('[data-screen="table"] .potion[data-id]')).to_have_count(3)
    await tablet.page.reload()
    assert await tablet.wait_for("table", "tutorial") == "table"


async def test_a_latecomer_plays_after_one_scene_or_half_a_minute(open_room):
    room = await open_room()
    await room.rival("owl")
    await room.start()
    tablet = await room.blank_tablet(clock=True)
    await tablet.page.goto(room.url)
    await tablet.pick("fox")
    await tablet.page.wait_for_selector(".pointed")
    assert await follow_the_hand(tablet) == 3
    await tablet.page.clock.run_for(2400)
    await tablet.wait_for("table")
    assert tablet.sent("shout") == []

    await tablet.press("not-me")
    await tablet.press("no")
    await tablet.pick("bee")
    await tablet.wait_for("tutorial")
    await tablet.page.clock.fast_forward(30_000)
    await tablet.wait_for("table")


async def test_a_latecomers_tutorial_gives_way_to_their_turn(open_room):
    room = await open_room(game="slow")
    owl = await room.rival("owl")
    await room.start()
    tablet = await room.blank_tablet()
    await tablet.page.goto(room.url)
    await tablet.pick("fox")
    await tablet.page.wait_for_selector(".tutorial .pointed")
    await owl.move("pass")
    await expect(tablet.page.locator('[data-screen="table"] .whose')).to_have_text("Your turn!")


async def test_after_a_round_the_next_games_tutorial_and_way_of_sharing_are_offered(open_room):
    room = await open_room()
    tablet = await room.new_tablet("fox", clock=True, viewport=PHONE)
    await room.start()
    await tablet.wait_for("table")
    await room.command("end")
    await room.change(game="slow")
    await tablet.wait_for("end")
    await tablet.page.clock.run_for(8000)
    await expect(tablet.page.locator(".tutorial .pass")).to_be_visible()
    await tablet.skip_tutorial()
    await tablet.add_friend("owl")
    await expect(tablet.page.locator(".us .hero")).to_have_text(["Fox", "Owl"])

    # A friend who rests for a race keeps the last round's results, and has none in the race.
    for results in (2, 1):
        await room.start()
        await tablet.wait_for("table")
        await room.command("end")
        await room.change(game="fast")
        await room.until_seated(1)
        await expect(tablet.page.locator(".result")).to_have_count(results)
