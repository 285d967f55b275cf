"""Walks through every screen and state of the child's page, and can save screenshots.

python -m tests.browser.child.screens FOLDER [--language ru] [--size 640x360] [--part slow]
"""

import argparse
import asyncio
import tempfile
from functools import partial
from pathlib import Path

from harness.chromium import TABLET, Devices, launch_chromium
from potion_engine.rules import LONGEST_UNMUTE_MS
from potion_server.protocol.pictures import PICTURES
from tests.browser.child.classroom import GAME_TUTORIALS, Classroom, Wire
from tests.support.clock import MovableClock
from tests.support.desks import WIDEST_TASK, desk_with
from tests.support.server import running_server

SIZES = ("1024x768", "768x1024", "360x640")
MANY_CARDS = "4b 3y 5r 2y 6r 1b 8y 9r 7b 3r 2b 5y 1r 4y 6b 9b 8r 7y 2r 3b 5b 1y 4r 6y"
POTIONS = "7/2g 8/3o 10/2p 9/2g 6/2o 5/2p"
LONG_NAMES = [f"Wilhelmina-Максимилиана Featherstonehaugh-Щедрожемчужная {n:03}" for n in range(48)]


def viewport(size: str) -> dict[str, int]:
    width, height = map(int, size.split("x"))
    return {"width": width, "height": height}


async def walk(server, devices, visit, size="1024x768", language="en", parts=None, **device_options):
    """Awaits `visit(name, page)` on each screen, or on those of some `PARTS`."""
    options = {"viewport": viewport(size), "locale": language, **device_options}
    open_room = partial(Classroom.open, server, devices, device_options=options)

    async def see(name, tablet, selector):
        await tablet.page.wait_for_selector(selector)
        await visit(name, tablet.page)

    for part in parts or PARTS:
        await PARTS[part](open_room, see, server.clock)


async def _joining(open_room, see, _clock):
    room = await open_room()
    await room.rival("panda", name="Maximiliana Featherstonehaugh")
    tablet = await room.blank_tablet()
    page = tablet.page
    await page.goto(room.origin)
    await see("keypad", tablet, ".keypad")
    await page.keyboard.type("000000")
    await see("keypad-wrong-code", tablet, ".refused")
    await page.goto(f"{room.origin}/join/000000")
    await see("no-such-room", tablet, ".notice")
    await page.goto(room.url)
    await see("picker", tablet, ".tile")
    await tablet.pick("panda")
    await see("asking-the-teacher", tablet, ".asking")
    await room.answer_request(approve=False)
    await see("not-approved", tablet, ".notice")
    await tablet.press("retry")
    await page.click('[data-picture="fox"]')
    await see("confirm", tablet, "#name")
    await tablet.press("yes")
    await see("tutorial", tablet, ".pointed")
    await tablet.skip_tutorial()
    await room.change(bots=["gentle"])
    await see("lobby", tablet, ".mates .bot")
    await tablet.press("beside")
    await see("sit-beside", tablet, ".tile")

    await room.api("POST", "/roster", {"names": ["Ada", "Bo", "Cy", "Di", "Ed"]})
    await room.api("POST", "/lessons")
    await see("is-this-you", tablet, ".who")
    await tablet.press("no")
    await see("class-pictures", tablet, '[data-action="more"]')
    await tablet.pick("owl")
    await tablet.skip_tutorial()
    owl = next(player for player in await room.players() if player["picture"] == "owl")
    await room.api("PATCH", f"/players/{owl['id']}", {"removed": True})
    await see("removed", tablet, ".notice")
    await room.api("PATCH", f"/players/{owl['id']}", {"removed": False})
    await page.reload()
    await tablet.wait_for("lobby")
    other_tab = await page.context.new_page()
    await other_tab.goto(room.url)
    await see("replaced", tablet, '[data-notice="replaced"]')
    await page.context.close()


