"""How much of each level's deck perfect players brew: `python -m bench.levels`."""

from random import Random
from statistics import mean, quantiles

from potion_engine.decks import DEFAULT_POTIONS, LEVELS, build_deck
from potion_engine.playability import play_perfectly
from potion_engine.rules import Rules

GAMES = 1000
TARGET = 0.85


def measure(level, game, colour, games=GAMES):
    """The mean share of potions brewed, and the 99th percentile of the fullest table."""
    results = []
    for seed in range(games):
        rng = Random(seed)
        results.append(
            play_perfectly(build_deck(level, DEFAULT_POTIONS[game], rng), Rules(game, colour), rng)
        )
    fullest = quantiles([result.most_cards_open for result in results], n=100)[-1]
    return mean(result.brewed_share for result in results), round(fullest)


def main():
    print("| level | fast | fast, colours | most cards open, p99 (plain / colours) | slow | slow, colours |")
    print("| --- | --- | --- | --- | --- | --- |")
    lowest = 1
    for level in LEVELS:
        (plain, plain_open), (colours, colours_open), (slow, _), (slow_colours, _) = (
            measure(level, game, colour) for game in ("fast", "slow") for colour in (False, True)
        )
        lowest = min(lowest, plain, colours)
        fast = f"{plain:.1%} | {colours:.1%} | {plain_open} / {colours_open}"
        print(f"| `{level}` | {fast} | {slow:.1%} | {slow_colours:.1%} |")
    if lowest < TARGET:
        raise SystemExit(f"A level is under {TARGET:.0%} in the fast game.")


if __name__ == "__main__":
    main()
