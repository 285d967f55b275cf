"""Whether corks let every child win, at random tables of four on `to-10`: `python -m bench.even_race`.

The children are the steady ones of `bench.simulated_class`. An answer is a shout or a cork that was done.
For the cost of a child who does nothing, the other three also play the same deck alone.
"""

import argparse
from collections import Counter
from random import Random
from statistics import fmean

from bench.simulated_class import Children, new_class, steady
from harness.simulated_race import race
from potion_engine import events as ev
from potion_server.protocol.settings import Settings

LEAST_WINNING, LEAST_FOR_SLOWEST, LEAST_ON_TOP, MOST_COST = 0.99, 3, 0.75, 0.25
RULES = {
    "as printed": {},
    "even": {"even": True},
    "even and brisk": {"even": True, "brisk": True},
}


def play(seed, settings, children=4, bystanders=()):
    """The children's ids go from the quickest to the slowest."""
    rng = Random(seed)
    started, usual_ms = Settings(**settings).new_round(rng), sorted(list(new_class(rng).values())[:children])
    return race(started, Children(dict(enumerate(usual_ms, start=1)), rng, steady), bystanders)


def answers_in(played):
    """By child."""
    moves = (
        event for _, event in played if isinstance(event, ev.Brewed | ev.CameLate | ev.Erred | ev.Corked)
    )
    return Counter(move.player for move in moves if not getattr(move, "forgiven", False))


def cost_of(bystander, settings, seeds):
    alone, beside = (
        fmean(play(seed, settings, 3, who)[-1][0] for seed in seeds) for who in ([], [bystander])
    )
    return beside / alone - 1


def measure(name, seeds):
    """Prints a row, and says whether the targets hold."""
    rounds, places = [play(seed, RULES[name]) for seed in seeds], range(1, 5)
    won = [[event for _, event in played if isinstance(event, ev.Brewed)] for played in rounds]
    potions = [[sum(brew.player == child for brew in brews) for child in places] for brews in won]
    points = [
        [sum(brew.potion.points for brew in brews if brew.player == child) for child in places]
        for brews in won
    ]
    minutes, answers = (
        sum(played[-1][0] for played in rounds) / 60_000,
        sum(map(answers_in, rounds), Counter()),
    )
    mean_potions = [*map(fmean, zip(*potions, strict=True))]
    winning = fmean(count > 0 for table in potions for count in table)
    on_top = fmean(table[0] == max(table) for table in points)
    idle, offline = (cost_of(ev.Joined(4, present), RULES[name], seeds) for present in (True, False))
    print(
        f"| {name} | {'; '.join(f'{each:.1f}' for each in mean_potions)} "
        f"| {'; '.join(f'{answers[child] / minutes:.1f}' for child in places)} "
        f"| {winning:.1%} | {on_top:.0%} "
        f"| {minutes / len(rounds):.1f} | {idle:+.0%}; {offline:+.0%} |"
    )
    return (
        winning >= LEAST_WINNING
        and mean_potions[-1] >= LEAST_FOR_SLOWEST
        and on_top >= LEAST_ON_TOP
        and max(idle, offline) <= MOST_COST
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    seeds = range(parser.parse_args().rounds)
    print(
        "| rules | potions, quickest to slowest | answers a minute | win a potion | quickest on top ", end=""
    )
    print("| minutes | longer for an idle; an offline child |\n" + "| --- " * 7 + "|")
    held = {name: measure(name, seeds) for name in RULES}
    if missed := [name for name, holds in held.items() if RULES[name] and not holds]:
        raise SystemExit("Missed: " + ", ".join(missed))


if __name__ == "__main__":
    main()
