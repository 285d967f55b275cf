import pytest

from potion_engine import flow
from tests.support.game import BO, MIA, fast_table


@pytest.fixture
def table():
    return fast_table("7/2 9/2", "4 3 5 4", pile="1 1 1", claim="call", deal_every_ms=1000)


def test_a_caller_shows_cards_and_brews(table):
    assert table.shout(MIA, 7, "4 3") == "refused no_floor"
    assert table.call(MIA, 7) == "ok"
    assert table.shout(MIA, 9, "5 4") == "refused not_called"
    assert table.shout(MIA, 7, "4 3") == "brewed"
    assert table.state.floor is None


def test_while_one_has_the_floor_nothing_is_dealt_and_nobody_else_can_claim(table):
    table.call(MIA, 7)
    table.wait(4000)
    assert table.call(BO, 9) == table.shout(BO, 9, "5 4") == "refused floor_taken"
    assert (len(table.values), table.muted) == (4, set())
    with pytest.raises(flow.NotNow, match="floor_held"):
        table.obey("deal")


def test_wrong_cards_mute_the_caller_and_free_the_floor(table):
    table.call(MIA, 7)
    assert table.shout(MIA, 7, "4 5") == "wrong sum"
    assert (table.muted, table.call(BO, 7)) == ({MIA}, "ok")


@pytest.mark.parametrize("lag_ms", [0, 300])
def test_no_cards_in_five_seconds_mute_the_caller_and_lag_is_not_counted(table, lag_ms):
    table.wait(500)
    table.call(MIA, 7, stamp=500 - lag_ms)
    table.wait(4999 + lag_ms)
    assert table.muted == set()
    table.wait(1)
    assert (table.muted, table.state.floor) == ({MIA}, None)


def test_calling_a_number_that_was_never_open_is_wrong_but_one_just_won_is_not(table):
    seen = table.state.spread
    table.call(MIA, 7)
    table.shout(MIA, 7, "4 3")
    assert table.call(BO, 7, seen=seen) == "refused gone"
    assert (table.call(BO, 8), table.muted) == ("wrong no_such_potion", {BO})
