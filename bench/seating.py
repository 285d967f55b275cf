"""How many of a class of 28 win a potion in a round, by how they are seated: `python -m bench.seating`.

The children are those of `bench.simulated_class`. Each class plays a round seated at random, and is then
seated like with like before every round, by the server's own ranking of the events so far.

The answer depends on how much luck there is in a race, which nobody has measured in children, so two kinds
are shown. The target is judged on both; `steady`, with less luck, is the harder.
"""

import argparse
from random import Random
from statistics import mean, stdev

from bench.simulated_class import CHILDREN, chancy, new_class, play_tables, steady
from potion_engine import events as ev
from potion_engine.seating import alike_sizes, seat_in_order, table_sizes
from potion_server.learning.attempts import attempts_in
from potion_server.learning.ranking import rank

TARGET = 0.99
ALIKE = [f"like with like, after {rounds}" for rounds in ("1 round", "2 rounds", "3 rounds")]


def play_class(rng, luck):
    """For each way of seating, the share of children who won a potion."""
    usual_ms, observed = new_class(rng), []

    def share_winning(order, sizes):
        rounds = play_tables(usual_ms, seat_in_order(order, sizes, rng), rng, luck).values()
        observed.extend(attempts_in("fast", (event for _, event in played)) for played in rounds)
        winners = {event.player for played in rounds for _, event in played if isinstance(event, ev.Brewed)}
        return len(winners) / CHILDREN

    def ranked():
        return [child for (child,) in rank(observed)]

    fours, alike = table_sizes(CHILDREN, "auto"), alike_sizes(CHILDREN, "auto")
    return {
        "at random, tables of 4": share_winning(rng.sample(list(usual_ms), CHILDREN), fours),
        **{name: share_winning(ranked(), alike) for name in ALIKE},
        "like with like, held to tables of 4": share_winning(ranked(), fours),
        "one table of 28": share_winning(list(usual_ms), [CHILDREN]),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=60)
    classes = max(2, parser.parse_args().classes)
    results = {
        luck.__name__: [play_class(Random(seed), luck) for seed in range(classes)]
        for luck in (steady, chancy)
    }
    print(f"Children who win a potion in a round, over {classes} classes, with 95% margins.\n")
    print("| seating | steady children | chancy children |")
    print("| --- | --- | --- |")
    short = []
    for name in results["steady"][0]:
        cells = []
        for luck, played in results.items():
            shares = [each[name] for each in played]
            cells.append(f"{mean(shares):.1%} ± {1.96 * stdev(shares) / classes**0.5:.1%}")
            if name in ALIKE and mean(shares) < TARGET:
                short.append(f"{luck}, {name}")
        print(f"| {name} | {' | '.join(cells)} |")
    if short:
        raise SystemExit(f"\nUnder {TARGET:.0%}: {'; '.join(short)}.")


if __name__ == "__main__":
    main()
