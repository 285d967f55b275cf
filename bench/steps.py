"""How each step of the path plays as a race: `python -m bench.steps`, in 10 to 40 minutes.

The perfect players are those of `bench.levels`, and the guessers those of `bench.guessing`, at their best of
its three tables and of the two paces. Four children of `bench.simulated_class`, who each take 3 seconds, play
for the other figures: a fact is met when one of them brews it.
"""

from random import Random
from statistics import mean, median

from bench import guessing, levels
from bench.simulated_class import play_round, steady
from harness.simulated_race import states_of
from potion_engine import events as ev
from potion_engine.decks import LEVELS
from potion_engine.facts import fact_of
from potion_engine.path import PATH
from potion_engine.recipes import values_of

QUICK_TABLE = dict.fromkeys(range(1, 5), 3000)
ROUNDS_OF_GUESSING = 100
LESSONS, ROUNDS_A_LESSON = 20, 5
SMALL_STEP = 20
LEAST_MET, MOST_GUESSED, MOST_IDLE = 0.9, 1 / 3, 0.3


def quick_rounds(level, brisk):
    rng = Random(level)
    return [
        play_round(QUICK_TABLE, rng, steady, level=level, brisk=brisk)
        for _ in range(LESSONS * ROUNDS_A_LESSON)
    ]


def waiting(played):
    """When a brew was first possible, and the share of the round in which none was."""
    stretches = [(state.spread.brew is None, since, ms) for state, since, ms in states_of(played)]
    first_ms = next(since for is_idle, since, _ in stretches if not is_idle)
    return first_ms, sum(ms for is_idle, _, ms in stretches if is_idle) / played[-1][0]


def share_idle(rounds):
    return mean(waiting(played)[1] for played in rounds)


def share_met(step, rounds):
    def met_in(some):
        brews = (event for played in some for _, event in played if isinstance(event, ev.Brewed))
        met = {fact_of(brew.potion.op, values_of(brew.cards), brew.potion.given) for brew in brews}
        return len(met & set(step.facts)) / len(step.facts)

    return mean(met_in(rounds[first::LESSONS]) for first in range(LESSONS))


def best_guessing(guesser, level):
    return max(
        guessing.share(guesser, tables, level, brisk, ROUNDS_OF_GUESSING)
        for tables in guessing.TABLES.values()
        for brisk in (False, True)
    )


def measure_steps():
    """Prints a table, and yields each target that is missed."""
    print("| step | facts | brewed: fast; in colours; slow; slow in colours | most cards open, p99 ", end="")
    print("| facts met | guesser: random; counting | nothing to brew: even; brisk |\n" + "| --- " * 7 + "|")
    for step in PATH:
        perfect = [
            levels.measure(step.id, game, colour) for game in ("fast", "slow") for colour in (False, True)
        ]
        even, brisk = (quick_rounds(step.id, brisk) for brisk in (False, True))
        met, idle = share_met(step, brisk), share_idle(brisk)
        guessed = [best_guessing(guesser, step.id) for guesser in ("random", "counting")]
        brewed = "; ".join(f"{share:.0%}" for share, _ in perfect)
        print(
            f"| `{step.id}` | {len(step.facts)} | {brewed} | {perfect[0][1]} | {met:.0%} "
            f"| {guessed[0]:.2f}; {guessed[1]:.2f} | {share_idle(even):.0%}; {idle:.0%} |",
            flush=True,
        )
        holds = {
            "potions brewed": perfect[0][0] >= levels.TARGET,
            "facts met": met >= LEAST_MET or len(step.facts) > SMALL_STEP,
            "guessing": max(guessed) < MOST_GUESSED,
            "nothing to brew": idle < MOST_IDLE,
        }
        yield from (f"{step.id}: {target}" for target, held in holds.items() if not held)


def measure_pace():
    """The same for the brisk pace on the first four levels."""
    print("| level | first possible sum, median: even; brisk | nothing to brew: even; brisk |")
    print("| --- | --- | --- |")
    for level in LEVELS:
        paces = [quick_rounds(level, brisk) for brisk in (False, True)]
        firsts = "; ".join(f"{median(waiting(each)[0] for each in rounds) / 1000:.1f} s" for rounds in paces)
        even, brisk = map(share_idle, paces)
        print(f"| `{level}` | {firsts} | {even:.0%}; {brisk:.0%} |", flush=True)
        if brisk >= MOST_IDLE:
            yield f"{level}: nothing to brew"
    print()


def main():
    if missed := [*measure_pace(), *measure_steps()]:
        raise SystemExit("Missed: " + ", ".join(missed))


if __name__ == "__main__":
    main()
