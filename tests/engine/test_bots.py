from collections import Counter
from random import Random

import pytest

from potion_engine import events as ev
from potion_engine import flow
from potion_engine.bots import Bot
from potion_engine.decks import build_deck
from potion_engine.moves import Flip
from potion_engine.rules import Rules
from potion_engine.sight import sight_of
from tests.support.game import MIA, Game, fast_table, slow_table


def play_out(rules, strengths, seed):
    rng = Random(seed)
    game = Game(build_deck("to-10", 12, rng), rules, len(strengths), rng)
    bots = [Bot(player, strength, rng) for player, strength in enumerate(strengths, start=1)]
    while game.state.phase != "over":
        assert game.at < 3_600_000
        moves = [(bot.player, move) for bot in bots if (move := bot.look(sight_of(game.state), game.at))]
        for player, move in moves:
            assert game.play(player, move) != "refused bad_cards"
        if not moves:
            wakes = [flow.wakes_at(game.state), *(bot.acts_at for bot in bots)]
            game.wait(min(at for at in wakes if at is not None) - game.at)
    return game


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(claim="call", colour=True), Rules("slow"), Rules("slow", colour=True)],
    ids=["fast", "calling", "slow", "slow colours"],
)
def test_bots_finish_games_sometimes_err_and_the_sharp_one_wins_more(rules):
    games = [play_out(rules, ["gentle", "sharp"], seed) for seed in range(8)]
    wins = Counter(brew.player for game in games for brew in game.happened(ev.Brewed))
    assert wins[2] > wins[1]
    assert any(game.happened(ev.Erred) for game in games)


def test_a_bot_thinks_for_seconds_and_longer_over_more_cards():
    def thinking_ms(cards):
        bot = Bot(MIA, "sharp", Random(1))
        assert bot.look(sight_of(fast_table("7/2", cards).state), 0) is None
        return bot.acts_at

    assert 1500 < thinking_ms("4 3") < thinking_ms("4 3 9 9 9 9 9 9 9 9")


def first_flips(strength, shown):
    """How often each card is a bot's first flip, after another player has shown some cards."""
    table = slow_table("7/2", "9 9 9 9 9 9 9 9 4 3")
    table.flip(MIA, shown)
    before = sight_of(table.state)
    table.pass_turn(MIA)
    table.wait(2000)
    flips = Counter()
    for seed in range(200):
        bot = Bot(2, strength, Random(seed))
        for sight, at in ((before, 0), (sight_of(table.state), 0), (sight_of(table.state), 5000)):
            move = bot.look(sight, at)
        flips[move] += 1
    return flips[Flip(9)] + flips[Flip(10)]


def test_a_bot_knows_only_the_cards_that_it_was_shown_and_sometimes_forgets():
    assert first_flips("sharp", "9") < 70
    assert first_flips("gentle", "4 3") < 130 < first_flips("sharp", "4 3") < 200
