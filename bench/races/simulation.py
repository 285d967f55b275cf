"""Who wins close races, under three ways of ordering shouts: `python -m bench.races.simulation`."""

from math import sqrt

from harness.races import model
from harness.races.conditions import GOOD, HICCUPS, NETWORKS, TIMING_NOISE_MS
from harness.races.simulation import ORDERINGS, death_in_play, liar_rows, play
from harness.results import Row, print_table, report
from potion_engine.arbiter import Line

ROUNDS = 1000


def network_rows(network, outcome, rounds):
    wins, close = outcome.quicker_wins(), len(outcome.close_races)
    margin = 1.96 * sqrt(wins * (1 - wins) / close)
    noisy_wins = play(network, rounds, noise_ms=TIMING_NOISE_MS).quicker_wins()
    share, wait_ms = outcome.worst_connected_share(), outcome.wait_ms(0.99)
    longest_wait_ms = 50 if network is GOOD else 500
    spans_ms, held_ms = zip(*(death_in_play(network, seed) for seed in range(rounds // 5)), strict=True)
    rows = [
        Row("the quicker child wins", f"{wins:.2%} ± {margin:.2%} of {close}", "at least 99%", wins >= 0.99),
        Row(f"the same with {TIMING_NOISE_MS} ms of timing noise", f"{noisy_wins:.2%}"),
        Row("worst-connected player's share", f"{share:.3f}", "0.95 to 1.05", 0.95 <= share <= 1.05),
        Row("added wait, median", f"{outcome.wait_ms(0.5)} ms"),
        Row("added wait, p99", f"{wait_ms} ms", f"at most {longest_wait_ms} ms", wait_ms <= longest_wait_ms),
        Row(
            "a dead tablet slows verdicts for, at worst",
            f"{max(spans_ms)} ms, none by over {max(held_ms)} ms",
            "about a second",
            0 < max(spans_ms) <= 1200,
        ),
    ]
    return [row._replace(measure=f"{network.name}: {row.measure}") for row in rows]


def short_wait_rows(rounds):
    """Prints what the short wait for steady lines gains and costs. It must not make any case unfair."""
    cases = {
        GOOD.name: (GOOD, model.Tablet),
        HICCUPS.name: (HICCUPS, model.Tablet),
        "good Wi-Fi, one tablet paints in 30 to 120 ms": (GOOD, model.SlowPainter),
    }
    lines, rows = [], []
    for name, (network, first) in cases.items():
        both = [play(network, rounds, first=first, line=line) for line in (Line, model.PatientLine)]
        lines.append((name, *(f"{o.quicker_wins():.2%}, p99 {o.wait_ms(0.99)} ms" for o in both)))
        wins, share = both[0].quicker_wins(), both[0].worst_connected_share()
        if name != GOOD.name:
            rows += [
                Row(f"{name}: the quicker child wins", f"{wins:.2%}", "at least 99%", wins >= 0.99),
                Row(
                    f"{name}: worst-off player's share", f"{share:.3f}", "0.95 to 1.05", 0.95 <= share <= 1.05
                ),
            ]
    print_table(("the quicker child's wins, and the added wait", "the rule", "with no short wait"), lines)
    return rows


def main():
    outcomes = {network: play(network, ROUNDS) for network in NETWORKS}
    print("The quicker child's wins in close races (and the worst-connected player's share of all races):\n")
    print_table(
        ("order by", *(network.name for network in NETWORKS)),
        [
            (
                by,
                *(f"{o.quicker_wins(by):.1%} ({o.worst_connected_share(by):.2f})" for o in outcomes.values()),
            )
            for by in ORDERINGS
        ],
    )
    rows = [row for network, outcome in outcomes.items() for row in network_rows(network, outcome, ROUNDS)]
    rows += short_wait_rows(ROUNDS // 2)
    rows += liar_rows(model.Liar, "a liar on good Wi-Fi", ROUNDS // 5)
    rows += liar_rows(model.StallingLiar, "a liar that also delays pongs and never clears", ROUNDS // 5)
    report(rows)


if __name__ == "__main__":
    main()
