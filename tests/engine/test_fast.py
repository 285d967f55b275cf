import pytest

from potion_engine import events as ev
from potion_engine import flow
from potion_engine.moves import Flip, Shout
from tests.support.game import BO, LEV, MIA, fast_table

ONES = " ".join("1" * 12)


def test_a_won_potion_is_replaced_in_its_place_and_the_other_cards_stay():
    table = fast_table("5/2 7/2 6/2 9/2", "4 8 3", pile="1")
    table.shout(MIA, 7, "4 3")
    assert [(each.place, each.potion.number) for each in table.state.spread.potions.values()] == [
        (0, 5),
        (1, 9),
        (2, 6),
    ]
    assert table.values == {1: 8}


def test_a_new_card_takes_the_lowest_free_place():
    table = fast_table("7/2 20/2", "9 4 8 3", pile="1 2 5 5")
    table.shout(MIA, 7, "4 3")
    table.obey("deal", 3)
    assert table.values == {0: 9, 1: 1, 2: 8, 3: 2, 4: 5}


def test_a_wrong_claim_mutes_until_another_player_brews():
    table = fast_table("7/2 9/2", "4 3 5 4")
    table.shout(MIA, 7, "4 5")
    table.wait(19_000)
    assert table.shout(MIA, 7, "4 3") == "refused muted"
    table.shout(BO, 7, "4 3")
    assert table.shout(MIA, 9, "5 4") == "brewed"


@pytest.mark.parametrize(
    ("number", "cards"), [(7, "4 3"), (7, "5 2"), (9, "4 5")], ids=["both", "potion", "card"]
)
def test_a_claim_that_was_right_on_the_table_seen_is_late_and_never_mutes(number, cards):
    table = fast_table("7/2 9/2", "4 3 5 2", pile="1")
    seen = table.state.spread
    table.shout(MIA, 7, "4 3")
    assert table.shout(BO, number, cards, seen=seen) == "late"
    assert (table.muted, table.state.players[BO].score) == (set(), 0)


def test_a_claim_beaten_to_the_last_potion_is_still_late():
    table = fast_table("7/2", "4 3")
    seen = table.state.spread
    table.shout(MIA, 7, "4 3", stamp=0)
    table.wait(200)
    assert table.shout(BO, 7, "4 3", seen=seen, stamp=120) == "late"
    assert table.state.races[0].rivals == ((BO, 120),)


@pytest.mark.parametrize(("number", "cards"), [(7, "5 2"), (9, "4 5")], ids=["potion", "card"])
@pytest.mark.parametrize(("wait_ms", "verdict"), [(20_000, "late"), (20_001, "refused stale")])
def test_an_old_table_earns_credit_for_20_seconds_and_then_costs_nothing(number, cards, wait_ms, verdict):
    table = fast_table("7/2 9/2", "4 3 5 2", pile="1")
    table.wait(5000)
    seen = table.state.spread
    table.shout(MIA, 7, "4 3")
    table.wait(wait_ms)
    assert table.shout(BO, number, cards, seen=seen) == verdict
    assert (table.muted, len(table.state.players[BO].found)) == (set(), verdict == "late")


@pytest.mark.parametrize(("wait_ms", "verdict"), [(20_000, "late"), (20_001, "refused not_playing")])
def test_credit_ends_20_seconds_after_the_round(wait_ms, verdict):
    table = fast_table("7/2", "4 3")
    seen = table.state.spread
    table.shout(MIA, 7, "4 3")
    table.wait(wait_ms)
    assert table.shout(BO, 7, "4 3", seen=seen) == verdict


@pytest.mark.parametrize(("wait_ms", "muted"), [(20_000, set()), (20_001, {BO})])
def test_a_wrong_tap_on_a_won_potion_is_pardoned_for_20_seconds(wait_ms, muted):
    table = fast_table("7/2 9/2", "4 3 5 1", pile="1")
    table.shout(MIA, 7, "4 3")
    table.wait(wait_ms)
    table.shout(BO, 7, "5 1", tapped=1)
    assert table.muted == muted


def test_late_is_credited_once_for_a_potion_and_not_to_its_brewer():
    table = fast_table("7/2 9/2", "4 3", pile="1")
    seen = table.state.spread
    for player in (MIA, MIA, BO, BO):
        table.shout(player, 7, "4 3", seen=seen)
    assert [[found.late for found in table.state.players[p].found] for p in (MIA, BO)] == [[False], [True]]


@pytest.mark.parametrize("cards", [(1, 1), (1, 3), (1, 99)], ids=["twice", "not yet dealt", "never dealt"])
def test_naming_a_card_that_is_not_there_is_refused_without_penalty(cards):
    table = fast_table("8/2", "4 3", pile="4")
    assert table.play(MIA, Shout(8, cards)) == "refused bad_cards"
    assert table.muted == set()


def test_a_wrong_tap_on_a_potion_that_was_just_won_does_not_mute():
    table = fast_table("7/2 9/2", "4 3 5 5", pile="1")
    seen = table.state.spread
    table.shout(MIA, 7, "4 3")
    table.wait(400)
    assert table.shout(BO, 7, "5 5", tapped=1, seen=seen) == "wrong sum"
    assert table.muted == set()


@pytest.mark.parametrize(("stamp", "muted"), [(900, set()), (1100, {BO})])
def test_a_wrong_claim_does_not_mute_when_a_later_brew_was_announced_first(stamp, muted):
    table = fast_table("7/2 9/2", "4 3 5 5", pile="1")
    table.wait(1200)
    table.shout(MIA, 7, "4 3", stamp=1000)
    table.shout(BO, 9, "5 5", stamp=stamp)
    assert table.muted == muted