async def _fast_game(open_room, see, clock):
    room = await open_room(deck=(POTIONS, MANY_CARDS), time_limit_ms=300_000, children_start=True)
    wire = Wire()
    fox = await room.tablet("fox", wire=wire)
    owl, _, _ = [await room.rival(picture) for picture in ("owl", "panda", "bee")]
    await room.start(cards=4)
    await fox.wait_for_cards(4)
    await see("4-cards", fox, ".table")
    await fox.tap_number(8)
    await see("what-is-needed", fox, '[data-kind="need"]')
    await room.deal(8)
    clock.advance(20_000)
    await fox.choose(5)
    await see("12-cards-glow", fox, ".card.glow")
    await room.deal(12)
    await fox.wait_for_cards(24)
    await see("24-cards", fox, ".table")
    await fox.shout(8, 3, 1)
    await see("wrong-sum", fox, ".muted")
    await fox.choose(9)
    await owl.shout(7, "4 3")
    await see("finishing-a-sum", fox, ".behind:not([hidden])")
    while await fox.chosen.count():
        await fox.tap(".card.chosen")
        await fox.settle()
    await fox.page.wait_for_selector(".potion.taken", state="detached")

    await fox.choose(8, 2)
    wire.hold()
    await fox.tap_number(10)
    await see("heard", fox, '[data-kind="heard"]')
    await owl.shout(10, "8 2")
    wire.release()
    await see("late-in-a-close-race", fox, '[data-kind="late"]')
    await fox.shout(9, 5, 4)
    await see("brewed", fox, '[data-kind="brewed"]')
    await room.command("pause")
    await see("paused", fox, '[data-reason="paused"]')
    await room.command("end")
    await see("end", fox, ".next:not([disabled])")

    await room.change(colour=True)
    await room.start(cards=12)
    await fox.wait_for_cards(12)
    await fox.shout(10, 8, 2)
    await see("wrong-colour", fox, ".muted")
    wire.cut()
    await fox.page.evaluate("dispatchEvent(new Event('online'))")
    await see("offline", fox, '[data-reason="offline"]')
    await fox.page.close()


async def _calling_in_a_crowd(open_room, see, clock):
    cards = " ".join([MANY_CARDS] * 3)
    room = await open_room(deck=(POTIONS, cards), claim="call", floor_ms=15_000, faces="dots", glow=False)
    fox = await room.tablet("fox")
    owl, _ = await room.rival("owl"), await room.rival("bee")
    await room.start(cards=59)
    for _ in range(37):
        await (await room.rival()).close()
    await owl.move("call", number=7, seen=owl.view["version"])
    await see("many-cards-a-friend-calls", fox, '[data-kind="call"]')
    await owl.shout(7, "4 3")
    await fox.page.wait_for_selector(".potion.called", state="detached")
    await room.deal(1)
    await fox.tap_number(8)
    await fox.page.wait_for_selector(".acting")
    floor_ends_ms = clock.now_ms() + 15_000
    await see("my-call", fox, ".table")
    # No further: 20 seconds with no deal would lift the mute.
    clock.advance(max(0, floor_ends_ms - clock.now_ms()))
    await see("too-slow", fox, ".muted")
    await room.command("end")
    await see("end-without-a-potion", fox, ".next:not([disabled])")
    await fox.press("lobby")
    await see("crowded-lobby", fox, ".mates .more")
    await fox.page.close()


async def _slow_game(open_room, see, clock):
    room = await open_room(deck=(POTIONS, MANY_CARDS), game="slow", colour=True, children_start=True)
    tablet = await room.blank_tablet()
    await tablet.page.goto(room.url)
    await tablet.pick("fox")
    await see("slow-tutorial", tablet, ".pointed")
    await tablet.skip_tutorial()
    for picture in ("owl", "bee", "cat"):
        await tablet.add_friend(picture)
    await see("shared-lobby", tablet, ".lobby")
    panda = await room.rival("panda")
    await room.start()
    await tablet.wait_for_turn()
    await tablet.flip(0, 1)
    await see("slow-my-turn", tablet, ".acting")
    await tablet.tap_number(7)
    await tablet.page.wait_for_selector('[data-child="1"]')
    await tablet.flip(2, 3)
    await tablet.tap_number(8)
    await see("slow-wrong-count", tablet, '[data-kind="mistake"]')
    clock.advance(2000)
    for child in (2, 3):
        await tablet.page.wait_for_selector(f'[data-child="{child}"]:not(.turning-back)')
        await tablet.flip(4)
        await tablet.tap('[data-action="pass"]')
        await tablet.settle()
        clock.advance(2000)
    await panda.until(lambda view: view["turn"] == panda.player)
    await see("slow-watching", tablet, '[data-kind="watch"]')
    await room.command("end")
    await see("shared-end", tablet, ".next:not([disabled])")


