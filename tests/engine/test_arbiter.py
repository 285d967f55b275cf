import pytest
from hypothesis import given
from hypothesis import strategies as st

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
    lines[BO].clears(1000, 1210)
    assert (arbiter.wakes_at(), arbiter.take_ready(1309), arbiter.take_ready(1310)) == (1310, None, "mia")


def test_a_clear_counts_only_for_a_stamp_that_was_probed():
    arbiter, lines = Arbiter(), {BO: line(10)}
    lines[BO].clears(10**9, 900)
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


def wait_for(rival):
    """How long a claim that arrives 10 ms after its stamp waits, if the rival says nothing."""
    arbiter = Arbiter()
    arbiter.submit(MIA, 90_000, "mia", {BO: rival}, 90_010)
    return arbiter.wakes_at() - 90_010


def cleared(rival, *lags):
    for stamp, lag in enumerate(lags):
        rival.probed(1000 * stamp, 1000 * stamp)
        rival.clears(1000 * stamp, 1000 * stamp + lag)
    return rival


@pytest.mark.parametrize(
    ("round_trips", "clear_lags", "wait"),
    [
        pytest.param([10] * 5, [40], 45, id="steady"),
        pytest.param([10] * 4, [40], 300, id="too new to tell"),
        pytest.param([10] * 5, [40, 40, 300], 45, id="one late clear"),
        pytest.param([10] * 50, [], 300, id="it has never cleared"),
        pytest.param([10] * 50, [130, 50, 110], 300, id="a slow painter"),
        pytest.param([51] + [10] * 29, [40], 300, id="a slow round trip within the minute"),
        pytest.param([51] + [10] * 30, [40], 45, id="a slow round trip before that"),
    ],
)
def test_only_a_steady_line_gets_the_short_wait(round_trips, clear_lags, wait):
    assert wait_for(cleared(line(*round_trips), *clear_lags)) == wait


HAPPENINGS = st.tuples(
    st.integers(0, 400),
    st.sampled_from(["claim", "claim", "clear", "ping", "pong", "close", "reconnect"]),
    st.sampled_from([MIA, BO, LEV]),
    st.integers(-100, 1000),
)


@given(st.lists(HAPPENINGS, min_size=5, max_size=40))
def test_whatever_happens_each_claim_is_judged_once_in_order_and_within_half_a_second(happenings):
    arbiter, lines = Arbiter(), {player: Line() for player in (MIA, BO, LEV)}
    now, waiting = 10_000, []

    def pass_time(until):
        while (due := arbiter.wakes_at()) is not None and due <= until:
            stamp, _ = first = min(waiting)
            assert arbiter.take_ready(max(now, due)) == first
            assert due <= stamp + 500
            waiting.remove(first)

    for order, (after_ms, what, player, ms) in enumerate(happenings):
        pass_time(now + after_ms)
        now += after_ms
        own = lines[player]
        if what == "claim" and not arbiter.pending(player):
            waiting.append((own.clamp(now - ms, now), order))
            assert now - 500 <= waiting[-1][0] <= now
            arbiter.submit(player, waiting[-1][0], waiting[-1], lines, now)
        elif what == "clear":
            own.clears(now - ms, now)
        elif what == "ping":
            own.pinged(now)
        elif what == "pong":
            own.ponged(abs(ms))
        elif what in ("close", "reconnect"):
            own.closed = True
            lines[player] = Line() if what == "reconnect" else own
    pass_time(now + 500)
    assert not waiting
