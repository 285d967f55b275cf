"""Every screen passes axe and fits uncut, and the table's targets are big enough and stay put."""

import os
from itertools import combinations, cycle, repeat

import pytest

from tests.browser.child.screens import MANY_CARDS, PARTS, POTIONS, viewport, walk
from tests.support.clipping import clipping_faults
from tests.support.legibility import EVERY_RULE, SIZE_AND_LANGUAGE, accessibility_faults

OVERFLOWS = """() => [document.documentElement, ...document.querySelectorAll(".pane-box > .screen")].some(
  (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1
)"""
# Words cut off, a sum over its neighbour, a potion squeezed on its shelf, and a countdown over the dots.
CRAMPED = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  return [
    ...all(".wait").filter((wait) => wait.scrollHeight > wait.clientHeight + 1),
    ...all(".art > .sum, .near-miss").filter((sum) => sum.scrollWidth > sum.clientWidth + 1),
    ...all(".player .shelf .piece").filter((potion) => box(potion).width < box(potion.parentNode).height / 3),
    ...all(".called .tag").filter((tag) => box(tag).width > box(tag.parentNode).width / 4),
  ].map((element) => `${element.getAttribute("class")} is cramped`);
}"""
TARGETS = """() => Object.fromEntries(Array.from(
  document.querySelectorAll(".card:not([hidden]), .potion, .pass"),
  (button) => [`${button.classList[0]} ${button.dataset.place}`, button.getBoundingClientRect().toJSON()],
))"""
# A resize is noticed in one frame and laid out by the next.
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
SIZES = ("1024x768", "768x1024", "360x640", "640x360")
LEAST_TARGET_PX = {"1024x768": 64, "768x1024": 64, "360x640": 44, "640x360": 44, "480x420": 44}
# There is time for each part in two languages. POTION_RUSH_LANGUAGES=ar,de walks every part in those.
WALKS = [
    (part, language, "1024x768")
    for language in os.environ.get("POTION_RUSH_LANGUAGES", "").split(",")
    if language
    for part in PARTS
] or [
    *zip(PARTS, cycle(["en", "ar"]), repeat("1024x768")),
    *zip(PARTS, cycle(["ru", "de"]), repeat("360x640")),
]


@pytest.mark.parametrize(("part", "language", "size"), WALKS)
async def test_every_screen_passes_axe_and_fits_each_size_uncut(server, devices, language, size, part):
    faults, rules = {}, EVERY_RULE if size == "1024x768" else SIZE_AND_LANGUAGE
    sizes = SIZES[:2] if part == "sharing" else SIZES  # a phone is not split

    async def check(name, page):
        faults[name] = await accessibility_faults(page, rules)
        for each in sorted(sizes, key=size.__eq__):
            await page.set_viewport_size(viewport(each))
            await page.evaluate(TWO_FRAMES)
            scrolls = ["it scrolls"] if await page.evaluate(OVERFLOWS) else []
            found = await clipping_faults(page) + await page.evaluate(CRAMPED) + scrolls
            faults[name] += [f"{each}: {fault}" for fault in found]

    await walk(server, devices, check, size, language, [part])
    assert len(faults) >= {"sums": 3, "potions": 4}.get(part, 5)
    assert [f"{name}: {fault}" for name, found in faults.items() for fault in found] == []


def overlap(a, b) -> bool:
    return (
        a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
    )


async def targets_at(page, size: str, least_px: int) -> dict:
    screen = viewport(size)
    await page.set_viewport_size(screen)
    await page.evaluate(TWO_FRAMES)
    targets = await page.evaluate(TARGETS)
    assert not await page.evaluate(OVERFLOWS), size
    for name, box in targets.items():
        assert min(box["width"], box["height"]) >= least_px, (size, name)
        assert 0 <= box["left"] < box["right"] <= screen["width"], (size, name)
        assert 0 <= box["top"] < box["bottom"] <= screen["height"], (size, name)
    assert not any(overlap(a, b) for a, b in combinations(targets.values(), 2)), size
    return targets


async def test_targets_are_big_and_keep_their_places_from_4_cards_to_24(open_room):
    room = await open_room(deck=(POTIONS, " ".join([MANY_CARDS] * 3)))
    fox = await room.tablet("fox")
    await room.start()
    earlier = {size: {} for size in LEAST_TARGET_PX}
    for dealt, total in ((4, 4), (8, 12), (12, 24)):
        await room.deal(dealt)
        await fox.wait_for_cards(total)
        for size, least_px in LEAST_TARGET_PX.items():
            targets = await targets_at(fox.page, size, least_px)
            assert len(targets) == total + 3
            assert earlier[size].items() <= targets.items()
            earlier[size] = targets

    await room.deal(36)
    await fox.wait_for_cards(60)
    for size, least_px in {"1024x768": 44, "768x1024": 44, "360x640": 24}.items():
        assert len(await targets_at(fox.page, size, least_px)) == 63


async def test_the_slow_table_fits_too(open_room):
    room = await open_room(game="slow", deck=(POTIONS, MANY_CARDS))
    fox = await room.tablet("fox")
    await room.start()
    await fox.wait_for_cards(16)
    for size, least_px in LEAST_TARGET_PX.items():
        assert len(await targets_at(fox.page, size, least_px)) == 16 + 3 + 1
