"""The child's page in Chromium with its CPU slowed six times: opening, tapping, and a brew's frames.

python -m bench.child_page [--runs 5] [--slowdown 6]    exits with 1 when a target is missed
"""

import argparse
import asyncio
import os
import platform
import statistics
import sys
import tempfile
from itertools import product
from pathlib import Path

from harness.child_driver import Tablet
from harness.chromium import TABLET, WHITEBOARD, Devices, launch_chromium
from harness.process import server_process

POTIONS = " ".join(["7/2g"] * 7)
CARDS = " ".join(["4b 3y"] * 6)
FRAME_MS = 1000 / 60
BREW_MS = 1500
ANIMALS = ("fox", "owl", "bee", "cat")
SCREENS = {"one child": (TABLET, 1), "two on a tablet": (TABLET, 2), "four at a whiteboard": (WHITEBOARD, 4)}
TARGETS = {
    "new tablet, to the animals (ms)": 2000,
    "returning tablet, to the cards (ms)": 2000,
    "tap, to its paint (ms)": 100,
    "frames dropped in a brew (%)": 5,
}

PROBES = """
const painted = () => new Promise((done) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => done(performance.now());
  port2.postMessage(null);
}));
// The page draws inside an animation frame, so a message posted now arrives just after that paint.
const appearance = (selector) => new Promise((done) => {
  const observer = new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now());
    port2.postMessage(null);
  });
  observer.observe(document, { childList: true, subtree: true });
});
// The animals and the cards' shapes come in files of their own.
window.playableAt = appearance(".tile, .pane:last-child .card .piece").then(async (at) => {
  while (!document.querySelector(".tile use, .card use").getBBox().width) at = await painted();
  return at;
});
addEventListener("pointerdown", ({ timeStamp }) => {
  window.tapShown = painted().then((at) => at - timeStamp);
});
window.recordBrew = (lastsMs) => {
  window.brewFrames = new Promise((done) => {
    const times = [];
    let beganAt = null;
    requestAnimationFrame(function frame(now) {
      if (beganAt === null && document.querySelector(".flier")) {
        // Keep the frame before the one that drew the brew, so that drawing it counts.
        times.splice(0, times.length - 2);
        beganAt = now;
      }
      times.push(now);
      if (beganAt !== null && now - beganAt >= lastsMs) done(times);
      else requestAnimationFrame(frame);
    });
  });
};
"""


async def open_slowly(page, url: str, slowdown: float) -> float:
    """With an empty cache. Returns the time from the start of navigation until there is something to tap."""
    await page.add_init_script(PROBES)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    await page.goto(url, wait_until="commit")
    return await page.evaluate("playableAt")


async def tap(page, selector: str) -> float:
    await Tablet(page).tap(selector)
    shown_ms = await page.evaluate("tapShown")
    await asyncio.sleep(0.4)
    return shown_ms


def dropped_percent(times: list[float]) -> float:
    due = round((times[-1] - times[0]) / FRAME_MS)
    return 100 * max(0, due - (len(times) - 1)) / due


async def one_run(client, devices, slowdown: float, viewport: dict, children: int) -> list[list[float]]:
    room = await client.staged_room(POTIONS, CARDS, colour=True)
    url = f"http://classroom.test:{client.port}/join/{room.code}"
    for picture in ANIMALS[children:]:
        await room.tablet(picture=picture)

    page = await devices.tablet(viewport)
    new_ms = await open_slowly(page, url, slowdown)
    for place, picture in enumerate(ANIMALS[:children]):
        await (Tablet(page).add_friend(picture) if place else Tablet(page).pick(picture))
        await Tablet(page, place).skip_tutorial()
    remembered = await page.context.storage_state()
    await page.context.close()

    await room.start(cards=12)
    page = await devices.tablet(viewport, storage_state=remembered)
    returning_ms = await open_slowly(page, url, slowdown)
    await asyncio.sleep(1)
    taps, dropped = [], []
    for _ in range(4):
        for value in (4, 3):
            taps.append(await tap(page, f'.card[data-value="{value}"]:not([hidden])'))
        await page.evaluate(f"recordBrew({BREW_MS})")
        taps.append(await tap(page, ".potion"))
        dropped.append(dropped_percent(await page.evaluate("brewFrames")))
        await asyncio.sleep(0.5)
    await page.context.close()
    return [[new_ms], [returning_ms], taps, dropped]


async def measure(runs: int, slowdown: float) -> bool:
    samples = {(screen, name): [] for screen in SCREENS for name in TARGETS}
    with tempfile.TemporaryDirectory() as folder:
        async with server_process(Path(folder)) as (_, client), launch_chromium() as browser:
            print(f"Chromium {browser.version} without a GPU, CPU slowed {slowdown:g} times, {runs} runs")
            print(f"{platform.platform()}, {os.cpu_count()} cores\n")
            for _, screen in product(range(runs), SCREENS):
                figures = await one_run(client, Devices(browser), slowdown, *SCREENS[screen])
                for name, found in zip(TARGETS, figures, strict=True):
                    samples[screen, name] += found

    print("| screen | measure | samples | median | worst | target for the median |\n" + "| --- " * 6 + "|")
    met = True
    for (screen, name), found in samples.items():
        median, target = statistics.median(found), TARGETS[name]
        met &= median < target
        verdict = "met" if median < target else "missed"
        figures = f"{len(found)} | {median:.1f} | {max(found):.1f}"
        print(f"| {screen} | {name} | {figures} | under {target}: {verdict} |")
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--slowdown", type=float, default=6)
    arguments = parser.parse_args()
    sys.exit(0 if asyncio.run(measure(arguments.runs, arguments.slowdown)) else 1)
