"""How well the learner places, teaches and judges simulated children: `python -m bench.learning`.

The children are those of `harness.pupils`, so every figure is a model's result. They do 35 tasks a lesson,
five lessons a week, and play no races. The learner was tuned on seeds below 100, and this reports on
others.

No choice of tasks can hold two kinds of child between 70% and 90%: those who tap at random, and those who
get over 80% right even in their hardest step. So that target leaves out the tappers, and a child's lessons
once no step is so hard. Two stricter counts are shown beside it: until the child knows nine tenths of the
path by heart, and with nobody left out.
"""

import argparse
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from random import Random
from statistics import correlation, fmean, median, quantiles, stdev
from time import process_time
from typing import NamedTuple

import msgspec

from harness.pupil_tasks import Tried, do_tasks
from harness.pupils import STEP_OF, Pupil, new_class, new_pupil
from potion_engine.cards import TAKE
from potion_engine.choosing import next_fact
from potion_engine.fact_levels import STEP_LEVELS, choose_facts
from potion_engine.learner import Knowledge, ability, standing_of_facts, step_of
from potion_engine.path import PATH, STEPS
from potion_engine.strands import PARTS
from potion_engine.suiting import level_for

LESSONS, TASKS, YEAR = 30, 35, 190
PLACED_AFTER, SHORT_WARM_UP = 40, 12
NEARLY_ALL, AIM = 0.9 * len(STEP_OF), 0.8
# Fewer first tries than this say more about chance than about the choice of tasks.
ENOUGH_TRIES = 100


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""
    met: bool = True


@dataclass
class Term:
    """One child's lessons. The three lists of `rights` are of first tries, once placed."""

    pupil: Pupil
    knowledge: Knowledge = field(default_factory=Knowledge)
    learnt: int = 0
    rights: list[bool] = field(default_factory=list)
    rights_with_more_to_learn: list[bool] = field(default_factory=list)
    rights_with_a_hard_step: list[bool] = field(default_factory=list)
    secure_are_known: list[bool] = field(default_factory=list)
    corks: list[float] = field(default_factory=list)


class Placing(NamedTuple):
    pupil: Pupil
    knew: int
    early_ability: float
    knowledge: Knowledge
    tried: list[Tried]


def from_the_step(knowledge, lesson, rng):
    return rng.choice(STEPS[step_of(knowledge)].facts)


def mean_chance(pupil, facts):
    return fmean(map(pupil.chance_right, facts))


def play_term(pupil, rng, choose=next_fact, lessons=LESSONS):
    term, knew = Term(pupil), len(pupil.known())
    for lesson in range(1, lessons + 1):
        has_more_to_learn = len(pupil.known()) < NEARLY_ALL
        has_a_hard_step = any(mean_chance(pupil, part.facts) <= AIM for part in reversed(PARTS))
        to_place = max(0, PLACED_AFTER - term.knowledge.tasks)
        term.knowledge, tried = do_tasks(pupil, term.knowledge, lesson, TASKS, rng, choose)
        rights = [each.right for each in tried[to_place:]]
        term.rights += rights
        term.rights_with_more_to_learn += rights if has_more_to_learn else []
        term.rights_with_a_hard_step += rights if has_a_hard_step else []
        term.corks.append(pupil.chance_right(next_fact(term.knowledge, lesson, rng, for_cork=True)))
        pupil.sleep(3 if lesson % 5 == 0 else 1)
        standings = standing_of_facts(term.knowledge)
        term.secure_are_known += [pupil.knows(fact) for fact in standings if standings[fact] == "secure"]
    term.learnt = len(pupil.known()) - knew
    return term


def place(pupil, rng):
    knew = len(pupil.known())
    early, first = do_tasks(pupil, Knowledge(), 1, SHORT_WARM_UP, rng)
    knowledge, rest = do_tasks(pupil, early, 1, PLACED_AFTER - SHORT_WARM_UP, rng)
    return Placing(pupil, knew, ability(early), knowledge, first + rest)


def for_each_pupil(seeds, play):
    """The same seeds give the same children, whatever is then done with them."""
    return [
        play(pupil, Random(f"{seed} {id}")) for seed in seeds for id, pupil in new_class(Random(seed)).items()
    ]


