"""Taking away, given numbers and zero, in both games."""

from itertools import combinations
from random import Random

import pytest

from harness.tablet import brews
from potion_engine import events as ev
from potion_engine.brewing import possible_brews
from potion_engine.cards import CARD_COLOURS, POTION_COLOURS, Card, Potion
from potion_engine.recipes import Equation, equation_of
from tests.support.game import BO, LEV, MIA, fast_table, slow_table

CLAIMS = [
    ("4+_=7", "3", "brewed"),
    ("4+_=7", "7", "wrong sum"),
    ("4+_=7", "3 4", "wrong count"),
    ("9-_=5", "4", "brewed"),
    ("9-_=5", "14", "wrong sum"),
    ("_-_=5", "9 4", "brewed"),
    ("_-_=5", "4 9", "brewed"),
    ("_-_=7", "3 4", "wrong sum"),
    ("7-_=7", "0", "brewed"),
    ("0+_=7", "7", "brewed"),
    ("7/2", "0 7", "brewed"),
    ("7/2", "7", "wrong count"),
    ("_-_=0", "4 4", "brewed"),
]
CARDS = "0 3 4 4 7 9 14"


@pytest.mark.parametrize(("potion", "cards", "verdict"), CLAIMS)
def test_a_claim_is_judged_by_its_potions_recipe_in_both_games(potion, cards, verdict):
    race, turns = fast_table(f"{potion} 11/2", CARDS), slow_table(f"{potion} 11/2", CARDS)
    number = race.started.potions[0].number
    turns.flip(MIA, cards)
    assert (race.shout(MIA, number, cards), turns.brew(MIA, number)) == (verdict, verdict)


def test_a_potion_of_zero_is_worth_a_point():
    table = fast_table("4-_=0", "4")
    table.shout(MIA, 0, "4")
    assert table.state.players[MIA].score == 1


def test_a_given_number_counts_as_the_first_colour_of_the_mix():
    table = fast_table("4+_=7g", "3b 3r 3y", players=3, colour=True)
    verdicts = [table.shout(player, 7, card) for player, card in ((MIA, "3b"), (BO, "3r"), (LEV, "3y"))]
    assert verdicts == ["wrong colour", "wrong colour", "brewed"]


def test_a_wrong_card_does_not_win_another_recipes_potion_of_the_same_number():
    table = fast_table("9-_=5 4+_=5 8/2", "1 4 4 4", players=3)
    before = table.state.spread
    assert table.shout(MIA, 5, "1", tapped=1) == "wrong sum"
    assert table.shout(BO, 5, "4", tapped=1) == "brewed"
    # Nor once the potion that was tapped has gone.
    assert table.shout(LEV, 5, "1", tapped=1, seen=before) == "wrong sum"
    assert table.shout(LEV, 5, "4", tapped=1, seen=before) == "late"
    assert table.shout(LEV, 5, "1", tapped=2) == "brewed"


def test_a_caller_shows_one_card_for_a_given_number():
    table = fast_table("9-_=5 8/2", "4 4", claim="call")
    assert (table.call(MIA, 5, tapped=1), table.shout(MIA, 5, "4")) == ("ok", "brewed")


def test_the_glow_shows_the_one_card_that_is_needed():
    table = fast_table("9-_=5", "1 4 7")
    table.wait(20_000)
    assert table.state.spread.glow == table.ids("4")
    table.wait(20_000)
    assert table.state.spread.glow == table.ids("4")


def test_passing_on_a_difference_is_missing_it():
    table = slow_table("_-_=5", "4 9")
    table.flip(MIA, "4 9")
    table.pass_turn(MIA)
    assert len(table.happened(ev.Missed)) == 1


@pytest.mark.parametrize(
    ("given", "values", "equation"),
    [(None, (4, 9), Equation((9, 4), "−", 5)), (9, (12,), Equation((9, 12), "−", -3))],
)
def test_a_difference_is_written_from_the_given_number_or_else_the_larger(given, values, equation):
    potion = Potion(1, 5, len(values), "green", 5, "take", given)
    assert equation_of(potion, [Card(id, value, "red") for id, value in enumerate(values)]) == equation


def test_the_search_finds_what_trying_every_hand_finds():
    rng, found = Random(14), 0
    for _ in range(1500):
        faces = rng.sample([(value, colour) for value in range(7) for colour in CARD_COLOURS], 8)
        cards, colour = [Card(id, *face) for id, face in enumerate(faces)], rng.random() < 0.5
        given = rng.choice([None, rng.randrange(7)])
        shown = {"number": rng.randrange(7), "count": 2 if given is None else 1, "given": given}
        shown |= {"op": rng.choice(["add", "take"]), "colour": rng.choice(POTION_COLOURS)}
        holding = rng.sample(range(8), rng.randrange(2))

        def by_face(hands, colour=colour):
            return {frozenset((card.value, colour and card.colour) for card in hand) for hand in hands}

        right = [
            hand
            for hand in combinations(cards, shown["count"])
            if brews(shown, [{"value": card.value, "colour": card.colour} for card in hand], colour)
        ]
        searched = [brew.cards for brew in possible_brews([Potion(1, points=1, **shown)], cards, colour)]
        assert by_face(searched) == by_face(right)
        held = [brew.cards for brew in possible_brews([Potion(1, points=1, **shown)], cards, colour, holding)]
        assert set(held) == {hand for hand in searched if set(holding) <= {card.id for card in hand}}
        found += bool(held)
    assert found > 300
