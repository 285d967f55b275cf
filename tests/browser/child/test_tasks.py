"""The warm-up, corks and the finale, played by taps."""

from playwright.async_api import expect

from harness.chromium import PHONE
from potion_engine.rules import CORK_MS
from tests.browser.child.classroom import GAME_TUTORIALS, Wire
from tests.browser.child.test_recipes import TEN_FRAME
from tests.browser.child.test_teaching_recipes import do_scene

DECK = ("7/2 8/2 9/2 10/2 5/2", "4 3 6 2 5 4 8 2")
CELEBRATE_MS = 1500
SHOWS_TENS = "() => [...document.querySelectorAll('.card')].some((card) => card.dataset.value > 20)"


def done(tablet):
    return tablet.page.locator(".own b")


async def test_a_new_child_is_taught_warms_up_and_goes_on_after_a_round(open_room):
    room = await open_room(deck=DECK, claim="call", warm_up=True, children_start=True)
    fox = await room.blank_tablet(clock=True)
    page = fox.page
    await page.goto(room.url)
    await fox.pick("fox")
    await page.wait_for_selector('.tutorial [data-kind="how_to_call"]')
    await page.evaluate("document.querySelector('[data-action=skip]').click()")
    await page.wait_for_selector('.tutorial [data-kind="how_to_shout"]')
    await expect(page.locator(".bottle .piece-mini > *")).to_have_count(2)  # the glass, and its number
    await do_scene(fox, "1 + 2 = 3")

    await fox.task()
    await page.clock.run_for(1500)
    await room.command("pause")
    await page.wait_for_selector('[data-reason="paused"]')
    await expect(page.locator('[data-action="play"]')).to_be_hidden()
    await page.clock.fast_forward(60_000)
    await room.command("resume")
    await page.wait_for_selector('[data-phase="playing"]')
    nudge, dots = page.locator(".nudging .cards > .pointer"), fox.bubble("mistake").locator(".piece-dots")
    assert await nudge.count() == 0
    await fox.answer(right=False)
    await expect(dots).to_be_visible()
    assert 1500 <= fox.sent("answer")[0]["took_ms"] < 30_000
    await page.click(".potion")
    await fox.settle()
    assert (await dots.count(), await page.locator(".card.glow").count()) == (1, 0)
    await page.clock.run_for(12_000)
    await expect(nudge).to_be_visible()

    # One card for a potion of two, again and again.
    await page.click(".card")
    await expect(nudge).to_have_count(0)
    for _ in range(2):
        await page.click(".potion")
        await page.clock.run_for(1000)
    assert (await nudge.count(), len(fox.sent("answer"))) == (1, 1)
    await page.click(".potion")
    await expect(fox.bubble("mistake")).to_contain_text("takes 2 cards, not 1")
    await expect(page.locator(".card.glow")).to_have_count(2)
    await expect(page.locator(".card.glow.pointed")).to_be_visible()
    await fox.answer()
    await expect(page.get_by_role("log")).to_contain_text("Fox brewed it")
    await expect(page.get_by_role("img", name="1 sum in our class's cauldron")).to_be_visible()

    await fox.press("lobby")
    await fox.wait_for("lobby")
    await page.clock.fast_forward(10_000)
    await fox.task()
    await fox.stop_time()
    await fox.press("play")
    await fox.wait_for("table")
    await expect(page.locator(".race-sign .avatar")).to_be_visible()
    await fox.tap(".potion")
    await fox.pass_time(1000)
    await expect(page.locator(".race-sign")).to_have_count(0)
    assert fox.sent("call") == []
    await fox.tap(".potion")
    await fox.until_sent("call")
    await room.command("end")
    await fox.pass_time(3000)
    await fox.wait_for("end")
    await page.clock.fast_forward(7000)
    await fox.settle()
    assert await fox.screen() == "task"
    await expect(done(fox)).to_have_text("1")


