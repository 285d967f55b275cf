"""What has tripped other classroom games on real tablets."""

import asyncio

import pytest
from playwright.async_api import expect

from harness.child_driver import Tablet
from harness.tablet import PATIENCE_S
from tests.browser.child.classroom import Wire

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
WATCH_SOUND = """
window.heard = { notes: 0, voices: [] };
window.AudioContext = class extends AudioContext {
  constructor() { super(); window.audio = this; }
  createOscillator() { heard.notes++; return super.createOscillator(); }
};
window.SpeechSynthesisUtterance = class {};
speechSynthesis.getVoices = () => [
  { name: "online", lang: "en-US", localService: false },
  { name: "offline", lang: "en-GB", localService: true },
];
speechSynthesis.speak = ({ voice }) => heard.voices.push(voice.name);
"""


@pytest.fixture
async def room(open_room):
    return await open_room(deck=("7/2 8/2 9/2", "4 3 6 2 8 1"))


def offline(tablet):
    return tablet.page.locator('.veil[data-reason="offline"]')


async def test_a_reload_in_any_phase_keeps_the_seat_and_score(room):
    fox = await room.tablet("fox")
    assert not await fox.page.evaluate("isSecureContext")
    await fox.page.reload()
    await fox.wait_for("lobby")
    await room.start(cards=6)
    await fox.shout(7, 4, 3)
    for command in ("pause", "resume"):
        await room.command(command)
        await fox.page.goto(room.url)
        await expect(fox.score).to_have_text("7")
    await room.command("end")
    await fox.page.reload()
    await expect(fox.page.locator(".result")).to_contain_text("7 points")
    assert len(await room.players()) == 1


async def test_a_double_tap_shouts_once(room):
    fox = await room.tablet("fox")
    await room.start(cards=6)
    await fox.choose(4, 3)
    await fox.tap_number(7)
    await fox.tap('.potion[data-place="0"]')
    await expect(fox.score).to_have_text("7")
    await fox.settle()
    assert len(fox.sent("shout")) == 1


async def test_a_shout_lost_on_the_way_is_sent_again_after_a_reload(room):
    wire = Wire()
    fox = await room.tablet("fox", wire=wire)
    await room.start(cards=6)
    await fox.choose(4, 3)
    wire.hold()
    await fox.tap_number(7)
    await expect(fox.bubble("heard")).to_be_visible()
    await fox.page.reload()
    await expect(fox.score).to_have_text("7")
    await fox.shout(8, 6, 2)
    lost, resent, fresh = (shout["id"] for shout in fox.sent("shout"))
    assert lost == resent != fresh


async def test_silence_is_noticed_and_shown_and_the_tablet_dials_again(room):
    wire = Wire()
    fox = await room.tablet("fox", wire=wire, clock=True)
    await room.start(cards=6)
    await fox.choose(4, 3)
    wire.cut()
    await fox.tap_number(7)
    await fox.page.clock.run_for(3000)
    assert await fox.bubble("unheard").is_visible()
    await fox.page.clock.run_for(3000)
    await expect(offline(fox)).to_be_visible()
    assert await fox.bubble("unheard").is_visible()
    wire.mend()
    await fox.page.clock.run_for(9000)
    await expect(offline(fox)).to_be_hidden()
    await expect(fox.score).to_have_text("7")


async def test_a_tablet_that_wakes_dials_at_once(room):
    wire = Wire()
    fox = await room.tablet("fox", wire=wire, clock=True)
    await fox.page.evaluate(SET_HIDDEN, True)
    wire.cut()
    await fox.page.clock.fast_forward(60_000)
    await room.start(cards=6)
    wire.mend()
    # With its timers stopped, only the wake itself can dial.
    await fox.page.clock.pause_at((await fox.page.evaluate("Date.now()") + 60_000) / 1000)
    assert len(fox.sent("join")) == 1
    await fox.page.evaluate(SET_HIDDEN, False)
    await fox.until_sent("join", times=2)
    await fox.page.clock.resume()
    await fox.wait_for_cards(6)


async def test_a_hidden_tab_clears_probes_cannot_shout_and_asks_for_a_fresh_view(room):
    fox, rival = await room.tablet("fox"), await room.rival("owl")
    await room.start(cards=6)
    await fox.choose(6, 2)
    await fox.page.evaluate(SET_HIDDEN, True)
    await fox.tap_number(8)
    await rival.shout(7, "4 3")
    await fox.until_sent("clear")
    assert fox.sent("shout") == []
    await fox.page.evaluate(SET_HIDDEN, False)
    await fox.until_sent("refresh")
    await fox.shout(8)
    await expect(fox.score).to_have_text("8")


async def test_a_replaced_tab_does_not_fight_back_but_a_tap_retakes_the_seat(room):
    first = await room.tablet("fox", clock=True)
    second = Tablet(await first.page.context.new_page())
    await second.page.goto(room.url)
    await expect(first.page.locator('[data-notice="replaced"]')).to_be_visible()
    await first.page.evaluate(SET_HIDDEN, False)
    # Past any first retry, yet short of the silence that would make the other tab dial again.
    await first.page.clock.run_for(1000)
    assert len(first.sent("join")) == 1

    await first.press("retake")
    await first.wait_for("lobby")
    await expect(second.page.locator('[data-notice="replaced"]')).to_be_visible()