def tries(child):
    return child.pupil.kind != "tapper"


def in_band(first_tries):
    """The share of children with 70 to 90% right, and that in words."""
    rates = [fmean(rights) for rights in first_tries if len(rights) >= ENOUGH_TRIES]
    share = fmean(0.7 <= rate <= 0.9 for rate in rates)
    return share, f"{share:.1%} of {len(rates)}; mean {fmean(rates):.0%} right"


def first_try_rows(terms):
    trying = list(filter(tries, terms))
    share, figure = in_band(term.rights_with_a_hard_step for term in trying)
    yield Row(
        "children with 70 to 90% of first tries right, while a step is hard", figure, "90%", share >= 0.9
    )
    _, figure = in_band(term.rights_with_more_to_learn for term in trying)
    yield Row("the same, until they know nine tenths of the path", figure)
    yield Row("the same, in all lessons and with tappers", in_band(term.rights for term in terms)[1])
    corks = fmean(chance for term in filter(tries, terms) for chance in term.corks)
    yield Row("chance that a cork is right, without tappers", f"{corks:.1%}")


def secure_rows(terms):
    known = fmean(each for term in terms for each in term.secure_are_known)
    yield Row("facts called secure that are known the next morning", f"{known:.1%}", "95%", known >= 0.95)
    by_child = [fmean(term.secure_are_known) for term in terms if term.secure_are_known]
    yield Row("the same, for the child at the lowest tenth", f"{quantiles(by_child, n=10)[0]:.1%}")
    standings = [Counter(standing_of_facts(term.knowledge).values()) for term in filter(tries, terms)]
    secure, learning = (median(each[standing] for each in standings) for standing in ("secure", "learning"))
    yield Row(
        f"the median child's facts after {LESSONS} lessons: known; secure; learning",
        f"{median(len(term.pupil.known()) for term in filter(tries, terms)):.0f}; "
        f"{secure:.0f}; {learning:.0f}",
    )
    tappers = sum(len(term.secure_are_known) for term in terms if not tries(term))
    yield Row("times that a tapper's fact was called secure", f"{tappers}")


def learnt_rows(terms, drawn):
    gains = [ours.learnt - theirs.learnt for ours, theirs in zip(terms, drawn, strict=True)]
    margin = 1.96 * stdev(gains) / len(gains) ** 0.5
    yield Row(f"facts learnt in {LESSONS} lessons", f"{fmean(term.learnt for term in terms):.1f}")
    yield Row(
        "the same, with tasks drawn at random from the child's step",
        f"{fmean(term.learnt for term in drawn):.1f}; the difference is good to ± {margin:.1f}",
    )
    yield Row(
        "children with 70 to 90% right on those, while a step is hard", next(first_try_rows(drawn)).figure
    )


def placing_rows(placings):
    def tasks_until(placing, nth=1, op=None):
        unknown = [
            count
            for count, each in enumerate(placing.tried, start=1)
            if not each.was_known and op in (None, each.fact.op)
        ]
        return unknown[nth - 1] if len(unknown) >= nth else inf

    def worst(counts):
        late = counts.count(inf)
        return f"over {PLACED_AFTER} for {late} of {len(counts)}" if late else f"at most {max(counts)}"

    trying = list(filter(tries, placings))
    with_more = [placing for placing in trying if placing.knew < NEARLY_ALL]
    for measure, counts in {
        "tasks until a new child meets a fact that they do not know": [tasks_until(p) for p in with_more],
        "tasks until one who cannot take away meets such a subtraction": [
            tasks_until(p, op=TAKE) for p in trying if p.pupil.kind == "adder"
        ],
    }.items():
        yield Row(measure, worst(counts), f"at most {PLACED_AFTER}", inf not in counts)
    yield Row("tasks until a new child has met three", worst([tasks_until(p, nth=3) for p in with_more]))
    near = fmean(abs(steps_off(placing)) <= 2 for placing in trying)
    yield Row(f"children within two steps of their true one after {PLACED_AFTER} tasks", f"{near:.1%}")
    agreed = correlation(ranks([p.early_ability for p in trying]), ranks([p.knew for p in trying]))
    yield Row(f"rank correlation of ability after {SHORT_WARM_UP} tasks with facts known", f"{agreed:.2f}")


