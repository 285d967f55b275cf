"""How much each child does in "Today's ten minutes": `python -m bench.ten_minutes`.

Classes of 28 play `harness.ten_minutes` five days running. The two who tap at random play, but are left out
of the figures, which they would only flatter.
"""

import argparse
from random import Random
from statistics import fmean, median, quantiles

from harness.pupils import new_class
from harness.ten_minutes import LENGTH_MS, Lesson
from potion_engine.desk import Desk

DAYS = 5
LEAST_FOR_CLASS, LEAST_FOR_SLOWEST, LONGEST_WAIT_MS = 5, 3, 10_000


def week_of(seed):
    rng = Random(seed)
    pupils = new_class(rng)
    desks = dict.fromkeys(pupils, Desk())
    for day in range(1, DAYS + 1):
        yield Lesson(pupils, desks, day, rng).play()
        for pupil in pupils.values():
            pupil.sleep()


def rates_in(lesson):
    """Answers a minute, from the child who gave fewest."""
    counted = (child for child, pupil in lesson.pupils.items() if pupil.kind != "tapper")
    return sorted(lesson.answers[child] / LENGTH_MS * 60_000 for child in counted)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=20)
    lessons = [lesson for seed in range(parser.parse_args().classes) for lesson in week_of(seed)]
    rates = [*map(rates_in, lessons)]
    everyone, slowest = (fmean(fmean(each[: len(each) // part]) for each in rates) for part in (1, 4))
    won = (
        child in each.winners for each in lessons for child, p in each.pupils.items() if p.kind != "tapper"
    )
    empty_ms = max(lesson.longest_empty_ms for lesson in lessons)
    mutes_s = [ms / 1000 for lesson in lessons for ms in lesson.mutes_ms]
    finished = fmean(done for lesson in lessons for done in lesson.races_finished)
    mutes = (median(mutes_s), quantiles(mutes_s, n=10)[-1], max(mutes_s))
    print("| measure | figure |\n| --- | --- |")
    print(f"| answers a minute: the class; the quarter who gave fewest | {everyone:.1f}; {slowest:.1f} |")
    print(f"| children who win a potion | {fmean(won):.1%} |")
    print(f"| races that finish in the time | {finished:.0%} |")
    print(f"| longest time with nothing to brew | {empty_ms / 1000:.1f} s |")
    print(f"| a mute: median; p90; longest | {'; '.join(f'{each:.0f} s' for each in mutes)} |")
    if everyone < LEAST_FOR_CLASS or slowest < LEAST_FOR_SLOWEST or empty_ms > LONGEST_WAIT_MS:
        raise SystemExit("A target is missed.")


if __name__ == "__main__":
    main()
