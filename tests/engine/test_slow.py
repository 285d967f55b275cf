from potion_engine import events as ev
from potion_engine.sight import seen_cards
from tests.support.game import BO, LEV, MIA, slow_table


def nines(count):
    return " ".join("9" * count)


def face_up(table):
    return [card.value for card in seen_cards(table.state) if card.value]


def test_sixteen_cards_lie_face_down_and_the_first_to_sit_begins():
    table = slow_table("7/2", f"4 3 {nines(20)}")
    assert (len(table.values), face_up(table), table.turn) == (16, [], MIA)
    assert table.flip(BO, "4") == "refused not_your_turn"


def test_at_most_three_cards_are_turned_up_and_every_one_must_be_used():
    table = slow_table("7/2", "4 3 2 1")
    table.flip(MIA, "4 3 2")
    assert table.flip(MIA, "1") == "refused three_up"
    assert table.flip(MIA, "4") == "refused bad_cards"
    assert (table.brew(MIA, 7), table.muted) == ("wrong count", set())


def test_nothing_brews_until_claimed_then_the_places_are_refilled_and_the_turn_passes():
    table = slow_table("7/2 18/2", f"4 3 {nines(14)} 1 2 5")
    table.flip(MIA, "4 3")
    assert table.state.wins == ()
    assert table.brew(MIA, 7) == "brewed"
    assert (table.values[0], table.values[1], len(table.values)) == (1, 2, 16)
    assert (face_up(table), table.turn) == ([], BO)


def test_cards_stay_in_view_for_two_seconds_then_turn_back_in_their_places():
    table = slow_table("7/2", "4 3 9")
    places = table.values
    table.flip(MIA, "4 9")
    table.pass_turn(MIA)
    table.wait(1999)
    assert (face_up(table), table.flip(MIA, "3")) == ([4, 9], "refused not_your_turn")
    table.wait(1)
    assert (face_up(table), table.values, table.turn) == ([], places, BO)
    assert not table.happened(ev.Missed)


def test_a_pass_on_cards_that_would_have_brewed_is_missed():
    table = slow_table("7/2", "4 3")
    table.flip(MIA, "4 3")
    table.pass_turn(MIA)
    assert [(missed.player, missed.potion.number) for missed in table.happened(ev.Missed)] == [(MIA, 7)]


def test_more_cards_are_laid_until_something_can_be_brewed_and_later_refills_stop_at_sixteen():
    table = slow_table("7/2 20/2 20/3 18/2", f"{nines(17)} 4 3 1 1 1")
    assert len(table.values) == 19
    table.flip(MIA, "4 3")
    table.brew(MIA, 7)
    assert len(table.values) == 17


def test_the_game_ends_when_the_table_is_empty():
    table = slow_table("7/2 9/2", "4 3")
    table.flip(MIA, "4 3")
    table.brew(MIA, 7)
    assert table.state.ending == "no_brews"


def test_a_disconnected_players_turn_is_skipped_but_a_quick_reload_keeps_it():
    table = slow_table("7/2", "4 3", players=3)
    table.set_present(BO, False)
    table.set_present(MIA, False)
    table.wait(1500)
    table.set_present(MIA, True)
    table.wait(5000)
    assert table.turn == MIA
    table.set_present(MIA, False)
    table.wait(2000)
    assert table.turn == LEV


def test_a_turn_untouched_for_45_seconds_is_skipped_only_while_another_child_waits():
    table = slow_table("7/2", "4 3", players=1)
    table.record(ev.Joined(-1, bot="gentle"))
    table.wait(100_000)
    table.record(ev.Joined(BO))
    table.wait(44_999)
    assert table.turn == MIA
    table.wait(1)
    assert table.turn == -1
