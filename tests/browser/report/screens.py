"""A class with a term of results, and a walk through the report's screens."""

from random import Random

from playwright.async_api import expect

from potion_engine import events as ev
from potion_engine.decks import LEVELS
from potion_server.protocol.pictures import PICTURES
from tests.reports.stored import brewed, erred, listed_room, missed, room_with_a_term, store_round

NAMES = [
    "Ada", "Aisha", "Amir", "Anna B.", "Anna Ko.", "Ben", "Bo", "Carlos", "Chloe", "Dev", "Elif", "Finn",
    "Grace", "Hugo", "Isla", "Jun", "Kofi", "Leo", "Maximilian Featherstonehaugh", "Mia", "Noor", "Olu",
    "Priya", "Sam", "Zoe", "Ваня", "Маша", "Ярослава",
]  # fmt: skip
ABSENT, PAIR = 10, (21, 22)
DAY_MS = 86_400_000


async def class_with_results(server, lessons=3, level="to-10"):
    """28 children, of whom one is absent and two share a tablet in the last lesson. 8 and 13 are hard."""
    room, rng = await listed_room(server, *NAMES, name="Year 1 Owls", level=level), Random(3)
    skills = {child: rng.uniform(0.4, 1) ** 0.5 for child in range(1, len(NAMES) + 1)}
    for lesson in range(1, lessons + 1):
        away = (ABSENT, PAIR[1]) if lesson == lessons else ()
        for number, game in enumerate(("fast", "fast", "slow")):
            events = [ev.Joined(PAIR[0], partner=PAIR[1])] if away else []
            for child in sorted(skills.keys() - set(away)):
                skill = skills[child] - 0.05 * (lessons - lesson)
                events += [_attempt(child, skill, level, game, rng) for _ in range(rng.randint(2, 7))]
            started_at = server.clock.unix_ms() - (lessons - lesson) * 3 * DAY_MS + number * 600_000
            await store_round(room, events, lesson, started_at=started_at, game=game)
    return room


async def seat_children(room, children=9):
    return [await room.tablet(picture=picture) for picture in PICTURES[:children]]


async def open_report(page, server, room, query=""):
    await page.goto(f"{server.origin}/teacher/report/{room.code}{query}")
    await expect(page.locator("main")).to_have_attribute("aria-busy", "false")


async def walk(server, devices, visit, locale="en-GB"):
    """Awaits `visit(name, page)` on each screen."""
    page = await devices.teacher(server, locale=locale)
    room = await listed_room(server, *NAMES[:2])
    await open_report(page, server, room)
    await visit("report-empty", page)

    await store_round(room, [brewed(1, 3, 4), erred(1, 8, 4, 5)])
    await open_report(page, server, room, "?from=2026-01-01&to=2099-01-01")
    await page.locator(".practice button").click()
    await expect(page.locator(".refusal")).to_be_visible()
    await visit("report-dates-and-refused-practice", page)

    room = await class_with_results(server)
    await seat_children(room)
    await open_report(page, server, room)
    await visit("report-lesson", page)

    await open_report(page, server, room, "?last=5#child-1")
    await page.locator(".change summary").click()
    await visit("report-child", page)

    await open_report(page, server, room, "?lesson=99")
    await visit("report-failed", page)

    room = await room_with_a_term(server, lessons=3, children=10, language=locale[:2])
    await open_report(page, server, room)
    await page.locator(".group button").first.click()
    await expect(page.locator(".refusal")).to_be_visible()
    await visit("report-next", page)

    await page.locator(".group .who").first.click()
    await visit("report-next-child", page)


def _attempt(child, skill, level, game, rng):
    number = rng.choice(LEVELS[level].numbers)
    first = rng.randint(max(1, number - 10), min(10, number - 1))
    if rng.random() < skill - (0.3 if number in (8, 13) else 0):
        took_ms = round(rng.uniform(1500, 4000) / skill**2)
        kind = ev.CameLate if game == "fast" and rng.random() < 0.2 else ev.Brewed
        glow = game == "fast" and rng.random() < 0.04
        return brewed(child, first, number - first, took_ms=took_ms, after_glow=glow, kind=kind)
    if game == "slow" and rng.random() < 0.4:
        return missed(child, first, number - first)
    return erred(
        child,
        number,
        first,
        number - first + rng.choice([1, 1, 2]),
        reason=rng.choice(["sum"] * 4 + ["count"]),
    )
