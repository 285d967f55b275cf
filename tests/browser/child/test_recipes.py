"""Given numbers, taking away, zero and tens, played by taps."""

import pytest
from playwright.async_api import expect

from harness.child_driver import find_brew
from potion_engine.rules import LONGEST_UNMUTE_MS, TURN_BACK_MS

SUMS = ["4 + 3 = 7", "9 − 0 = 9", "6 − 6 = 0", "100 − 70 = 30", "8 − 3 = 5"]
POTIONS = "4+_=7g 9-_=9o _-_=0p 100-_=30p _-_=5g"
CARDS = "3y 0y 6r 6b 70b 3b 8y"
AMISS = "#d6336c"
TEN_FRAME = '[stroke="#a08fb8"]'
DEALT_OR_OVER = """(cards) => document.querySelectorAll(".card:not([hidden])").length > cards
  || !document.querySelector('[data-phase="playing"]')"""


async def race_to_the_end(room, fox, **rules) -> None:
    while await fox.page.locator('.table[data-phase="playing"]').count():
        if not await fox.brew_if_possible(**rules):
            cards, _ = await fox.look()
            await room.deal(1)
            await fox.page.wait_for_function(DEALT_OR_OVER, arg=len(cards))


async def take_turns_to_the_end(clock, fox) -> None:
    """As a child who forgets no card."""
    seen = {}
    while await fox.page.wait_for_selector('.acting[data-phase="playing"]:not(.turning-back), .end'):
        cards, potions = await fox.look()
        if not potions:
            return
        if brew := find_brew([seen[card.id] for card in cards if card.id in seen], potions):
            await fox.flip(*(card.place for card in brew[1]))
            await fox.tap_potion(brew[0])
            await fox.settle()
        else:
            await fox.flip(*[card.place for card in cards if card.id not in seen][:3])
            seen |= {card.id: card for card in (await fox.look())[0] if card.value is not None}
            await fox.tap('[data-action="pass"]')
            await fox.settle()
            clock.advance(TURN_BACK_MS)


@pytest.mark.parametrize("game", ["fast", "slow"])
async def test_a_step_of_the_path_is_played_to_its_end(server, open_room, game):
    room = await open_room(game=game, level="take-within-5", potions=5, faces="dots")
    fox = await room.tablet("fox")
    await room.start()
    await fox.wait_for("table")
    await (race_to_the_end(room, fox) if game == "fast" else take_turns_to_the_end(server.clock, fox))
    await expect(fox.page.locator(".end .shelf .upturned").first).to_be_visible()


async def test_each_recipe_is_called_in_colour_and_listed_at_the_end(open_room):
    room = await open_room(deck=(POTIONS, CARDS), claim="call", colour=True)
    fox = await room.tablet("fox")
    await room.start(cards=7)
    await fox.wait_for_cards(7)
    await race_to_the_end(room, fox, colour=True, call=True)
    await fox.wait_for("end")
    assert sorted(await fox.page.locator(".sums li").all_inner_texts()) == sorted(SUMS)
    await expect(fox.page.locator(".shelf .upturned")).to_have_count(4)
    await expect(fox.page.locator(".tally.points")).to_have_text("52 points")


async def test_two_children_at_one_tablet_brew_each_recipe_in_the_slow_game(open_room):
    room = await open_room(deck=(POTIONS, CARDS), game="slow", colour=True, faces="numerals")
    tablet = await room.tablet_of([await room.rival("fox"), await room.rival("owl")])
    await room.until_seated(2)
    await room.start()
    turns = [(7, [0]), (9, [1]), (0, [2, 3]), (30, [4]), (5, [5, 6])]
    for turn, (number, places) in enumerate(turns):
        await tablet.page.wait_for_selector(f'[data-child="{turn % 2}"]')
        await tablet.flip(*places)
        await tablet.tap_number(number)
    await tablet.wait_for("end")
    assert sorted(await tablet.page.locator(".sums li").all_inner_texts()) == sorted(SUMS)


async def test_mistakes_are_explained_in_the_potions_own_recipe(server, open_room):
    room = await open_room(deck=("9-_=5g 4+_=7p _-_=2o", "2y 12y 3r 1r 4y 3b"), colour=True)
    fox = await room.tablet("fox")
    await room.start(cards=6)
    bubble = fox.bubble("mistake")
    for number, cards, words, equation, crosses in [
        (5, [2], "9 − 2 = 7. That is 2 more than 5.", "9 − 2 = 7", 2),
        (5, [12], "9 is not enough to take away 12.", "9 − 12", 9),
        (2, [2, 1], "2 − 1 = 1. That is 1 less than 2.", "2 − 1 = 1", 1),
        (2, [1, 4], "4 − 1 = 3. That is 1 more than 2.", "4 − 1 = 3", 1),
        (7, [1], "4 + 1 = 5. That is 2 less than 7.", "4 + 1 = 5", 0),
        (7, [3], "This potion takes a blue card.", None, 0),
        (7, [1, 2], "This potion takes 1 card, not 2.", None, 0),
    ]:
        await fox.shout(number, *cards)
        await expect(bubble.locator("p")).to_have_text(words)
        await expect(bubble.locator(".equation")).to_have_text([equation] if equation else [])
        strokes = await bubble.locator(".crossed-out").evaluate_all(
            "(paths) => paths.map((path) => path.getAttribute('d')).join('')"
        )
        assert strokes.count("M") == 2 * crosses
        took_too_many = "−" in words and "less" in words
        assert await bubble.locator(f'.crossed-out[stroke="{AMISS}"]').count() == took_too_many
        server.clock.advance(LONGEST_UNMUTE_MS)
        await expect(fox.muted).to_have_count(0)


async def test_the_hint_and_the_labels_follow_the_recipe(open_room):
    room = await open_room(deck=("0+_=7g _-_=5o 9-_=5p", "1 2 7"))
    fox = await room.tablet("fox")
    await fox.stop_time()
    await room.start(cards=2)
    for label in ("7 from 0 plus one card", "5 from one card minus another", "5 from 9 minus one card"):
        await expect(fox.page.get_by_role("button", name=f"Potion {label}")).to_be_visible()

    async def expect_hint(slots: int, given: int, upturned: int) -> None:
        for part, count in ((".piece-slot", slots), (".piece-given", given), (".upturned", upturned)):
            await expect(fox.bubble("how_to_shout").locator(part)).to_have_count(count)

    await expect_hint(slots=1, given=1, upturned=0)
    await fox.tap('.potion[data-given="9"]')
    await expect(fox.bubble("need")).to_have_text("9 take away how many leaves 5?")
    await fox.pass_time(3000)
    await expect_hint(slots=1, given=1, upturned=1)
    await fox.choose(1)
    await fox.tap('.potion[data-count="2"]')
    await expect(fox.bubble("need")).to_have_text("Take one card from another to leave 5")
    await fox.pass_time(3000)
    await expect_hint(slots=2, given=0, upturned=1)
    assert fox.sent("shout") == []


async def test_ten_and_twenty_are_rods_for_the_rest_of_a_round_that_holds_tens(open_room):
    room = await open_room(deck=("50+_=60g 8/2g", "10 20 6 10 2"))
    fox = await room.tablet("fox")
    await room.start(cards=5)
    await fox.wait_for_cards(5)
    await fox.shout(60, 10)
    await expect(fox.page.locator('.potion[data-number="60"]')).to_have_count(0)
    in_frames = fox.page.locator(f".card:not([hidden]):has({TEN_FRAME})")
    assert await in_frames.evaluate_all("(cards) => cards.map((card) => card.dataset.value)") == ["6", "2"]
