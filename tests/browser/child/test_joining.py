"""From the code on the board to a seat at a table, with no reading."""

from playwright.async_api import expect

from harness.child_driver import Tablet
from tests.browser.child.classroom import Wire

BLOCK_STORAGE = """for (const area of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("Blocked", "SecurityError"); } });
}"""


def me(tablet):
    return tablet.page.locator(".us .name")


def notice(tablet, name: str):
    return tablet.page.locator(f'[data-notice="{name}"]')


async def test_the_keypad_refuses_a_wrong_code_and_later_remembers_the_right_one(open_room):
    room = await open_room()
    tablet = await room.blank_tablet()
    page = tablet.page
    await page.goto(room.origin)
    await tablet.wait_for("keypad")
    await page.keyboard.type("000000")
    await expect(page.get_by_role("alert")).to_contain_text("No class has this code")
    for digit in room.code:
        await page.get_by_role("button", name=digit, exact=True).click()
    await tablet.pick("owl", "<b>Я")
    await tablet.skip_tutorial()
    await expect(me(tablet)).to_have_text("<b>Я")

    await page.goto(room.origin)
    await tablet.press("return")
    await expect(me(tablet)).to_have_text("<b>Я")


async def test_a_listed_class_shows_its_own_pictures_first_and_asks_who_it_is_each_lesson(open_room):
    room = await open_room()
    await room.api("POST", "/roster", {"names": ["Ada", "Bo"]})
    ada, bo = await room.players()
    tablet = await room.blank_tablet()
    await tablet.page.goto(room.url)
    await expect(tablet.page.locator("[data-picture]")).to_have_count(2)
    await tablet.pick(ada["picture"])
    await tablet.skip_tutorial()

    for answer, name in (("yes", "Ada"), ("no", "Bo")):
        await tablet.page.goto("about:blank")
        await room.api("POST", "/lessons")
        await tablet.page.goto(room.url)
        await expect(tablet.page.locator(".who figcaption")).to_have_text("Ada")
        await tablet.press(answer)
        if answer == "no":
            await tablet.pick(bo["picture"])
            await tablet.skip_tutorial()
        await expect(me(tablet)).to_have_text(name)


async def test_a_token_gets_in_while_the_door_refuses(open_room):
    room = await open_room()
    fox = await room.tablet("fox")
    await fox.page.goto("about:blank")
    await room.api("POST", "/lessons")
    await fox.page.route("**/door?*", lambda route: route.fulfill(status=429))
    await fox.page.goto(room.url)
    await fox.press("yes")
    await expect(me(fox)).to_have_text("Fox")


async def test_the_teacher_hands_a_seat_to_another_tablet(open_room):
    room = await open_room()
    old = await room.tablet("fox", name="Ada")
    new = await room.blank_tablet()
    await new.page.goto(room.url)
    await new.pick("fox")
    await new.wait_for("asking")
    await room.answer_request(approve=True)
    await new.skip_tutorial()
    await expect(me(new)).to_have_text("Ada")
    await old.wait_for("notice", "picker")


async def test_an_old_tab_with_a_dead_token_leaves_a_newer_tabs_seat_alone(open_room):
    room = await open_room()
    wire = Wire()
    old = await room.tablet("fox", wire=wire)
    wire.cut()
    new = Tablet(await old.page.context.new_page())
    await old.page.evaluate("localStorage.clear()")
    await Tablet.join(new.page, room.url, "owl")
    other = await room.blank_tablet()
    await other.page.goto(room.url)
    await other.pick("fox")
    await room.answer_request(approve=True)
    await other.wait_for("tutorial")
    wire.mend()
    await old.page.evaluate("dispatchEvent(new Event('online'))")
    await expect(notice(old, "replaced")).to_be_visible()
    await old.press("retake")
    await expect(me(old)).to_have_text("Owl")


async def test_a_double_tap_on_no_picks_no_animal_but_a_quick_tap_elsewhere_does(open_room):
    room = await open_room()
    tablet = await room.tablet("fox")
    page = tablet.page
    await room.api("POST", "/lessons")
    box = await page.locator('[data-action="no"] .disc').bounding_box()
    spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await tablet.stop_time()
    await page.touchscreen.tap(*spot)
    await page.wait_for_selector(".tile")
    assert await page.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.tile')", spot)
    await page.touchscreen.tap(*spot)
    assert await page.locator(".confirm").count() == 0
    await tablet.tap(".tile")
    await page.wait_for_selector(".confirm")


