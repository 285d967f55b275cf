from playwright.async_api import expect

from tests.browser.teacher.driver import Teacher

BOX = b"kind,number,count,copies\npotion,7,2,2\npotion,19,2,1\ncard,4,,2\ncard,3,,2\n"


async def test_every_setting_behind_more_reaches_the_server(devices, server):
    teacher = await Teacher.open(devices, server)
    await teacher.control("checkbox", "setup.colour").check()
    await teacher.press("more.open")
    for key, option in {
        "more.potions": "6",
        "more.time_limit": "5 minutes",
        "speed.label": "A card every 1.5 s",
        "more.claim": "Call the potion, then show",
        "more.floor": "10 s",
        "more.table_size": "3",
        "more.faces": "Dots only",
        "more.language": "Русский",
    }.items():
        await teacher.select(key, option)
    await teacher.select("more.bot", "Sharp robot", number=1)
    await teacher.select("more.bot", "Gentle robot", number=2)
    for key in ("levels.pairs_only", "more.glow", "more.sound", "more.hide_scores", "more.children_start"):
        await teacher.control("checkbox", key).click()

    live = await teacher.room.live(lambda live: live["settings"]["children_start"])
    assert live["settings"] == {
        "game": "fast",
        "level": "to-10",
        "deck": None,
        "shuffle": True,
        "colour": True,
        "potions": 6,
        "time_limit_ms": 300_000,
        "deal_every_ms": 1500,
        "brisk": True,
        "pairs_only": True,
        "claim": "call",
        "floor_ms": 10_000,
        "table_size": 3,
        "faces": "dots",
        "language": "ru",
        "bots": ["sharp", "gentle"],
        "glow": False,
        "sound": False,
        "hide_scores": True,
        "children_start": True,
        "warm_up": True,
        "even": False,
        "routine_ms": 600_000,
    }


async def test_an_own_deck_is_read_shown_played_kept_and_deleted(devices, server):
    room = await server.room(colour=True)
    tablet = await room.tablet()
    await room.api("PUT", "/tables/1", {"colour": True})
    teacher = await Teacher.open(devices, server)
    await teacher.press("more.open")
    await teacher.answer("deck.title")
    await teacher.pick_level("to-5", ".dialog")
    await teacher.upload("box.csv", BOX.replace(b"card,4", b"card,four"))
    await expect(teacher.dialog.get_by_role("alert")).to_contain_text("Row 4")

    await teacher.upload("box.csv", BOX)
    lines = ["7 from 2 cards (2 copies)", "19 from 2 cards", "3 (2 copies)", "4 (2 copies)"]
    await expect(teacher.dialog.locator(".tally li")).to_have_text(lines)
    summary = (await server.http.post("/api/decks/read", content=BOX)).json()["summary"]
    await expect(teacher.dialog.locator(".notice:not(.good) li")).to_have_text(summary)
    assert (await room.api("GET"))["settings"]["deck"] is None
    await teacher.answer("deck.use")
    await teacher.button("deck.stop").wait_for()
    printed = await teacher.control("link", "deck.a4").get_attribute("href")
    assert printed == f"{room.path}/deck.html?language=en&paper=a4"

    async with teacher.page.expect_download() as download:
        await teacher.control("link", "deck.csv").click()
    assert "potion,19,2" in (await (await download.value).path()).read_text(encoding="utf-8-sig")
    await teacher.pick_level("to-20", ".dialog")
    await expect(teacher.control("link", "deck.xlsx")).to_have_attribute(
        "href", "/api/levels/to-20/deck.xlsx?language=en"
    )
    for key in ("deck.xlsx", "deck.a4", "deck.letter"):
        assert (await server.http.get(await teacher.control("link", key).get_attribute("href"))).is_success

    await teacher.close_dialogs()
    await expect(teacher.control("checkbox", "setup.no_colours")).to_be_disabled()
    await teacher.start()
    assert sorted(potion["number"] for potion in (await tablet.fresh())["potions"]) == [7, 7, 19]
    await teacher.end()
    await teacher.choose("level.to-5")
    await room.live(lambda live: (live["settings"]["deck"], live["settings"]["level"]) == (None, "to-5"))

    await teacher.control("checkbox", "setup.colour").check()
    await room.live(lambda live: live["settings"]["colour"])
    await teacher.page.reload()
    await teacher.choose("deck.own")
    await teacher.start("again")
    assert sorted(potion["number"] for potion in (await tablet.fresh())["potions"]) == [7, 7, 19]
    await teacher.end()
    await teacher.press("more.open")
    await teacher.answer("deck.title")
    await teacher.answer("deck.stop")
    await teacher.answer("deck.delete")
    await teacher.button("cancel").wait_for()
    assert (await room.live())["kept_deck"] == {"potions": 3, "cards": 4, "has_colours": False}
    await teacher.answer("deck.delete")
    await expect(teacher.page.locator("[name=level]")).to_have_count(4)
    assert (await room.live())["kept_deck"] is None


async def test_the_language_follows_the_browser_until_the_teacher_chooses(devices, server):
    teacher = await Teacher.open(devices, server, "ru")
    await expect(teacher.page.get_by_role("button", name="Начать")).to_be_visible()
    await teacher.select("top.language", "English")
    teacher.language = "en"
    await teacher.button("start").wait_for()
    await teacher.page.reload()
    await expect(teacher.page.locator("html")).to_have_attribute("lang", "en")

    await teacher.open_children()
    await teacher.answer("roster.title")
    await teacher.answer("roster.preview")
    refusal = await server.http.post("/api/rosters/read", content=b"", headers={"accept-language": "en"})
    await expect(teacher.dialog.get_by_role("alert")).to_have_text(refusal.json()["message"])