async def _recipes(open_room, see, clock):
    deck = "9-_=5g 14+_=17p _-_=30o 0/2g 100-_=40p", "2y 12y 3r 0b 100r 50y 70y 4y 3b 60b 0y 47r"
    room = await open_room(deck=deck, colour=True, children_start=True)
    fox = await room.tablet("fox", taught=[*GAME_TUTORIALS, "add_given", "take"])
    await see("teaching-a-recipe", fox, ".pointed")
    await fox.skip_tutorial()
    await room.start(cards=12)
    await fox.wait_for_cards(12)
    await see("recipes", fox, ".table")
    for name, number, cards in [
        ("not-enough-to-take", 5, [12]),
        ("rods-crossed-out", 30, [50, 100]),
        ("wrong-colour-for-a-given", 17, [3]),
        ("too-many-for-a-given", 17, [3, 0]),
    ]:
        await fox.shout(number, *cards)
        await see(name, fox, '[data-kind="mistake"]')
        clock.advance(LONGEST_UNMUTE_MS)
        await fox.muted.wait_for(state="detached")
    await fox.shout(5, 4)
    await fox.shout(30, 100, 70)
    await see("taken-away", fox, '[data-kind="brewed"]')
    await room.command("end")
    await room.change(claim="call", floor_ms=15_000, faces="dots")
    await room.start(cards=12)
    await fox.bubble("how_to_call").wait_for()
    await fox.page.click('.potion[data-number="5"]')  # a finger so soon would count as a slip
    await see("calling-to-take-away", fox, ".acting")
    await fox.page.close()


async def _longest_sums(open_room, see, clock):
    deck = "0/3 300/3 7/2", "100 100 100 4 3"
    room = await open_room(deck=deck)
    fox = await room.tablet("fox")
    await room.start(cards=5)
    await fox.shout(0, 100, 100, 100)
    await see("the-longest-mistake", fox, '[data-kind="mistake"]')
    clock.advance(LONGEST_UNMUTE_MS)
    await fox.muted.wait_for(state="detached")
    await fox.shout(300, 100, 100, 100)
    await see("the-longest-brew", fox, '[data-kind="brewed"]')
    await fox.page.close()

    room = await open_room(deck=deck, game="slow")
    fox = await room.tablet("fox")
    await room.start()
    await fox.wait_for_turn()
    await fox.flip(0, 1, 2)
    await fox.tap_number(0)
    await see("the-longest-mistake-in-turn", fox, '[data-kind="mistake"]')
    await fox.page.close()


async def _full_class(open_room, see, _clock):
    room = await open_room(game="slow", children_start=True)
    await room.api("POST", "/roster", {"names": LONG_NAMES})
    tablet = await room.blank_tablet()
    async with room.watching():
        await tablet.page.goto(room.url)
        await see("48-names", tablet, ".tile bdi")
        await tablet.page.click('[data-picture="fox"]')
        await see("confirm-a-name", tablet, ".confirm bdi")
    await tablet.page.close()
    children = [await room.rival(picture) for picture in PICTURES[:14]]
    await room.change(table_size=None)
    await room.start()
    await children[0].move("pass")
    tablet = await room.tablet_of(children[5:9])
    await see("watching-a-long-name", tablet, '[data-kind="watch"]')
    await room.command("end")
    await tablet.press("lobby")
    await see("lobby-of-long-names", tablet, ".mates .more")
    await room.api("POST", "/lessons")
    await see("is-this-all-of-you", tablet, ".who")
    await tablet.page.close()


