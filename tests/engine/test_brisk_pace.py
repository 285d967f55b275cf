from potion_engine import events as ev
from tests.support.game import MIA, fast_table


def deal_times(table):
    return [at for at, event in table.history if isinstance(event, ev.Dealt) and at]


def test_cards_come_ten_times_as_fast_until_something_can_be_brewed():
    table = fast_table("7/2", "", pile="1 1 4 3 1 1", deal_every_ms=4000, brisk=True)
    table.wait(9600)
    assert deal_times(table) == [400, 800, 1200, 1600, 5600, 9600]


def test_it_never_deals_for_a_dealer_who_deals_by_hand():
    table = fast_table("7/2", "1", pile="4 3", brisk=True)
    table.wait(60_000)
    assert table.values == {0: 1}


def test_it_takes_effect_in_play():
    table = fast_table("7/2", "", pile="1 1 4 3", deal_every_ms=4000)
    table.wait(100)
    table.record(ev.Tuned(4000, glow=True, brisk=True))
    table.wait(700)
    assert deal_times(table) == [400, 800]


def test_a_place_that_was_just_emptied_stays_empty_for_a_breath():
    table = fast_table("7/2 20/2", "4 3", pile="1 2 5 10 10", deal_every_ms=4000, brisk=True)
    table.shout(MIA, 7, "4 3")
    table.wait(1200)
    assert table.values == {2: 1, 3: 2, 0: 5}


def test_a_full_table_waits_out_the_breath_rather_than_grow():
    table = fast_table("7/2 20/2", "4 3" + " 1" * 10, pile="10 10", deal_every_ms=4000, brisk=True)
    table.shout(MIA, 7, "4 3")
    table.wait(1400)
    assert (deal_times(table), max(table.values)) == ([1000, 1400], 11)
