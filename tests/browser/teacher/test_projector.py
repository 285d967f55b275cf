import re

from playwright.async_api import expect

from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher
from tests.support.legibility import COUNT_LINES

CONTROLS = "a, button, input, select, [tabindex]"


async def test_the_projector_shows_the_code_then_the_shared_cauldron_and_never_a_mistake(devices, server):
    room = await server.staged_room("7/2 9/2 5/2", "4 3 5 4 2 3", table_size=2, glow=False)
    tablets = [await room.tablet(name=name) for name in ("Ada", "Ben", "Cy", "Di")]
    teacher = await Teacher.open(devices, server)
    wall, one = await teacher.projector(), await teacher.projector("?table=2")
    await expect(wall.locator(".code")).to_have_text(room.code)
    await expect(wall.locator(".crowd li")).to_have_count(4)

    await room.start(*tablets, cards=2)
    winner, loser = (tablet for tablet in tablets if tablet.view["table"] == 2)
    await expect(one.locator(".board-card")).to_have_count(2)
    before = await one.locator("main").inner_html()
    assert await loser.shout(9, "4 3") == "wrong sum"
    # Anything that the mistake changed has been drawn by the time that a later change is.
    await room.do("pause")
    await expect(one.locator(".pill")).to_have_text("Paused")
    await room.do("resume")
    await expect(one.locator(".pill")).to_have_count(0)
    assert await one.locator("main").inner_html() == before

    empty = await wall.locator(".piece-cauldron").inner_html()
    await classroom.brew_at_each_table(room, [tablet for tablet in tablets if tablet is not loser])
    await expect(wall.locator(".pot p")).to_have_text("2 potions")
    assert await wall.locator(".piece-cauldron").inner_html() != empty
    await expect(one.locator(".feed li")).to_have_text([f"4 + 3 = 7{winner.you['name']}"])

    await room.do("end")
    await room.api("PATCH", "", {"settings": {"language": "ru"}})
    for page, potions in ((wall, "2 зелья"), (one, "1 зелье")):
        await expect(page.locator(".over .pot p")).to_have_text(potions)
        await expect(page.locator(f"bdi, {CONTROLS}")).to_have_count(0)


async def test_the_wall_writes_each_recipe_and_shelves_taking_apart_from_adding(devices, server):
    room = await server.staged_room("9-_=5g 5+_=5g _-_=5g 7/2", "4 0 2 7 6 1")
    ada = await room.tablet(name="Ada")
    await room.start(ada)
    await classroom.brew_at_each_table(room, [ada], brews=3)
    wall = await devices.teacher(server)
    await wall.goto(f"{server.origin}/projector/{room.code}")
    await expect(wall.locator(".feed strong")).to_have_text(["7 − 2 = 5", "5 + 0 = 5", "9 − 4 = 5"])
    await room.do("end")
    bottles = wall.locator(".shelves > div")
    await expect(bottles).to_have_count(3)
    adding, *taking = [await bottle.inner_html() for bottle in await bottles.all()]
    assert adding != taking[0] == taking[1]


async def test_the_wall_keeps_the_running_clock_and_follows_the_teacher_to_another_class(devices, server):
    foxes = await server.room("Foxes")
    await foxes.tablet(name="Zoe")
    owls = await server.room("Owls", table_size=2, time_limit_ms=600_000, deal_every_ms=None)
    tablets = await owls.tablets(4)
    page = await devices.teacher(server)
    await page.goto(f"{server.origin}/teacher#{owls.code}")
    teacher = Teacher(page, server)
    await expect(page.locator(".class-button")).to_have_text("Owls")
    wall = await teacher.projector()
    await expect(wall.locator("h1")).to_have_text("Owls")

    await owls.start(*tablets)
    await owls.do("pause", 1)
    await expect(wall.locator(".class-name")).to_have_text("Owls")
    # Table 1 stopped with more time left than this.
    paused_ms = (await owls.live())["tables"][0]["view"]["time_left_ms"]
    seconds = "document.querySelector('.pill').textContent.split(':').reduce((m, s) => m * 60 + +s)"
    await wall.wait_for_function(f"() => {seconds} < {paused_ms // 1000}")
    await expect(wall.locator(".pill")).to_have_count(1)

    for tablet in tablets:
        if tablet.view["table"] == 1:
            await owls.api("PATCH", f"/players/{tablet.player}", {"removed": True})
    await expect(wall.locator(".one-table .pill")).to_have_count(1)

    await teacher.open_classes()
    await teacher.dialog.get_by_role("button", name="Foxes").click()
    await expect(wall.locator("h1")).to_have_text("Foxes")
    await expect(wall.locator(".code")).to_have_text(foxes.code)
    await expect(wall.locator(".crowd li")).to_have_text(["Zoe"])
    await expect(wall).to_have_url(f"{server.origin}/projector/{foxes.code}")


async def test_a_callers_countdown_runs_on_the_wall_and_on_the_teachers_page(devices, server):
    room = await server.staged_room("7/2 9/2", "4 3 5", claim="call", floor_ms=15_000)
    ada = await room.tablet(name="Ada")
    teacher = await Teacher.open(devices, server)
    wall = await teacher.projector()
    await room.start(ada, cards=2)
    assert await ada.move("call", number=7, seen=ada.view["version"]) == "ok"
    await expect(wall.locator(".actor")).to_have_text(re.compile(r"“7!” (1[0-4]|\d) sAda"))
    await expect(teacher.page.locator(".play")).to_contain_text(re.compile(r"Ada.*7.* \d+ s"))


async def test_the_longest_address_stays_on_one_line(devices, server):
    server.services.network.public_url = "http://192.168.100.200:38080"
    wall = await (await Teacher.open(devices, server)).projector()
    await expect(wall.locator(".address")).to_have_text("192.168.100.200:38080")
    assert await wall.locator(".address [dir]").evaluate_all(COUNT_LINES) == [1]