async def _sixty_potions(open_room, see, clock):
    sums = [(15 + n % 6, f"10 {5 + n % 6}") for n in range(60)]
    deck = " ".join(f"{number}/2" for number, _ in sums), " ".join(cards for _, cards in sums)
    room = await open_room(deck=deck, claim="call", floor_ms=15_000, children_start=True)
    fox, owl = await room.rival("fox", name=LONG_NAMES[0]), await room.rival("owl", name=LONG_NAMES[1])
    await fox.send("pair", picture="bee")
    await room.start()
    watcher = await room.tablet_of([owl])
    for brewed, (number, cards) in enumerate(sums):
        await room.deal(2)
        await fox.move("call", number=number, seen=fox.view["version"])
        if brewed == 0:
            await see("a-long-name-calls", watcher, '[data-kind="call"]')
        await fox.shout(number, cards)
        if brewed == 0:
            await see("a-long-name-brews", watcher, '[data-kind="brew"]')
            await watcher.page.close()
        clock.advance(300)
    winner = await room.tablet_of([fox])
    await see("60-potions", winner, ".shelf .piece:nth-child(60)")
    await winner.page.close()

    room = await open_room(deck=("20/2 " * 60, "10 " * 120), game="slow", children_start=True)
    children = [await room.rival(name=name) for name in LONG_NAMES[:4]]
    await room.start()
    for child in children * 15:
        view = await child.until(lambda view, child=child: view["turn"] == child.player)
        for card in view["cards"][:2]:
            await child.move("flip", card=card["id"])
        await child.move("brew", number=20)
        await child.until(lambda view, child=child: view["turn"] != child.player)
    shared = await room.tablet_of(children)
    await see("four-winners", shared, ".result:nth-child(4) .shelf .piece:nth-child(15)")
    await shared.page.close()


async def _tasks(open_room, see, _clock):
    room = await open_room(deck=(POTIONS, MANY_CARDS), warm_up=True, even=True, children_start=True)
    fox, owl = await room.tablet("fox"), await room.rival("owl")
    await fox.task()
    await see("warm-up", fox, ".task")
    for _ in range(3):
        await owl.answer()
    await fox.answer()
    await room.give_task("fox", fox, WIDEST_TASK)
    await fox.answer(right=False)
    await fox.answer(right=False)
    await fox.skip_time(3000)
    await see("a-task-glows", fox, ".task .pointed")
    await room.command("pause")
    await see("tasks-paused", fox, '[data-reason="paused"]')
    await room.command("resume")
    await fox.press("lobby")
    await see("lobby-in-the-warm-up", fox, '[data-action="tasks"]')
    await room.start(cards=12)
    await fox.wait_for("table")
    await fox.skip_time(1000)
    await fox.page.wait_for_selector('[data-screen="table"]:not([data-deaf])')
    await fox.shout(7, 4, 3)
    await fox.skip_time(1100)
    await fox.answer()
    await fox.page.wait_for_selector(".even-race:not(.corking) .table:not([data-deaf])")
    await fox.shout(10, 8, 2)
    await fox.skip_time(1100)
    await room.give_task("fox", fox, WIDEST_TASK)
    await fox.answer(right=False)
    await see("corking", fox, '.task [data-kind="mistake"]')
    await room.command("end")
    for stage in ("warm_up", "finale"):
        await room.api("PUT", "/routine", {"stage": stage})
    await see("finale", fox, ".finale .part")
    await fox.page.close()


async def _book(open_room, see, _clock):
    room = await open_room(deck=(POTIONS, MANY_CARDS), warm_up=True, hide_scores=True, children_start=True)
    children = [await room.rival(picture) for picture in ("fox", "turtle", "owl")]
    await children[0].send("pair", picture="bee")
    await children[0].until(lambda _: children[0].me()["partner"])
    desks = [desk_with(30, 25, 5, 1), desk_with(things=2), desk_with(things=3), desk_with(420, things=150)]
    await room.give_desks(dict(enumerate(desks, start=1)))
    fox = await room.tablet_of(children[:1])
    await see("a-present-waits", fox, ".task .present")
    await fox.press("book")
    await see("present", fox, ".unwrap")
    await fox.press("unwrap")
    await see("wardrobe", fox, ".choice.fresh")
    await fox.press("shelves")
    await see("book", fox, ".bookshelf")
    await fox.page.click('[data-step="take-within-5"]')
    await fox.page.click('button[data-state="full"]')
    await see("a-shelf", fox, ".recipe .equation")
    await fox.press("friend-book")
    await fox.page.click('[data-step="tens"]:has(.piece-rosette)')
    await fox.press("later")
    await see("the-longest-sums", fox, '[data-state][aria-label*="100"]')
    await fox.press("wardrobe")
    await fox.press("wear-kite")
    await see("every-thing", fox, '[data-action="paint-kite-red"]')
    await room.start(cards=12)
    await children[1].shout(7, "4 3")
    await fox.wait_for("table")
    await fox.skip_time(1000)
    await see("scores-hidden", fox, ".table:not([data-deaf]) .unscored [data-thing]")
    await fox.page.close()


