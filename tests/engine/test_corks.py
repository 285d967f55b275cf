import pytest

from potion_engine import events as ev
from potion_engine.rules import LEFT_OUT_AFTER_MS
from tests.support.game import BO, LEV, MIA, fast_table


def even_table(potions=10, **more):
    return fast_table("2/2 " * potions, "1 1 " * potions + "9", even=True, glow=False, **more)


def win(table, player):
    """Returns the corks that it cost, which are then done."""
    assert table.shout(player, 2, "1 1") == "brewed"
    owed = table.state.players[player].corks
    table.record(*[ev.Corked(player)] * owed)
    return owed


def test_a_win_costs_a_cork_for_each_potion_of_lead_over_the_last_and_five_at_most():
    table = even_table(12, players=3)
    assert [win(table, MIA) for _ in range(6)] == [1, 2, 3, 4, 5, 5]
    assert [win(table, player) for player in (BO, BO, LEV, LEV, LEV)] == [1, 2, 0, 0, 1]
    assert table.state.players[MIA].score == 12


def test_the_printed_game_has_no_corks():
    assert win(fast_table("2/2 2/2", "1 1 1 1"), MIA) == 0


@pytest.mark.parametrize("claim", ["shout", "call"])
def test_a_child_who_owes_a_cork_cannot_claim(claim):
    table = even_table(claim=claim)
    table.call(MIA, 2)
    table.shout(MIA, 2, "1 1")
    assert (table.call(MIA, 2) if claim == "call" else table.shout(MIA, 2, "1 1")) == "refused corking"
    assert table.muted == set()


def test_each_cork_is_forgiven_after_twenty_seconds_of_play():
    table = even_table()
    win(table, MIA)
    table.shout(MIA, 2, "1 1")
    table.obey("pause")
    table.wait(60_000)
    table.obey("resume")
    owed = []
    for ms in (19_999, 1, 19_999, 1):
        table.wait(ms)
        owed.append(table.state.players[MIA].corks)
    assert owed == [2, 1, 1, 0]


def test_none_is_owed_on_the_last_potion_or_once_the_round_is_over():
    table = even_table(2)
    table.shout(MIA, 2, "1 1")
    table.shout(BO, 2, "1 1")
    assert table.happened(ev.CorksOwed) == [ev.CorksOwed(MIA, 1)]
    assert table.state.players[MIA].corks == 0


def test_a_bot_owes_none_and_is_never_the_last():
    table = even_table(players=1)
    table.record(ev.Joined(-1, bot="gentle"))
    assert [win(table, player) for player in (MIA, -1, -1, -1)] == [0, 0, 0, 0]


def test_a_child_who_is_offline_or_long_idle_is_not_the_last_until_they_try_again():
    table = even_table()
    table.set_present(BO, False)
    assert win(table, MIA) == 0
    table.set_present(BO, True)
    assert win(table, MIA) == 2
    table.wait(LEFT_OUT_AFTER_MS)
    assert win(table, MIA) == 0
    table.shout(BO, 2, "1 9")
    assert win(table, MIA) == 4


def test_mutes_lift_when_all_the_others_are_corking():
    table = even_table()
    table.shout(MIA, 2, "1 1")
    assert table.shout(BO, 2, "1 9") == "wrong sum"
    table.wait(3000)
    assert (table.muted, table.state.players[MIA].corks) == (set(), 1)
