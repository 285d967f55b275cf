"""A class, or two children at home, on the teacher's own screen; and a child's own settings."""

from playwright.async_api import expect

from harness.child_driver import Tablet
from tests.browser.teacher.driver import Teacher


async def test_two_children_tap_their_faces_play_at_their_own_steps_and_are_remembered(devices, server):
    room = await server.room()
    await room.api("POST", "/roster", {"names": ["Ada", "Bo"]})
    await room.api("PATCH", "/players/2", {"step": "tens"})
    teacher = await Teacher.open(devices, server, reduced_motion="reduce")
    screen = Tablet(teacher.page)
    await teacher.press("setup.shared")
    await expect(screen.find(".tile bdi")).to_have_text(["Ada", "Bo"])
    for place, picture in enumerate(("fox", "panda")):
        await screen.pane(place).pick(picture)
        await screen.pane(place).skip_tutorial()
    await teacher.press("routine.name")
    await room.live(lambda live: all(player["working"] for player in live["players"]))
    assert [player["step"] for player in (await room.live())["players"]] == ["add-within-5", "tens"]
    # Taking away is taught first, and may be put off and then taught before its task.
    while await screen.pane(0).wait_for("tutorial", "task") == "tutorial":
        await screen.pane(0).skip_tutorial()
    await screen.pane(0).answer()
    await teacher.press("pause")
    await expect(screen.pane(0).find('[data-reason="paused"]')).to_be_visible()

    await teacher.page.get_by_role("link", name="Back to the teacher's page").click()
    await teacher.control("button", "setup.shared", teacher.page.locator(".notices")).click()
    await screen.find(".band").nth(1).wait_for()
    await room.api("PATCH", body={"settings": {"deal_every_ms": None}})
    await room.api("POST", "/lessons")
    await expect(screen.find(".who .hero")).to_have_text(["Ada", "Bo"])
    await screen.press("yes")
    await expect(screen.find(".band")).to_have_text(["Ada", "Bo"])
    await teacher.press("start")
    await expect(screen.find('[data-screen="table"]')).to_have_count(2)
    await teacher.button("deal").wait_for()
    await teacher.page.keyboard.press("Space")
    await room.live(lambda live: len(live["tables"][0]["view"]["cards"]) == 1)

    stranger = await room.connect()
    await stranger.send("join", protocol=1, picture="fox")
    await expect(screen.find(".request")).to_contain_text("A tablet asks to join as Ada.")
    await teacher.press("request.deny")
    assert (await stranger.next("error"))["error"] == "not_approved"
    assert [len(child["facts"]) for child in (await room.api("GET", "/progress.json"))["players"]] == [1, 0]

    # Her own seat is a child's page in this tab too.
    await teacher.page.get_by_role("link", name="Back to the teacher's page").click()
    await teacher.press("seat.take")
    await teacher.page.frame_locator(".seat").locator('[data-screen="table"]').wait_for()
    await teacher.chip("Ada").click()
    await expect(teacher.dialog).to_contain_text(teacher.words("notice.waiting_here"))
    await teacher.close_dialogs()
    await teacher.control("button", "setup.shared", teacher.page.locator(".notices")).click()
    await expect(screen.find(".band")).to_have_text(["Ada", "Bo"])


async def test_a_child_who_has_had_their_turn_in_the_corner_is_not_counted_absent(devices, server):
    room = await server.room()
    await room.api("POST", "/roster", {"names": ["Ada", "Bo", "Cy"]})
    ada = await room.tablet(picture="fox", next_child=True)
    await ada.answer()
    await ada.send("leave")
    teacher = await Teacher.open(devices, server)
    await expect(teacher.page.locator(".turns-had")).to_contain_text("\u2068Ada\u2069 (1)")
    await expect(teacher.button("seating.absent", count=2)).to_be_visible()


async def test_a_childs_menu_sets_their_language_faces_and_calm(devices, server):
    room = await server.room()
    ada = await room.tablet(name="Ada")
    await room.tablet(name="Bo", beside=ada.player)
    teacher = await Teacher.open(devices, server)
    await teacher.chip("Ada").click()
    await expect(teacher.dialog).to_contain_text("Shares a screen with \u2068Bo\u2069.")
    await teacher.dialog.get_by_label("Language").select_option(label="Español")
    await teacher.dialog.get_by_label("Cards show").select_option(label="Dots only")
    await teacher.dialog.get_by_label("Calm").check()
    await ada.wait(lambda: [ada.you[name] for name in ("language", "faces", "calm")] == ["es", "dots", True])
    await teacher.dialog.get_by_label("Language").select_option(label="As the class")
    await ada.wait(lambda: ada.you["language"] is None)


async def test_the_bar_skips_on_only_while_paused(devices, server):
    room = await server.room()
    teacher = await Teacher.open(devices, server, reduced_motion="reduce")
    await teacher.press("setup.shared")
    await Tablet(teacher.page).pane(0).pick("fox")
    await teacher.press("routine.name")
    for stage in ("race", "finale"):
        await teacher.button("pause").wait_for()
        await expect(teacher.button("routine.skip")).to_have_count(0)
        await teacher.press("pause")
        await teacher.press("routine.skip")
        await room.live(lambda live, stage=stage: live["routine"]["stage"] == stage)
    await teacher.press("routine.finish")
    await room.live(lambda live: live["routine"] is None)
