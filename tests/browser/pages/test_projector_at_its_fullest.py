import asyncio

from playwright.async_api import expect

from harness.tablet import right_shout
from potion_engine.week import Week
from potion_server.room.tutor import Tutor
from tests.browser.teacher.classroom import brew_at_each_table
from tests.support.desks import desk_with, give_desks
from tests.support.fullest import FULL_CLASS, LONG_CLASS_NAME, faults_at

SIZES = [(1024, 768), (1920, 1080), (1280, 720)]
SMALLEST_NAME_OF_WIDTH = """(names) =>
  Math.min(...names.map((name) => parseFloat(getComputedStyle(name).fontSize))) / innerWidth"""
SHORTENED = """(names) =>
  names.filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"""
# The finder knows only boxes that are drawn, and the wall's columns are not.
OVERLAPS = """() => {
  const parts = [...document.querySelectorAll(":is(main, .heading, .beside, .typed-way, .week) > *, .qr")];
  const meet = (one, other) => {
    const [a, b] = [one, other].map((part) => part.getBoundingClientRect());
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return across > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1 && !one.contains(other);
  };
  return parts.flatMap((one, index) =>
    parts.slice(index + 1).filter((other) => meet(one, other))
      .map((other) => `${one.classList} overlaps ${other.classList}`));
}"""


async def brew_all_but_one(tablet):
    view = await tablet.fresh()
    while len(view["potions"]) > 1:
        assert await tablet.move("shout", **right_shout(view)) == "brewed"
        view = await tablet.until(lambda later, before=view: later["potions"] != before["potions"])


async def test_nothing_on_the_wall_is_cut_and_names_can_be_read_from_the_back(devices, server, monkeypatch):
    # The longest sum, the longest clock, and the most potions that a level deals to a table.
    settings = {"table_size": 12, "time_limit_ms": 3_600_000, "floor_ms": 15_000, "glow": False}
    room = await server.staged_room("300/3 " * 60, "100 " * 180, name=LONG_CLASS_NAME, **settings)
    wall = await devices.teacher(server, reduced_motion="reduce")
    server.services.network.public_url = "http://192.168.100.200:38080"
    address = f"{server.origin}/projector/{room.code}"
    await wall.goto(address)
    languages, faults = ["en", "ru", "fr"], []

    async def see(name, selector):
        await wall.locator(selector).first.wait_for()
        for language in languages:
            await room.api("PATCH", "", {"settings": {"language": language}})
            await expect(wall.locator("html")).to_have_attribute("lang", language)
            for size in SIZES:
                found = await faults_at(wall, [size]) + await wall.evaluate(OVERLAPS)
                faults.extend(f"{name}, {language}: {fault}" for fault in found)
        languages.reverse()

    await see("nobody", ".welcome > .piece")
    tablets = [await room.tablet(name=name) for name in FULL_CLASS]
    await give_desks(
        server, room.code, {tablet.player: desk_with(things=tablet.player) for tablet in tablets}
    )
    await see("a full class", ".crowd li:nth-child(48) [data-thing]")
    # 26 px on a wall of 1280.
    assert await wall.locator(".crowd .name").evaluate_all(SMALLEST_NAME_OF_WIDTH) > 0.02
    await room.api("PUT", "/routine", {"stage": "warm_up"})
    await room.do("pause")
    await see("the warm-up", ".vat.paused")
    monkeypatch.setattr(Tutor, "sums", 836)
    monkeypatch.setattr(Tutor, "week", Week(done=12_836, goal=9900))
    await room.api("PUT", "/routine", {"stage": "finale"})
    await see("the finale", ".dancers")
    box, last_star = [await wall.locator(part).last.bounding_box() for part in (".stars", ".stars .icon")]
    assert last_star["y"] + last_star["height"] <= box["y"] + box["height"] + 1
    await room.api("PUT", "/routine", {"stage": None})

    # Play is quicker with few to tell of it.
    await wall.goto("about:blank")
    await room.start(*tablets)
    brewers = {tablet.view["table"]: tablet for tablet in reversed(tablets)}.values()
    await asyncio.gather(*(tablet.close() for tablet in tablets if tablet not in brewers))
    await room.deal(180)
    await asyncio.gather(*map(brew_all_but_one, brewers))
    await room.do("pause")
    await wall.goto(address)
    await expect(wall.locator(".pot strong")).to_have_text("236")
    await see("together", ".pill + .pill")
    await room.do("end")
    await see("over", ".over")

    caller = tablets[0]
    await room.api("PATCH", "", {"settings": {"claim": "call"}})
    await room.start(caller, cards=30)
    for shows in (True, True, False):
        assert await caller.move("call", number=300, seen=(await caller.fresh())["version"]) == "ok"
        if shows:
            assert await caller.move("shout", **right_shout(await caller.fresh())) == "brewed"
    await room.do("pause")
    await wall.goto(f"{address}?table={caller.view['table']}")
    await see("one table", ".actor + .feed li + li")
    assert not faults, "\n".join(faults)


async def test_a_small_class_has_whole_names_and_its_brews_stay_above_the_weeks_goal(devices, server):
    room = await server.room()
    tablets = [await room.tablet(name=f"Oliver Brown-Hart {letter}") for letter in "ABC"]
    wall = await devices.teacher(server, reduced_motion="reduce")
    await room.api("PUT", "/routine", {"stage": "warm_up"})
    await wall.goto(f"{server.origin}/projector/{room.code}")
    await expect(wall.locator(".crowd .name")).to_have_count(3)
    assert await wall.locator(".crowd .name").evaluate_all(SHORTENED) == []

    await room.api("PUT", "/routine", {"stage": "race"})
    await brew_at_each_table(room, tablets, brews=3)
    await room.do("pause")
    await expect(wall.locator(".feed .name").first).to_have_text("Oliver Brown-Hart C")
    for size in SIZES:
        assert await faults_at(wall, [size]) + await wall.evaluate(OVERLAPS) == []