def steps_off(placing):
    """The true step is the first of which the child knows under three quarters."""
    unlearnt = (step for step in PATH if fmean(map(placing.pupil.knows, step.facts)) < 0.75)
    return PATH.index(STEPS[step_of(placing.knowledge)]) - PATH.index(next(unlearnt, PATH[-1]))


def ranks(values):
    in_order = sorted(values)
    return [in_order.index(value) + (in_order.count(value) - 1) / 2 for value in values]


def table_rows(children, when, rng):
    """Tables of four drawn at random. A tapper can brew nothing at any level, so the weakest is another."""
    shuffled, can_do, known, fixed = rng.sample(children, len(children)), [], [], []
    for table in zip(*[iter(shuffled)] * 4, strict=False):
        pupils = [child.pupil for child in filter(tries, table)]
        facts = choose_facts(level_for([(child.knowledge, None) for child in table]), 24, rng, ())
        to_ten = choose_facts(STEP_LEVELS["take-within-10"], 24, rng, ())
        can_do.append(min(mean_chance(pupil, facts) for pupil in pupils))
        known.append(min(fmean(map(pupil.knows, facts)) for pupil in pupils))
        fixed.append(min(mean_chance(pupil, to_ten) for pupil in pupils))
    yield Row(
        f"share of an `auto` deck that a table's weakest child gets right, {when}",
        f"{fmean(can_do):.0%}; lowest tenth {quantiles(can_do, n=10)[0]:.0%}; {fmean(known):.0%} by heart; "
        f"on `take-within-10` {fmean(fixed):.0%}",
        "over half",
        quantiles(can_do, n=10)[0] > 0.5,
    )


def cost_rows(seed):
    rng = Random(seed)
    days, years = [], []
    for level in (1, 8, 16):
        pupil = new_pupil(rng, level=level)
        days.append(place(pupil, rng).knowledge)
        years.append(play_term(pupil, rng, lessons=YEAR).knowledge)
    # In turns, and the least of several, so that a busy machine favours neither.
    timings = [(choosing_us(days, rng), choosing_us(years, rng)) for _ in range(7)]
    day, year = map(min, zip(*timings, strict=True))
    yield Row(
        f"choosing a task after {YEAR} lessons; on the first day",
        f"{year:.0f} µs; {day:.0f} µs",
        "within a half",
        year <= 1.5 * day,
    )
    yield Row(
        "the most stored for one child after those",
        f"{max(len(msgspec.json.encode(k)) for k in years):,} bytes",
    )


def choosing_us(knowledges, rng, calls=300):
    """With no missed fact due, since returning one is cheaper than choosing."""
    free = [replace(knowledge, returning=()) for knowledge in knowledges]
    began = process_time()
    for knowledge in free * calls:
        next_fact(knowledge, knowledge.lesson, rng)
    return (process_time() - began) * 1e6 / (calls * len(free))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    seeds = range(args.seed, args.seed + args.classes)
    terms = for_each_pupil(seeds, play_term)
    placings = for_each_pupil(range(args.seed, args.seed + 6 * args.classes), place)
    rows = [
        *first_try_rows(terms),
        *placing_rows(placings),
        *secure_rows(terms),
        *learnt_rows(terms, for_each_pupil(seeds, partial(play_term, choose=from_the_step))),
        *table_rows(placings, "after one warm-up", Random(args.seed)),
        *table_rows(terms, f"after {LESSONS} lessons", Random(args.seed)),
        *cost_rows(args.seed),
    ]
    print(f"Simulated children: {len(terms)} for {LESSONS} lessons, and {len(placings)} for placing.\n")
    print("| measure | figure | target |\n| --- | --- | --- |")
    for row in rows:
        print(f"| {row.measure} | {row.figure} | {row.target} |")
    if missed := [row.measure for row in rows if not row.met]:
        raise SystemExit(f"\nMissed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
