import pytest

from potion_engine.arbiter import Arbiter, Line
from tests.support.game import BO, LEV, MIA


def line(*round_trips):
    made = Line()
    for round_trip in round_trips:
        made.ponged(round_trip)
    return made


@pytest.mark.parametrize(
    ("round_trips", "allowance"),
    [((), 300), ((20, 900, 40), 340), ((300,), 500), ((900, 900, 900, 10, 10, 10), 310)],
)
def test_the_allowance_is_the_median_of_five_round_trips_and_300_up_to_500(round_trips, allowance):
    assert line(*round_trips).allowance_ms == allowance


@pytest.mark.parametrize(("claimed", "stamp"), [(None, 1000), (900, 900), (0, 680), (5000, 1000)])
def test_a_stamp_is_held_within_the_allowance_before_arrival(claimed, stamp):
    assert line(20).clamp(claimed, 1000) == stamp


def test_the_earlier_stamp_is_judged_first_though_it_arrives_later():
    arbiter, lines = Arbiter(), {MIA: line(10), BO: line(200)}
    assert arbiter.submit(MIA, 1000, "mia", lines, 1010) == [BO]
    assert arbiter.take_ready(1100) is None
    assert arbiter.submit(BO, 950, "bo", lines, 1150) == []
    assert [arbiter.take_ready(1150) for _ in range(3)] == ["bo", "mia", None]


def test_a_claim_waits_for_every_clear_and_no_longer_than_each_allowance():
    arbiter, lines = Arbiter(), {BO: line(200), LEV: line(10)}
    arbiter.submit(MIA, 1000, "mia", lines, 1010)
    assert arbiter.wakes_at() == 1500
    lines[BO].clears(1000)
    assert (arbiter.wakes_at(), arbiter.take_ready(1309), arbiter.take_ready(1310)) == (1310, None, "mia")


def test_a_clear_counts_only_for_a_stamp_that_was_probed():
    arbiter, lines = Arbiter(), {BO: line(10)}
    lines[BO].clears(10**9)
    arbiter.submit(MIA, 1000, "mia", lines, 1000)
    assert arbiter.take_ready(1000) is None


def test_a_tablet_silent_for_a_second_is_not_awaited_until_it_answers():
    arbiter, lines = Arbiter(), {BO: line(10)}
    lines[BO].pinged(0)
    arbiter.submit(MIA, 1000, "first", lines, 1000)
    assert arbiter.take_ready(1000) == "first"
    lines[BO].ponged(1200)
    arbiter.submit(MIA, 2000, "second", lines, 2000)
    assert arbiter.take_ready(2000) is None
    lines[BO].closed = True
    assert arbiter.take_ready(2000) == "second"
