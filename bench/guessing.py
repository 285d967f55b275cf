"""Whether guessing pays, in five-minute rounds of `to-10`: `python -m bench.guessing`.

A guesser taps cards and a potion at random whenever it is not muted, at the server's limit of moves. The
random one taps as many cards as some potion of the deck takes; the counting one taps as many as this potion
has slots. The slow player is always right, but takes 6 to 10 seconds from when a brew is possible.
"""

from random import Random
from statistics import mean

from harness.game import Game
from potion_engine.decks import build_deck
from potion_engine.moves import Shout
from potion_engine.rules import Rules
from potion_server.runtime.limits import MOVES_PER_SECOND

ROUNDS = 200
TICK_MS = 1000 // MOVES_PER_SECOND
THINK_MS = (6000, 10_000)
# The guessers and the slow players at each table.
TABLES = {
    "each alone": [(1, 0), (0, 1)],
    "one guesser, three slow players": [(1, 3)],
    "three guessers, one slow player": [(3, 1)],
}


def play(kinds, seed, level, brisk):
    """Each player's kind and score."""
    rng = Random(seed)
    deck = build_deck(level, 24, rng)
    game = Game(deck, Rules(time_limit_ms=300_000, brisk=brisk), len(kinds), rng)
    counts = sorted({potion.count for potion in deck.potions})
    ready_at = {}
    while game.state.phase != "over":
        for player, kind in enumerate(kinds, start=1):
            spread = game.state.spread
            if game.state.phase == "over" or game.state.players[player].muted:
                continue
            if kind != "slow":
                potion = rng.choice(spread.open_potions)
                count = potion.count if kind == "counting" else rng.choice(counts)
                if count <= len(spread.cards):
                    cards = tuple(rng.sample(list(spread.cards), count))
                    game.play(player, Shout(potion.number, cards, potion.id))
            elif brew := spread.brew:
                # Anyone's brew makes a slow player start again.
                search = (player, len(game.state.wins))
                if game.at >= ready_at.setdefault(search, game.at + rng.randint(*THINK_MS)):
                    game.play(player, Shout(brew.potion.number, tuple(card.id for card in brew.cards)))
        game.wait(TICK_MS)
    return [(kind, game.state.players[player].score) for player, kind in enumerate(kinds, start=1)]


def share(guesser, tables, level="to-10", brisk=False, rounds=ROUNDS):
    """A guesser's mean score over a slow player's."""
    seatings = [[guesser] * guessers + ["slow"] * slow for guessers, slow in tables]
    scores = [
        score for kinds in seatings for seed in range(rounds) for score in play(kinds, seed, level, brisk)
    ]
    guessed, earned = (
        mean(score for kind, score in scores if kind == wanted) for wanted in (guesser, "slow")
    )
    return guessed / earned


def main():
    print("| table | random guesser | counting guesser |\n| --- | --- | --- |")
    worst = 0
    for name, tables in TABLES.items():
        random = share("random", tables)
        worst = max(worst, random)
        print(f"| {name} | {random:.2f} | {share('counting', tables):.2f} |")
    if worst >= 1 / 3:
        raise SystemExit("Tapping at random scores a third or more of slow, accurate play.")


if __name__ == "__main__":
    main()
