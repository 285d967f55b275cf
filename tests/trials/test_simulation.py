"""A short form of bench.races.simulation. It is seeded and in simulated time, so it cannot flake."""

import pytest

from harness.races import model, simulation
from harness.races.conditions import CROWDED, GOOD, ONE_FAR
from harness.results import misses
from potion_engine import arbiter


@pytest.mark.parametrize("network", [CROWDED, ONE_FAR], ids=lambda network: network.name)
def test_the_quicker_child_wins_where_arrival_would_not_have_it(network):
    outcome = simulation.play(network, rounds=25)
    assert outcome.quicker_wins("arrival") < 0.85
    assert outcome.quicker_wins() > 0.975
    assert outcome.wait_ms(1) <= 500


def test_a_verdict_on_good_wifi_hardly_waits():
    assert simulation.play(GOOD, rounds=20).wait_ms(0.98) <= 50


def test_a_tablet_that_paints_slowly_is_waited_for():
    assert simulation.play(GOOD, rounds=15, first=model.SlowPainter).quicker_wins() > 0.975


def test_a_dead_tablet_slows_verdicts_for_a_second():
    spans_ms = [simulation.death_in_play(GOOD, seed)[0] for seed in range(5)]
    assert 0 < max(spans_ms) <= 1000


@pytest.mark.parametrize("liar", [model.Liar, model.StallingLiar])
def test_a_liar_gains_no_more_than_its_allowance(liar):
    assert not misses(simulation.liar_rows(liar, "liar", rounds=4))


def test_an_arbiter_that_does_not_wait_is_seen_to_be_unfair(monkeypatch):
    monkeypatch.setattr(arbiter.Line, "awaited_until", lambda *_: None)
    assert simulation.play(CROWDED, rounds=10).quicker_wins() < 0.9


def test_an_arbiter_that_believes_any_stamp_is_caught(monkeypatch):
    monkeypatch.setattr(arbiter.Line, "clamp", lambda _, claimed, arrival: claimed)
    assert misses(simulation.liar_rows(model.Liar, "liar", rounds=1))


def test_an_arbiter_that_keeps_waiting_for_the_dead_is_caught(monkeypatch):
    monkeypatch.setattr(arbiter, "SILENT_AFTER_MS", 60_000)
    assert simulation.death_in_play(GOOD, seed=0)[0] > 5000
