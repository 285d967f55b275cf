"""Whole games of careless players, who also come and go, checked after every move."""

from collections import Counter
from dataclasses import asdict
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from harness.tablet import brews as truly_brews
from potion_engine import events as ev
from potion_engine.applying import apply, begin
from potion_engine.decks import all_levels, build_deck
from potion_engine.moves import BrewTurnedUp, Call, Flip, Pass, Shout
from potion_engine.rules import Rules
from tests.support.game import Game

MOST_STEPS = 3000
any_rules = st.builds(
    Rules,
    game=st.sampled_from(["fast", "slow"]),
    colour=st.booleans(),
    claim=st.sampled_from(["shout", "call"]),
    deal_every_ms=st.sampled_from([500, 4000]),
    glow=st.booleans(),
    brisk=st.booleans(),
)


def careless_moves(game, spread, rng):
    cards, potions = list(spread.cards), spread.open_potions
    if spread.brew and rng.random() < 0.6:
        potion, chosen = spread.brew.potion, tuple(card.id for card in spread.brew.cards)
    else:
        potion, chosen = rng.choice(potions), tuple(rng.sample(cards, min(len(cards), rng.randint(1, 3))))
    number, tapped = potion.number, rng.choice([potion.id, None])
    if game.state.rules.game == "slow":
        return [*map(Flip, chosen), BrewTurnedUp(number, tapped) if rng.random() < 0.8 else Pass()]
    return [Call(number, tapped), Shout(number, chosen)]


def assert_nothing_is_lost_or_doubled(game):
    state, brews = game.state, game.happened(ev.Brewed)
    laid = state.spread.cards.values()
    cards = [
        *state.card_pile,
        *(each.card for each in laid),
        *(card for brew in brews for card in brew.cards),
    ]
    won = [potion for standing in state.players.values() for potion in standing.won]
    assert Counter(cards) == Counter(game.started.cards)
    assert Counter([*state.potion_pile, *state.spread.open_potions, *won]) == Counter(game.started.potions)
    assert len({each.place for each in laid}) == len(laid)
    for player, standing in state.players.items():
        assert standing.score == sum(brew.potion.points for brew in brews if brew.player == player)
    for brew in brews[-1:]:
        assert truly_brews(asdict(brew.potion), [*map(asdict, brew.cards)], state.rules.colour)


@settings(max_examples=60)
@given(any_rules, st.sampled_from(list(all_levels())), st.integers(1, 4), st.integers().map(Random))
def test_every_game_ends_with_nothing_lost_or_doubled_and_replays_the_same(rules, level, players, rng):
    game = Game(build_deck(level, rng.randint(1, 12), rng), rules, players, rng)
    seen = [game.state.spread]
    for _ in range(MOST_STEPS):
        if game.state.phase == "over":
            break
        player = rng.randint(1, players)
        if rng.random() < 0.05:
            game.set_present(player, not game.state.players[player].present)
        seen = [*seen[-2:], game.state.spread]
        spread = rng.choice(seen)
        for move in careless_moves(game, spread, rng):
            game.play(player, move, spread)
            assert_nothing_is_lost_or_doubled(game)
        game.wait(rng.choice([0, 300, 3000, 25_000]))
    assert game.state.ending in ("no_potions", "no_brews")

    replayed = begin(game.started, 0)
    for at, event in game.history:
        replayed = apply(replayed, event, at)
    assert replayed == game.state
