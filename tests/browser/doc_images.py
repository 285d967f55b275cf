"""Makes the pictures in docs/images from the real pages. The children are invented.

python -m tests.browser.doc_images [table] [game] [side-by-side] [book] [parents] [guide-en] [guide-ru]
"""

import argparse
import asyncio
import time
from functools import partial
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

from PIL import Image, ImageDraw

from harness.chromium import TABLET, launch_chromium
from potion_server.runtime.network import Adapter
from tests.browser.child.classroom import Classroom
from tests.browser.report import screens as report
from tests.browser.screenshots import SETTLE_MS, empty_school
from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher
from tests.reports.stored import room_with_a_term
from tests.support.desks import desk_with

FOLDER = Path(__file__).parents[2] / "docs" / "images"
WIFI, SHOWN_PORT = Adapter("192.168.1.20", "Wi-Fi"), 8080
CLASS_NAMES = {"en": "Year 1 Owls", "ru": "1 «Б»"}
POTIONS = "6/2p 9/3o 10/2p 7/2g 8/2p 5/2o 9/2p"
CARDS = "5b 1r 4b 9r 2y 7b 8r 2b 6y 1b 9y 8b 5r 3y 6b 2r 5y 7r 1y 3b"
TOP_OF_A4_PX = {"width": 794, "height": 820}
FILM_WIDTH_PX = 640
FRAME_MS = 70
KEEP_SMALL_COLOURS, KEEP_GRADIENTS = Image.Quantize.MAXCOVERAGE, Image.Quantize.MEDIANCUT

_STEP_ANIMATIONS = """(stepMs) => {
  for (const animation of document.getAnimations()) {
    const next = animation.currentTime + stepMs;
    if (next >= animation.effect.getComputedTiming().endTime) animation.finish();
    else animation.currentTime = next;
  }
}"""


async def photograph(page) -> Image.Image:
    return Image.open(BytesIO(await page.screenshot())).convert("RGB")


def palette_of(image: Image.Image, method) -> Image.Image:
    return image.quantize(255, method, kmeans=2000)


async def save_still(page, name: str, method=KEEP_SMALL_COLOURS) -> None:
    await page.mouse.move(0, 0)
    await page.evaluate("document.activeElement.blur()")
    await page.wait_for_timeout(SETTLE_MS)
    palette_of(await photograph(page), method).save(FOLDER / name, optimize=True)
    print(FOLDER / name, flush=True)