def test_when_all_are_muted_the_wait_doubles_to_twelve_seconds_until_someone_brews():
    table = fast_table("7/2 9/2", "4 3 5 5", pile=ONES, players=1)

    def assert_mute_lasts(wait_ms):
        table.obey("deal")
        table.shout(MIA, 9, "5 5")
        table.wait(wait_ms - 1)
        assert table.muted == {MIA}
        table.wait(1)
        assert table.muted == set()

    for wait_ms in (3000, 6000, 12_000, 12_000):
        assert_mute_lasts(wait_ms)
    table.shout(MIA, 7, "4 3")
    assert_mute_lasts(3000)


def test_a_disconnected_player_does_not_keep_the_others_muted():
    table = fast_table("7/2", "5 5", pile="1")
    table.shout(MIA, 7, "5 5")
    table.wait(10_000)
    assert table.muted == {MIA}
    table.set_present(BO, False)
    table.wait(3000)
    assert table.muted == set()


def test_a_lone_childs_reload_neither_lifts_nor_restarts_the_mute():
    table = fast_table("7/2", "5 5", pile="1", players=1)
    table.shout(MIA, 7, "5 5")
    table.wait(2000)
    table.set_present(MIA, False)
    table.wait(5000)
    table.set_present(MIA, True)
    assert table.muted == {MIA}
    table.wait(1000)
    assert table.muted == set()


def test_a_seat_made_in_mid_round_starts_muted_if_anyone_is():
    table = fast_table("7/2", "5 5", pile="1")
    assert not flow.join(table.state, LEV, present=True).muted
    table.shout(MIA, 7, "5 5")
    assert flow.join(table.state, LEV, present=True).muted


def test_the_timer_holds_at_twelve_cards_while_something_can_be_brewed():
    table = fast_table("7/2 20/2", "4 3", pile=f"{ONES} {ONES}", deal_every_ms=100)
    table.wait(10_000)
    assert len(table.values) == 12
    table.obey("deal")
    assert len(table.values) == 13
    table.shout(MIA, 7, "4 3")
    table.wait(1000)
    assert len(table.values) == 21


def test_after_a_hold_no_card_lands_at_once_on_an_emptied_place():
    table = fast_table("7/2 20/2", "4 3 " + ONES[4:], pile="9 9", deal_every_ms=4000)
    table.wait(10_000)
    table.shout(MIA, 7, "4 3")
    table.wait(999)
    assert 0 not in table.values
    table.wait(1)
    assert table.values[0] == 9


def test_a_stuck_table_lifts_mutes_and_glows_one_card_then_the_whole_brew():
    table = fast_table("8/3", "9 4 3 1")
    table.shout(MIA, 8, "9 4")
    table.wait(19_999)
    assert (table.state.spread.glow, table.muted) == ((), {MIA})
    table.wait(1)
    assert (table.state.spread.glow, table.muted) == (table.ids("4"), set())
    table.wait(20_000)
    assert table.state.spread.glow == table.ids("4 3 1")
    table.shout(BO, 8, "4 3 1")
    assert table.happened(ev.Brewed)[0].after_glow


def test_with_the_glow_off_mutes_still_lift():
    table = fast_table("7/2", "9 4 3", glow=False)
    table.shout(MIA, 7, "9 4")
    table.wait(60_000)
    assert (table.state.spread.glow, table.muted) == ((), set())


def test_a_table_with_no_child_connected_waits():
    table = fast_table("7/2", "", pile="4 3", players=1, deal_every_ms=1000, time_limit_ms=5000)
    table.record(ev.Joined(-1, bot="sharp"))
    table.set_present(MIA, False)
    table.wait(60_000)
    assert (table.values, table.state.phase) == ({}, "playing")
    table.set_present(MIA, True)
    table.wait(1000)
    assert table.values == {0: 4}


def test_shouts_stamped_before_a_pause_are_judged_and_those_in_it_are_not():
    table = fast_table("7/2 9/2", "4 3 5 4")
    table.wait(1000)
    table.obey("pause")
    table.wait(100)
    assert table.shout(MIA, 7, "4 3", stamp=999) == "brewed"
    assert table.shout(BO, 9, "5 4", stamp=1001) == "refused paused"
    table.obey("resume")
    assert table.shout(BO, 9, "5 4", stamp=1099) == "refused paused"
    assert table.shout(BO, 9, "5 4", stamp=1100) == "brewed"


def test_the_game_ends_when_all_is_dealt_and_nothing_can_be_brewed():
    table = fast_table("7/2 20/2", "4 3", pile="1")
    table.obey("deal")
    assert table.state.phase == "playing"
    table.shout(MIA, 7, "4 3")
    assert table.state.ending == "no_brews"


def test_the_game_ends_when_no_potion_is_left():
    table = fast_table("7/2", "4 3", pile="1")
    table.shout(MIA, 7, "4 3")
    assert table.state.ending == "no_potions"


def test_the_time_limit_does_not_count_a_pause():
    table = fast_table("7/2", "4 3", time_limit_ms=10_000)
    table.obey("pause")
    table.wait(60_000)
    table.obey("resume")
    table.wait(9999)
    assert table.state.phase == "playing"
    table.wait(1)
    assert table.state.ending == "time"
    assert table.shout(MIA, 7, "4 3") == "refused not_playing"


def test_moves_of_another_game_are_refused():
    table = fast_table("7/2", "4 3")
    assert table.call(MIA, 7) == table.play(MIA, Flip(1)) == "refused wrong_game"