async def test_a_finger_that_was_playing_presses_nothing_on_the_next_screen(open_room):
    room = await open_room()
    tablet = await room.tablet("fox")
    await room.command("start")
    await room.command("deal")
    await tablet.page.wait_for_selector(".card[data-id]")
    await tablet.stop_time()
    await tablet.pass_time(500)
    await tablet.tap(".card[data-id]")
    await tablet.pass_time(2000)
    await room.command("end")
    await tablet.wait_for("end")
    for screen in ("end", "lobby"):
        await tablet.tap('[data-action="lobby"]')
        await tablet.pass_time(500)
        assert await tablet.wait_for("end", "lobby") == screen


async def test_a_double_click_on_no_picks_no_animal(open_room):
    room = await open_room()
    tablet = await room.tablet("fox")
    await room.api("POST", "/lessons")
    box = await tablet.page.locator('[data-action="no"] .disc').bounding_box()
    await tablet.stop_time()
    await tablet.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await tablet.page.wait_for_selector(".tile")
    await tablet.page.mouse.down(click_count=2)
    await tablet.page.mouse.up(click_count=2)
    assert await tablet.page.locator(".confirm").count() == 0
    await tablet.page.mouse.down()
    await tablet.page.mouse.up()
    await expect(tablet.page.locator(".confirm")).to_be_visible()


async def test_names_show_on_the_animals_and_a_wrong_one_is_given_back(open_room):
    room = await open_room()
    await room.api("POST", "/roster", {"names": ["Ada", "<b>Bo", "Cy"]})
    ada, bo, cy = await room.players()
    await room.api("PATCH", f"/players/{cy['id']}", {"removed": True})
    tablet = await room.blank_tablet()
    page = tablet.page
    async with room.watching():
        await page.goto(room.url)
        await expect(page.locator(".tile bdi")).to_have_text(["Ada", "<b>Bo"])
        animals = await page.locator("[data-picture] > .piece").all()
        assert len({round((await animal.bounding_box())["width"]) for animal in animals}) == 1
        await page.get_by_role("button", name="Ada").click()
        await expect(page.get_by_role("heading")).to_have_text("Ada")
        await tablet.press("yes")
        await tablet.skip_tutorial()
        for answer in ("yes", "no"):
            await tablet.press("not-me")
            await expect(page.locator(".who bdi")).to_have_text("Ada")
            await tablet.press(answer)
        await expect(page.locator(".tile bdi")).to_have_text(["Ada", "<b>Bo"])
        assert await page.evaluate("(code) => localStorage[`potion-rush:room:${code}`]", room.code) is None
    await tablet.pick(bo["picture"])
    assert await tablet.wait_for("tutorial", "lobby") == "tutorial", "a new child on a used tablet"
    assert [each["name"] for each in await room.players() if each["table"]] == ["<b>Bo"]
    assert (await room.rival(ada["picture"])).you["name"] == "Ada"


async def test_a_wrong_animal_is_given_back_in_a_round_until_the_first_move(open_room):
    room = await open_room(deck=("7/2 8/2", "4 3 6 2"))
    await room.rival("bee")
    tablet = await room.new_tablet("fox")
    await room.start(cards=4)
    await tablet.wait_for("table")
    await tablet.press("not-me")
    await tablet.press("no")
    await tablet.pick("owl")
    await tablet.skip_tutorial()
    await expect(tablet.page.locator(".player")).to_have_count(2)
    await tablet.shout(7, 4, 3)
    await expect(tablet.score).to_have_text("7")
    await expect(tablet.page.locator('[data-action="not-me"]')).to_be_hidden()


async def test_a_tablet_asks_who_it_is_after_another_class_or_a_long_rest(open_room):
    first, second = await open_room(), await open_room()
    tablet = await first.tablet("fox")
    page = tablet.page
    await Tablet.join(page, second.url, "owl")
    await page.goto(first.url)
    await expect(page.locator(".who bdi")).to_have_text("Fox")
    assert not any(player["connected"] for player in await first.players())
    await tablet.press("yes")
    await tablet.wait_for("lobby")
    await page.reload()
    assert await tablet.wait_for("lobby", "who") == "lobby"
    await page.add_init_script("{ const now = Date.now; Date.now = () => now() + 16 * 60_000; }")
    await page.reload()
    assert await tablet.wait_for("lobby", "who") == "who"


async def test_a_child_locked_out_at_the_last_moment_gets_in_when_the_class_is_unlocked(open_room):
    room = await open_room()
    tablet = await room.blank_tablet(clock=True)
    await tablet.page.goto(room.url)
    await tablet.page.locator('[data-picture="owl"]').click()
    await tablet.page.locator("#name").fill("Ada")
    await room.api("PATCH", "", {"locked": True})
    await tablet.press("yes")
    await expect(notice(tablet, "locked")).to_be_visible()
    async with tablet.page.expect_response("**/door?*"):
        await tablet.page.clock.run_for(3000)
    await room.api("PATCH", "", {"locked": False})
    await tablet.page.clock.run_for(3000)
    await tablet.skip_tutorial()
    await expect(me(tablet)).to_have_text("Ada")


