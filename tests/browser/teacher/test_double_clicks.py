import asyncio

from playwright.async_api import expect

from tests.browser.teacher.driver import Teacher

DOUBLE_TAP_IN_SAFARI = """(control) => {
  const taps = [1, 2].map(() => new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
  for (const tap of taps) {
    control.dispatchEvent(tap);
    control.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true }));
  }
}"""


async def middle_of(control):
    box = await control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def click(page, spot, number):
    """One click of a run, numbered as the system numbers them."""
    await page.mouse.move(*spot)
    await page.mouse.down(click_count=number)
    await page.mouse.up(click_count=number)


async def test_a_double_click_or_tap_does_one_thing(devices, server):
    room = await server.staged_room("20/2 7/2", "1 " * 10 + "4 3")
    ada = await room.tablet(name="Ada")
    teacher = await Teacher.open(devices, server)
    page, asked = teacher.page, []
    page.on("request", lambda request: request.method != "GET" and asked.append(request.post_data_json))

    await teacher.chip("Ada").click()
    await click(page, await middle_of(teacher.button("child.remove")), 2)
    field = teacher.control("textbox", "child.name")
    await field.dblclick(position={"x": 20, "y": 20})
    assert await field.evaluate("field => field.selectionEnd - field.selectionStart") == len("Ada")
    await teacher.close_dialogs()
    await teacher.control("checkbox", "join.lock").dblclick()

    await teacher.start()
    await page.locator(".deal").dblclick()
    await click(page, await middle_of(page.locator(".deal")), 3)
    await page.locator(".deal").evaluate(DOUBLE_TAP_IN_SAFARI)
    await teacher.press("pause")
    assert len((await ada.until(lambda view: view["phase"] == "paused"))["cards"]) == 3
    orders = [{"do": order} for order in ("start", "deal", "deal", "deal", "pause")]
    assert asked == [{"locked": True}, *orders]


async def test_a_slow_answer_is_not_asked_for_again(devices, server):
    keys = await Teacher.open(devices, server)
    page, answering = keys.page, asyncio.Event()

    async def hold(route):
        await answering.wait()
        await route.continue_()

    await keys.control("link", "keys.title").click()
    await keys.fill("colleagues.name", "Ms Reed")
    await keys.fill("keys.name", "Marks")
    await page.route("**/api/**", hold)
    for key in ("colleagues.add", "keys.make"):
        await keys.button(key).dblclick()
        await keys.press(key)
        await page.keyboard.press("Enter")
    answering.set()
    await expect(page.locator("li bdi")).to_have_text(["Marks", "Ms Reed"])

    links = []
    page.on("request", lambda request: request.url.endswith("/link") and links.append(request))
    answering.clear()
    await keys.press("colleagues.renew")
    await keys.press("colleagues.renew")
    answering.set()
    await keys.button("keys.delete").first.click()
    await keys.button("keys.delete_yes").wait_for()
    assert len(links) == 1
    assert len((await server.api("GET", "/api/keys"))["keys"]) == 1
    assert len((await server.api("GET", "/api/teachers"))["teachers"]) == 1
