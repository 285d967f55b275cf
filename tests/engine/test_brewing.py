from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from potion_engine.brewing import fault_in, possible_brews
from potion_engine.cards import CARD_COLOURS, POTION_COLOURS, Card, Potion
from tests.support.game import BO, LEV, MIA, fast_table


@pytest.mark.parametrize(
    ("potion", "cards", "verdict"),
    [
        ("7/2", "4 3", "brewed"),
        ("8/3", "4 3 1", "brewed"),
        ("8/3", "5 3", "wrong count"),
        ("8/2", "4 5", "wrong sum"),
    ],
)
def test_cards_brew_when_their_sum_and_count_are_exact(potion, cards, verdict):
    assert fast_table(potion, "4 3 1 5", pile="1").shout(MIA, int(potion[0]), cards) == verdict


@pytest.mark.parametrize(
    ("potion", "cards", "verdict"),
    [
        ("6/3g", "1b 2b 3y", "brewed"),
        ("6/2g", "2b 4b", "wrong colour"),
        ("6/3g", "1b 2y 3r", "wrong colour"),
        ("6/2o", "2r 4y", "brewed"),
        ("6/2p", "2r 4b", "brewed"),
        ("6/2p", "2r 4y", "wrong colour"),
    ],
)
def test_with_colours_both_of_the_mix_must_appear_and_no_other(potion, cards, verdict):
    assert fast_table(potion, cards, pile="1r", colour=True).shout(MIA, 6, cards) == verdict


def test_without_the_variant_colours_do_not_matter():
    assert fast_table("6/2g", "2r 4r").shout(MIA, 6, "2 4") == "brewed"


@pytest.mark.parametrize(
    ("number", "cards", "reason"), [(9, "1 1 1", "no_such_potion"), (7, "1 1 1", "count"), (7, "1 1", "sum")]
)
def test_a_wrong_claim_has_the_first_reason_that_applies(number, cards, reason):
    table = fast_table("7/2g", "1r 1r 1r", pile="1r", colour=True)
    assert table.shout(MIA, number, cards) == f"wrong {reason}"


@pytest.mark.parametrize(
    ("potions", "tapped", "won"),
    [("7/3 7/2", 1, 2), ("7/2:1 7/2:9", 1, 1), ("7/2:1 7/2:9", None, 2), ("7/2 7/2", None, 1)],
    ids=["the one it brews", "the one tapped", "most points", "leftmost"],
)
def test_which_of_twin_numbers_is_won(potions, tapped, won):
    table = fast_table(potions, "4 3")
    table.shout(MIA, 7, "4 3", tapped)
    assert [potion.id for potion in table.state.players[MIA].won] == [won]


@pytest.mark.parametrize(("tapped", "reason"), [(1, "count"), (None, "sum")])
def test_among_twins_the_reason_is_from_the_one_tapped_else_the_nearest(tapped, reason):
    assert fast_table("7/3 7/2", "4 4", pile="1").shout(MIA, 7, "4 4", tapped) == f"wrong {reason}"


def test_points_are_the_number_unless_the_deck_says_and_equal_totals_share_a_place():
    table = fast_table("7/2 9/2:7 5/2:0", "4 3 5 4 2 3", players=3)
    for player, number, cards in ((MIA, 7, "4 3"), (BO, 9, "5 4"), (LEV, 5, "2 3")):
        table.shout(player, number, cards)
    assert [standing.score for standing in table.state.players.values()] == [7, 7, 0]
    assert table.state.ranks() == {MIA: 1, BO: 1, LEV: 3}


@given(
    faces=st.lists(st.tuples(st.integers(1, 6), st.sampled_from(CARD_COLOURS)), max_size=10),
    potion=st.builds(
        Potion, st.just(1), st.integers(2, 12), st.integers(2, 3), st.sampled_from(POTION_COLOURS)
    ),
    colour=st.booleans(),
)
def test_the_search_finds_the_same_sums_as_trying_everything(faces, potion, colour):
    cards = [Card(id, *face) for id, face in enumerate(faces)]
    everything = (c for c in combinations(cards, potion.count) if fault_in(potion, c, colour) is None)
    found = (brew.cards for brew in possible_brews([potion], cards, colour))

    def sums(brews):
        return {tuple(sorted(card.value for card in brew)) for brew in brews}

    assert sums(found) == sums(everything)