async def test_a_recipe_is_taught_before_its_first_task_and_an_answer_outlasts_the_wi_fi(open_room):
    room, wire = await open_room(warm_up=True), Wire()
    fox = await room.tablet("fox", taught=["shout"], clock=True, wire=wire)
    first = await fox.task()
    await room.pin("fox", "take-within-5")
    await fox.wait_for("tutorial")
    await room.start()
    await fox.page.wait_for_selector('[data-action="skip"].go')
    await do_scene(fox, "4 − 1 = 3")
    await fox.wait_for("table")
    await room.command("end")
    await expect(fox.page.locator(".end .next")).to_have_text("My own potions")
    await fox.page.clock.fast_forward(7000)
    cards, potion = await fox.task()
    assert (potion.op, cards != first[0]) == ("take", True)

    wire.hold()
    await fox.answer(wait=False)
    await fox.until_sent("answer")
    await fox.page.reload()
    await expect(done(fox)).to_have_text("1")
    assert len({answer["id"] for answer in fox.sent("answer")}) == 1

    await room.pin("fox", "tens")
    await fox.page.wait_for_function(SHOWS_TENS)
    assert await fox.page.locator(f'.card:not([hidden], [data-value="0"]) {TEN_FRAME}').count() == 0
    wire.cut()
    await room.change(warm_up=False)
    wire.mend()
    await fox.page.evaluate("dispatchEvent(new Event('online'))")
    while await fox.screen() == "task":
        await fox.page.clock.run_for(1000)
    await fox.wait_for("lobby")


async def test_a_won_potion_is_corked_while_the_table_plays_on(server, open_room):
    room = await open_room(deck=DECK, even=True)
    fox, owl = await room.tablet("fox", taught=GAME_TUTORIALS, clock=True), await room.rival("owl")
    await room.pin("fox", "take-within-5")  # which is new to Fox, and not taught in a cork
    page, left = fox.page, fox.page.locator(".corks .piece-cork")
    await room.start(cards=8)
    await fox.shout(7, 4, 3)
    await fox.choose(6)
    await page.clock.run_for(1100)
    await expect(left).to_have_count(1)
    await fox.answer()
    await page.clock.run_for(CELEBRATE_MS)
    await page.wait_for_selector(".even-race:not(.corking) .table:not([data-deaf])")
    await expect(fox.chosen).to_have_count(0)

    await fox.shout(8, 6, 2)
    await page.reload()
    await expect(left).to_have_count(2)
    await expect(page.locator(".player.ours .piece-cork")).to_be_visible()
    await owl.shout(9, "5 4")
    await expect(page.locator('.race-box [data-kind="brew"]')).to_be_visible()
    await room.command("pause")
    await page.wait_for_selector('.task [data-reason="paused"]')
    await room.command("resume")
    cards, _ = await fox.task()
    await page.click(f'.task .card[data-place="{cards[0].place}"]')
    await fox.stop_time()
    server.clock.advance(CORK_MS)
    await expect(left).to_have_count(1)
    await expect(page.locator(".task[data-deaf] .card").first).to_have_css("opacity", "0")
    await fox.pass_time(3000)
    await expect(page.locator(".task .card").first).to_have_css("opacity", "1")
    await expect(page.locator('.task :is(.chosen, .taken, [data-kind="mistake"])')).to_have_count(0)
    await room.command("end")
    await fox.wait_for("end")
    assert len(fox.sent("shout")) == 2


async def test_children_at_one_phone_take_turns_and_each_has_a_part_in_the_finale(open_room):
    room = await open_room(game="slow", warm_up=True)
    tablet = await room.tablet_of(
        [await room.rival("fox"), await room.rival("owl")], clock=True, viewport=PHONE
    )
    await room.until_seated(2)
    for name in ("Fox: 0", "Owl: 0", "Fox: 1"):
        await tablet.page.locator("[data-sharer]").get_by_role("img", name=name).wait_for()
        await tablet.page.clock.run_for(500)  # or a second click on the same spot counts as a slip
        await tablet.answer()
        await tablet.page.clock.run_for(CELEBRATE_MS)
    for stage in ("warm_up", "finale"):
        await room.api("PUT", "/routine", {"stage": stage})
    await expect(tablet.page.locator(".finale .pill")).to_have_text("3 sums in our class's cauldron")
    await expect(tablet.page.locator(".part")).to_have_text(["FoxYou put in 2!", "OwlYou put in 1!"])
    await room.api("POST", "/lessons")
    await tablet.press("yes")
    await expect(done(tablet)).to_have_text("0")