async def _side_by_side(open_room, see, _clock):
    room = await open_room(deck=(POTIONS, MANY_CARDS), even=True, children_start=True)
    await room.api("POST", "/roster", {"names": [LONG_NAMES[0], "ليلى", "Cy"]})
    tablet = await room.tablet("fox", viewport=TABLET)
    await tablet.press("share")
    await see("a-friend-picks", tablet, ".tile")
    await tablet.pick("panda")
    fox, panda = tablet.pane(0), tablet.pane(1)
    await panda.skip_tutorial()
    await see("two-lobbies", tablet, '[data-pane="1"] .lobby')
    await room.own("panda", calm=True, faces="dots")
    await room.change(warm_up=True)
    await room.give_task("fox", fox, WIDEST_TASK)
    await fox.answer(right=False)
    await panda.task()
    await see("two-tasks", tablet, '[data-kind="mistake"]')
    await room.start(cards=24)
    await panda.wait_for_cards(24)
    await tablet.skip_time(1000)
    await see("two-tables", tablet, '[data-pane="1"] .table:not([data-deaf], .task)')
    await room.change(warm_up=False)
    await fox.shout(7, 4, 3)
    await room.command("end")
    await see("two-results", tablet, '[data-pane="1"] .next:not([disabled])')
    await room.api("POST", "/lessons")
    await tablet.press("no")
    await tablet.find('[data-picture="fox"]').click()
    await see("we-play-together", tablet, '[data-action="together"]')
    await tablet.page.close()


async def _next_child(open_room, see, _clock):
    room = await open_room()
    await room.api("POST", "/roster", {"names": [LONG_NAMES[0], "Bo"]})
    tablet = await room.blank_tablet(clock=True)
    async with room.watching():
        await tablet.page.goto(room.url)
        await tablet.press("corner")
        await see("corner-set-up", tablet, ".corner")
        await tablet.press("minutes-2")
        await see("corner-calls", tablet, ".call bdi")
    for last in (False, True):
        await tablet.press("yes")
        await tablet.skip_tutorial()
        await tablet.answer()
        await (
            tablet.find(
                ".own b",
            )
            .get_by_text("1")
            .wait_for()
        )
        await tablet.page.clock.pause_at(await tablet.page.evaluate("Date.now() / 1000") + 160)
        await tablet.page.clock.run_for(500)
        await tablet.page.clock.resume()
        await see(f"corner-thanks{'-the-last' * last}", tablet, ".thanks")
        await tablet.page.clock.fast_forward(5000)
    await see("corner-all-done", tablet, ".nobody")
    await tablet.page.close()


PARTS = {
    "joining": _joining,
    "fast": _fast_game,
    "calling": _calling_in_a_crowd,
    "slow": _slow_game,
    "recipes": _recipes,
    "tasks": _tasks,
    "book": _book,
    "sharing": _side_by_side,
    "corner": _next_child,
    "class": _full_class,
    "potions": _sixty_potions,
    "sums": _longest_sums,
}


async def save_screenshots(folder: Path, sizes: list[str], language: str, parts=None) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for size in sizes:
        names = []

        async def save(name, page, size=size, names=names):
            names.append(name)
            await page.wait_for_timeout(500)
            await page.screenshot(path=folder / f"{size}-{language}-{len(names):02}-{name}.png")

        with tempfile.TemporaryDirectory() as data:
            clock = MovableClock(running=True)
            async with running_server(Path(data), clock, public=True) as server, launch_chromium() as browser:
                await walk(
                    server, Devices(browser), save, size, language, parts, reduced_motion="no-preference"
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Saves a screenshot of each of the child's screens.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--size", action="append", help=f"default: {', '.join(SIZES)}")
    parser.add_argument("--part", action="append", choices=PARTS, help="default: all")
    arguments = parser.parse_args()
    asyncio.run(
        save_screenshots(arguments.folder, arguments.size or SIZES, arguments.language, arguments.part)
    )