async def test_only_the_teachers_own_device_shows_the_way_back(open_room, devices, server):
    room = await open_room()
    page = await devices.teacher(server)
    await page.wait_for_url(f"**/teacher#{room.code}")
    way_back = page.get_by_role("link", name="Back to the teacher's page")
    for shared in (False, True):
        url = (await server.api("POST", "/api/practice", {"settings": {}, "shared": shared}))["url"]
        await page.evaluate("(url) => location.assign(url)", url)
        await way_back.wait_for()
        await page.reload()
        await way_back.click()
        await page.wait_for_url(f"**/teacher#{room.code}")

    tablet = await room.blank_tablet()
    async with tablet.page.expect_response("**/api/rooms"):
        await tablet.page.goto(room.origin + url)
    await tablet.pick()
    await tablet.page.get_by_role("heading", name="Your friend picks an animal").wait_for()
    assert await tablet.page.get_by_role("link").count() == 0


async def test_the_slower_of_two_children_who_reach_for_one_animal_picks_again(open_room):
    room = await open_room()
    tablet = await room.blank_tablet()
    await tablet.page.goto(room.url)
    await tablet.page.locator('[data-picture="fox"]').click()
    await room.rival("fox")
    await tablet.press("yes")
    await expect(tablet.page.get_by_role("button", name="Fox, taken")).to_be_visible()
    await tablet.pick("owl")
    await tablet.skip_tutorial()
    await expect(me(tablet)).to_have_text("Owl")


async def test_a_removed_child_comes_back_when_the_teacher_undoes_it(open_room):
    room = await open_room()
    fox = await room.tablet("fox")
    (player,) = await room.players()
    await room.api("PATCH", f"/players/{player['id']}", {"removed": True})
    await expect(notice(fox, "removed")).to_be_visible()
    await room.api("PATCH", f"/players/{player['id']}", {"removed": False})
    await expect(me(fox)).to_have_text("Fox")


async def test_a_locked_room_says_so_until_it_opens(open_room):
    room = await open_room()
    await room.api("PATCH", "", {"locked": True})
    tablet = await room.blank_tablet()
    await tablet.page.goto(room.url)
    await expect(notice(tablet, "locked")).to_be_visible()
    await room.api("PATCH", "", {"locked": False})
    await tablet.tap('[data-action="retry"]')
    await tablet.wait_for("picker")


async def test_a_seat_in_the_address_leaves_the_remembered_child_alone(open_room):
    room = await open_room()
    fox = await room.tablet("fox")
    seat = await room.api("POST", "/teacher-seat")
    teacher = Tablet(await fox.page.context.new_page())
    await teacher.page.goto(f"{room.url}#{seat['url'].partition('#')[2]}")
    own_seat = teacher.page.locator(f'.us [data-player="{seat["player"]}"]')
    await expect(own_seat).to_be_visible()
    assert teacher.page.url == room.url
    await teacher.page.reload()
    await expect(own_seat).to_be_visible()
    await fox.page.reload()
    await expect(me(fox)).to_have_text("Fox")


async def test_a_browser_with_no_storage_still_plays(open_room):
    room = await open_room(deck=("7/2 8/2", "4 3 6 2"))
    tablet = await room.blank_tablet()
    await tablet.page.add_init_script(BLOCK_STORAGE)
    await Tablet.join(tablet.page, room.url, "fox")
    await room.start(cards=4)
    await tablet.shout(7, 4, 3)
    await expect(tablet.score).to_have_text("7")


async def test_a_child_sits_beside_a_friend_and_starts_the_round(open_room):
    room = await open_room(children_start=True)
    await room.rival("owl")
    fox = await room.tablet("fox")
    await expect(fox.page.locator(".mates li")).to_have_text(["Owl"])
    await fox.press("beside")
    await fox.page.locator('[data-picture="owl"]').click()
    await expect(fox.page.locator('[data-action="beside"] use[href$="#owl"]')).to_be_attached()

    await fox.press("play")
    await fox.wait_for("table")
    await room.command("end")
    await expect(fox.page.locator(".result")).to_contain_text("Thank you for playing!")
    await fox.press("play")
    await fox.wait_for("table")


async def test_language_and_faces_follow_the_teacher_in_mid_round(open_room):
    room = await open_room(deck=("7/2 8/2", "4 3 6 2"))
    fox = await room.tablet("fox")
    await room.start(cards=4)
    await fox.choose(4)
    card = fox.page.locator('.card[data-value="4"] .face')
    both = await card.inner_html()
    await room.change(language="ru", faces="dots")
    await expect(fox.page.get_by_role("group", name="Карты")).to_be_visible()
    await expect(fox.page.locator("html")).to_have_attribute("lang", "ru")
    assert await card.inner_html() != both
