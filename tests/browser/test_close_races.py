"""A short form of bench.races.browsers."""

from harness.races.browsers import run_races


async def test_the_quicker_page_wins_though_its_shout_arrives_later(server, devices):
    # The far page is 300 ms behind, so by arrival it would win none. One race may fall to a busy machine.
    races = await run_races(server, devices, [(page, 200) for page in ("far", "near", "far", "near", "far")])
    assert sum(race.is_fair for race in races) >= 4, races
    assert {race.winner for race in races} == {"near", "far"}
    assert any(race.judged_gap_ms for race in races)
