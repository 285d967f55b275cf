"""The tablet's half of a fair race, given the time."""

# `show(at, paintedMs, cards, more)` receives and paints a view with potion 1 and these card ids.
PRELUDE = """
const { Stamps } = await import("/static/child/net/stamps.js");
const stamps = new Stamps();
const view = (at, cards, more) => ({
  at, round: 1, table: 1, phase: "playing", claim: "shout",
  potions: [{ id: 1 }], cards: cards.map((id) => ({ id })), ...more,
});
const show = (at, paintedMs, cards, more) => {
  const shown = view(at, cards, more);
  stamps.received(shown, paintedMs - 10);
  stamps.painted(shown, paintedMs);
  return shown;
};
"""


async def run(page, script: str):
    return await page.evaluate(f"async () => {{ {PRELUDE} {script} }}")


async def test_a_shout_is_timed_from_the_paint_of_its_newest_item(blank_page):
    script = """
    show(1000, 50, [1]);
    show(2000, 1080, [1, 2]);
    show(3000, 2400, [1, 2, 3]);
    return [stamps.forShout(1, [1, 2], 2500), stamps.forShout(1, [3, 1], 2500)];"""
    assert await run(blank_page, script) == [2000 + 1420, 3000 + 100]


async def test_a_call_is_timed_from_the_newest_item_on_the_table(blank_page):
    script = "show(1000, 50, [1, 2]); return stamps.forCall(show(3000, 2400, [1, 2, 3]), 2500);"
    assert await run(blank_page, script) == 3100


async def test_a_view_that_was_never_painted_still_dates_its_cards(blank_page):
    script = """
    stamps.received(view(1000, [1, 2]), 40);
    show(1005, 60, [1, 2, 3]);
    return stamps.forShout(1, [1, 2], 160);"""
    assert await run(blank_page, script) == 1100


async def test_a_probe_is_cleared_once_no_new_shout_could_come_before_it(blank_page):
    script = """
    show(1000, 0, [1, 2]);
    show(2000, 1300, [1, 2, 3]);
    stamps.probed(2500);
    return [stamps.due(1600, true), stamps.due(1800, true).clears, stamps.due(1801, true)];"""
    waiting, just_before, cleared = await run(blank_page, script)
    assert waiting == {"clears": [], "waitMs": 201}
    assert just_before == []
    assert cleared == {"clears": [2500], "waitMs": None}


async def test_a_late_item_that_cannot_be_the_newest_in_a_shout_is_not_waited_for(blank_page):
    script = """
    show(1000, 300, [1]);
    show(2000, 1000, [1, 2]);
    stamps.probed(2500);
    return stamps.due(1501, true).clears;"""
    assert await run(blank_page, script) == [2500]


async def test_the_oldest_card_is_waited_for_if_it_could_brew_a_potion_alone(blank_page):
    script = """
    const potions = [{ id: 1, count: 1 }];
    show(1000, 300, [1], { potions });
    show(2000, 1000, [1, 2], { potions });
    stamps.probed(2500);
    return [stamps.due(1501, true).clears, stamps.due(1801, true).clears];"""
    assert await run(blank_page, script) == [[], [2500]]


async def test_a_probe_waits_for_paint_unless_the_tab_is_hidden(blank_page):
    script = """
    show(1000, 0, [1, 2]);
    stamps.received(view(1100, [1, 2, 3]), 100);
    stamps.probed(1050);
    return [stamps.due(900, true).clears, stamps.due(900, false).clears];"""
    assert await run(blank_page, script) == [[], [1050]]


async def test_a_tap_handled_after_a_clear_is_stamped_after_it(blank_page):
    script = """
    show(1000, 0, [1, 2]);
    stamps.probed(1500);
    stamps.due(502, true);
    return stamps.forShout(1, [1, 2], 497);"""
    assert await run(blank_page, script) == 1501


async def test_notes_are_forgotten_after_a_wake_a_resume_and_a_new_round(blank_page):
    script = """
    const stamp = (tapMs) => stamps.forShout(1, [1, 2], tapMs) ?? null;
    show(1000, 0, [1, 2]);
    stamps.forget();
    const woken = stamp(100);
    show(1100, 200, [1, 2], { phase: "paused" });
    show(1200, 9000, [1, 2]);
    const resumed = stamp(9100);
    show(1500, 9200, [1, 2], { round: 2 });
    return [woken, resumed, stamp(9300)];"""
    assert await run(blank_page, script) == [None, 1300, 1600]


async def test_a_view_that_waited_in_a_buffer_through_a_sleep_gives_no_edge(blank_page):
    script = """
    show(1000, 5000, [1, 2]);
    show(4000, 5050, [1, 2]);
    return stamps.forShout(1, [1, 2], 5150);"""
    assert await run(blank_page, script) == 4100