class Film:
    """Stops a page's time and moves it on frame by frame, so a slow machine makes the same film."""

    def __init__(self, tablet):
        self.tablet = tablet
        self.page = tablet.page
        self.frames = []

    async def stop_time(self) -> None:
        devtools = await self.page.context.new_cdp_session(self.page)
        await devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
        await self.page.clock.pause_at(time.time() + 1)

    async def roll(self, frames: int, then_hold_ms: int = 0, finger=None) -> None:
        for _ in range(frames):
            await self.page.clock.run_for(FRAME_MS)
            await self.page.evaluate(_STEP_ANIMATIONS, FRAME_MS)
            image = await photograph(self.page)
            if finger:
                ImageDraw.Draw(image, "RGBA").circle(finger, 30, "#ff5a8c66", "white", 5)
            size = (FILM_WIDTH_PX, image.height * FILM_WIDTH_PX // image.width)
            self.frames.append([image.resize(size, Image.Resampling.LANCZOS), FRAME_MS])
        self.frames[-1][1] += then_hold_ms

    async def tap(self, selector: str, then_hold_ms: int = 0) -> None:
        """A ring marks the finger, which a screenshot cannot show."""
        box = await self.page.locator(selector).first.bounding_box()
        finger = (box["x"] + box["width"] * 0.6, box["y"] + box["height"] * 0.7)
        await self.roll(1, 300, finger)
        await self.tablet.tap(selector)
        await self.roll(2, then_hold_ms)

    def save(self, name: str) -> None:
        """One palette for all frames, so that each stores only what has changed."""
        images, durations_ms = zip(*self.frames, strict=True)
        samples = images[::6]
        strip = Image.new("RGB", (FILM_WIDTH_PX, images[0].height * len(samples)))
        for index, image in enumerate(samples):
            strip.paste(image, (0, index * image.height))
        palette = palette_of(strip, KEEP_GRADIENTS)
        first, *rest = [image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images]
        first.save(FOLDER / name, save_all=True, append_images=rest, duration=durations_ms, loop=0)
        print(FOLDER / name, flush=True)


async def _table_in_play(server, devices, **options):
    """Four children and nine cards. Owl has brewed once."""
    room = await Classroom.open(server, devices, (POTIONS, CARDS), glow=False)
    fox = await room.tablet("fox", **options)
    owl, _, _ = [await room.rival(picture) for picture in ("owl", "panda", "bee")]
    await room.start(cards=2)
    await owl.shout(6, "5 1")
    await room.deal(9)
    await fox.wait_for_cards(9)
    await fox.bubble("brew").wait_for(state="detached")
    return room, fox, owl


async def game(server, devices) -> None:
    room, fox, owl = await _table_in_play(server, devices, clock=True, reduced_motion="no-preference")
    film = Film(fox)
    await film.stop_time()
    await film.roll(1, 400)
    for _ in range(3):
        await room.deal(1)
        await film.roll(5, 400)
    await film.tap('.card[data-value="4"]', 300)
    await film.tap('.card[data-value="3"]', 400)
    await film.tap('.potion[data-number="7"]')
    await owl.until(lambda view: len(view["cards"]) == 10)
    await film.roll(26, 1200)
    film.save("game.gif")


async def table(server, devices) -> None:
    room, fox, _ = await _table_in_play(server, devices)
    await room.deal(3)
    await fox.wait_for_cards(12)
    await fox.shout(10, 8, 2)
    await fox.bubble("brewed").wait_for(state="detached")
    await room.deal(2)
    await fox.wait_for_cards(12)
    await fox.choose(4, 3)
    await save_still(fox.page, "table.png", KEEP_GRADIENTS)


async def side_by_side(server, devices) -> None:
    room = await Classroom.open(server, devices, warm_up=True)
    mia = await room.rival("fox", name="Mia")
    leo = await room.rival("owl", name="Leo", beside=mia.player)
    await room.pin("owl", "take-from-10")
    tablet = await room.tablet_of([mia, leo], viewport=TABLET)
    for pane in (tablet.pane(0), tablet.pane(1)):
        await pane.task()
    await save_still(tablet.page, "side-by-side.png", KEEP_GRADIENTS)


async def book(server, devices) -> None:
    room = await Classroom.open(server, devices, warm_up=True)
    mia = await room.rival("fox", name="Mia")
    await room.give_desks({mia.player: desk_with(secure=39, begun=20, things=5)})
    tablet = await room.tablet_of([mia])
    await tablet.task()
    await tablet.press("book")
    await tablet.find(".bookshelf").first.wait_for()
    await save_still(tablet.page, "book.png", KEEP_GRADIENTS)


async def parents(server, devices) -> None:
    room = await room_with_a_term(server, lessons=10, children=28, language="en", seed=2)
    page = await devices.teacher(server)
    await page.set_viewport_size(TOP_OF_A4_PX)
    await page.emulate_media(media="print")
    await page.goto(f"{server.origin}{room.path}/parents.html?player=3")
    await page.evaluate("document.body.style.paddingTop = '32px'")  # for the paper's margin
    await save_still(page, "parents.png")


async def guide(language: str, server, devices) -> None:
    names = classroom.NAMES[language]
    network = server.services.network
    with classroom.on_network(server, [WIFI]), patch.object(network, "port", SHOWN_PORT):
        teacher = await Teacher.open(devices, server, language, reduced_motion="reduce")
        page, room = teacher.page, teacher.room
        await room.api("PATCH", "", {"name": CLASS_NAMES[language]})
        await teacher.press("help.title")
        await teacher.dialog.locator(".qr").wait_for()
        await save_still(page, f"check.{language}.png")
        await teacher.close_dialogs()

        tablets = [await room.tablet(name=name) for name in names]
        for left_out in (1, 4, 10, 19):
            await asyncio.gather(*(tablet.answer() for tablet in (tablets[13:] + tablets[:12])[left_out:]))
        await classroom.get_stuck(tablets[12])
        await page.locator(".chip.is-needy").wait_for()
        await save_still(page, f"lobby.{language}.png")

        await room.api("PATCH", "", {"settings": {"deal_every_ms": None}})
        await teacher.start()
        await classroom.brew_at_each_table(room, tablets, brews=3)
        await room.deal(3)
        await classroom.shout_wrongly(room, tablets[5])
        await tablets[9].close()
        await page.locator(".chip.is-muted").wait_for()
        await teacher.sign(names[9], "link.gone").wait_for()
        await teacher.control("checkbox", "timer").check()
        await teacher.control("checkbox", "speed.brisk").check()
        await save_still(page, f"tables.{language}.png")

        room = await room_with_a_term(server, lessons=10, children=28, language=language, seed=2)
        await report.open_report(page, server, room)
        await save_still(page, f"report.{language}.png")


PARTS = {
    "table": table,
    "game": game,
    "side-by-side": side_by_side,
    "book": book,
    "parents": parents,
    **{f"guide-{language}": partial(guide, language) for language in CLASS_NAMES},
}


async def make(parts: list[str]) -> None:
    FOLDER.mkdir(exist_ok=True)
    async with launch_chromium() as browser:
        for part in parts:
            async with empty_school(browser) as (server, devices):
                await PARTS[part](server, devices)


def main() -> None:
    parser = argparse.ArgumentParser(description="Makes the pictures in docs/images.")
    parser.add_argument("parts", nargs="*", help=f"default: {', '.join(PARTS)}")
    parts = parser.parse_args().parts
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"no such part: {', '.join(unknown)}. Choose from {', '.join(PARTS)}")
    asyncio.run(make(parts or list(PARTS)))


if __name__ == "__main__":
    main()