async def test_fingers_cannot_zoom_select_or_open_a_menu_and_a_resting_hand_blocks_no_tap(room):
    fox = await room.tablet("fox")
    await room.start(cards=6)
    await fox.wait_for_cards(6)
    card = fox.page.locator('.card[data-value="4"]')
    await expect(card).to_have_css("touch-action", "none")
    await expect(card).to_have_css("user-select", "none")
    await expect(fox.page.locator("html")).to_have_css("overscroll-behavior-y", "none")
    menu = "(card) => card.dispatchEvent(new MouseEvent('contextmenu', {bubbles: true, cancelable: true}))"
    assert await card.evaluate(menu) is False

    box = await card.bounding_box()
    palm, finger = {"x": 30, "y": 700, "id": 1}, {"x": box["x"] + 20, "y": box["y"] + 20, "id": 2}
    glass = await fox.page.context.new_cdp_session(fox.page)
    for points in ([palm], [palm, finger]):
        await glass.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    await expect(card).to_have_attribute("aria-pressed", "true")


async def test_a_sliding_tap_presses_a_button_once_unless_it_slides_off_or_scrolls(room):
    tablet = await room.blank_tablet()
    page = tablet.page
    await page.goto(room.origin)
    await tablet.wait_for("keypad")
    await tablet.stop_time()
    await tablet.pass_time(500)
    glass = await page.context.new_cdp_session(page)

    async def slide(digit: str, up_px: int, *resting: dict):
        box = await page.get_by_role("button", name=digit).bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for type, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [*resting, {"x": x, "y": y - up_px * share, "id": 2}]
            await glass.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})
        await page.evaluate("new Promise(requestAnimationFrame)")
        await glass.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    await slide("1", 0)
    await slide("2", 40)
    await slide("7", 200)
    await slide("3", 0, {"x": 30, "y": 700, "id": 1})
    await page.locator(".keys").evaluate("(keys) => keys.style.marginBottom = '900px'")
    await page.locator(".keypad").evaluate("(screen) => screen.style.alignItems = 'start'")
    await slide("8", 60)
    await page.wait_for_function("() => document.querySelector('.keypad').scrollTop > 0")
    await expect(page.get_by_role("status")).to_have_text("123")


@pytest.mark.parametrize("lost", ["**/table/cards.js", "**/css/all.css"])
async def test_a_page_that_lost_a_part_loads_again_once_the_server_answers(room, lost):
    tablet = await room.blank_tablet(clock=True)
    page = tablet.page
    await page.route(lost, lambda route: route.abort())
    await page.clock.pause_at((await page.evaluate("Date.now()") + 1000) / 1000)
    await page.goto(room.url)
    await page.unroute(lost)
    probes = asyncio.Queue()
    await page.route("**/gate.es5.js", lambda route: probes.put_nowait(route), times=2)
    await page.clock.run_for(3000)
    await (await asyncio.wait_for(probes.get(), PATIENCE_S)).abort()
    await page.evaluate("fetch('/static/art/favicon.svg')")  # by its answer, the page has seen the failure
    await page.clock.run_for(6000)
    async with page.expect_event("load"):
        await (await asyncio.wait_for(probes.get(), PATIENCE_S)).continue_()
    await page.clock.resume()
    await expect(page.locator(".tiles")).to_have_css("display", "flex")


async def test_a_page_that_lost_its_keypad_loads_again(room):
    tablet = await room.blank_tablet(clock=True)
    await tablet.page.route("**/keypad.js", lambda route: route.abort(), times=1)
    async with tablet.page.expect_event("requestfailed"):
        await tablet.page.goto(room.origin)
    await tablet.page.clock.run_for(3000)
    await tablet.wait_for("keypad")


async def test_texts_that_never_come_are_asked_for_again(room):
    tablet = await room.blank_tablet(clock=True)
    page = tablet.page
    unanswered = []
    await page.route("**/texts?*", lambda route: unanswered.append(route), times=1)
    async with page.expect_request("**/texts?*"):
        await page.goto(room.origin)
    await expect(page.locator("main > .waiting-dots")).to_be_visible()
    await page.clock.run_for(17_000)
    await tablet.wait_for("keypad")


async def test_a_tap_resumes_audio_only_an_offline_voice_speaks_and_the_teacher_can_silence_both(room):
    fox = await room.blank_tablet()
    await fox.page.add_init_script(WATCH_SOUND)
    await Tablet.join(fox.page, room.url, "fox")
    await room.start(cards=6)
    await fox.page.evaluate("audio.suspend()")
    await fox.choose(4)
    await fox.page.wait_for_function("() => audio.state === 'running' && heard.voices.length")
    await fox.shout(7, 3)
    assert await fox.page.evaluate("heard.notes") > 0

    await room.change(sound=False)
    await expect(fox.page.locator('[data-action="sound"]')).to_be_hidden()
    before = await fox.page.evaluate("heard")
    await fox.shout(8, 6, 2)
    await expect(fox.score).to_have_text("15")
    assert await fox.page.evaluate("heard") == before
    assert set(before["voices"]) == {"offline"}


@pytest.mark.parametrize(
    "ageing",
    [
        "CSS.supports = () => false",
        # Its listeners take no `signal`.
        """const listen = EventTarget.prototype.addEventListener;
        EventTarget.prototype.addEventListener = function (type, handler) {
          listen.call(this, type, handler);
        }""",
    ],
    ids=["Safari 14", "Chrome 89"],
)
async def test_a_browser_below_the_floor_gets_the_plain_page(room, ageing):
    tablet = await room.blank_tablet()
    await tablet.page.add_init_script(ageing)
    await tablet.page.goto(room.url, wait_until="commit")
    await expect(tablet.page).to_have_url(f"{room.origin}/old-browser?code={room.code}")
