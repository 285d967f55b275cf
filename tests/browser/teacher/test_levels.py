"""The level picker, wherever it serves, and the switch for pairs only."""

from playwright.async_api import expect

from potion_engine.path import PATH
from potion_server.words.levels import level_name
from tests.browser.teacher import classroom
from tests.browser.teacher.driver import Teacher

MOST_CONTROLS = 26


async def settings_become(room, **wanted):
    await room.live(lambda live: wanted.items() <= live["settings"].items())


async def test_a_step_is_picked_by_its_sums_stays_in_sight_and_is_played(devices, server):
    with classroom.on_network(server, classroom.ADAPTERS[:1]):
        teacher = await Teacher.open(devices, server)
    page, room = teacher.page, teacher.room
    assert await page.locator("a, button, input, select, summary").count() <= MOST_CONTROLS
    await expect(teacher.control("radio", "level.to-10")).to_be_checked()
    await settings_become(room, level="to-10", pairs_only=False, brisk=True, deal_every_ms=4000)

    opener = page.locator(".picker-button")
    await opener.press("Enter")
    await expect(teacher.level("to-10")).to_be_focused()
    for year in range(3):
        names = [level_name("en", step.id) for step in PATH if step.year == year]
        await expect(teacher.control("group", f"levels.year.{year}").locator(".level-name")).to_have_text(
            names
        )
    numbers = teacher.control("group", "levels.numbers").get_by_role("button")
    await expect(numbers).to_have_text([str(number) for number in range(2, 21)])
    await teacher.level("take-across-10").press("Space")
    await expect(opener).to_be_focused()
    await expect(opener).to_have_text("Taking away across 10 13 − 5 16 − 9")
    await expect(page.locator("[name=level]:checked")).to_have_count(0)

    await teacher.select("top.language", "Русский")
    teacher.language = "ru"
    await expect(opener).to_contain_text("Вычитание через десяток")
    await teacher.pick_level("number-7")
    await settings_become(room, level="number-7")
    await page.reload()
    await expect(opener).to_contain_text("Состав числа 7")
    tablet = await room.tablet(name="Ada")
    await teacher.chip("Ada").wait_for()
    await teacher.start()
    assert [potion["number"] for potion in (await tablet.fresh())["potions"]] == [7, 7, 7]


async def test_pairs_only_is_offered_where_there_are_threes_and_a_print_leaves_the_class_alone(
    devices, server
):
    room = await server.room(table_size=2, level="tens")
    await room.tablets(4)
    teacher = await Teacher.open(devices, server)
    pairs_only = teacher.control("checkbox", "levels.pairs_only")
    await teacher.press("more.open")
    await teacher.button("deck.title").wait_for()
    await expect(pairs_only).to_have_count(0)

    await teacher.answer("deck.title")
    sheet = teacher.control("link", "deck.csv")
    await expect(sheet).to_have_attribute("href", "/api/levels/tens/deck.csv?language=en")
    await teacher.pick_level("make-10", ".dialog")
    await pairs_only.check()
    await expect(sheet).to_have_attribute("href", "/api/levels/make-10/deck.csv?language=en&pairs_only=1")
    await teacher.upload(
        "box.csv", b"kind,number,count,op,given\npotion,0,1,take,9\npotion,5,2,take,\ncard,9\n"
    )
    await expect(teacher.dialog.locator(".tally strong")).to_have_text(["9 − □ = 0", "□ − □ = 5", "9"])
    await teacher.close_dialogs()
    await settings_become(room, level="tens", pairs_only=False)

    await teacher.open_picker()
    await pairs_only.check()
    await expect(teacher.level("to-20").locator(".samples > span")).to_have_count(1)
    await teacher.close_dialogs()
    await settings_become(room, level="tens", pairs_only=True)
    reminder = teacher.page.locator(".class-level .hint")
    await expect(reminder).to_have_count(0)

    await teacher.press("table.settings", table=2)
    await teacher.pick_level("to-20", ".dialog")
    await expect(teacher.table(2).locator(".own-settings")).to_have_text("To 20")
    await expect(reminder).to_have_text(teacher.words("levels.pairs_only"))
    await teacher.open_picker(".dialog")
    await teacher.control("button", "table.as_class", teacher.picker).click()
    await room.live(lambda live: [table["own"] for table in live["tables"]] == [{}, {}])
