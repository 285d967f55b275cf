"""Simulated children who know, learn and forget facts. Every figure is an assumption, not a measurement.

The model shares nothing with the learner but the path, which is the order in which school has taught them.

- A fact has a strength, the log-odds of recalling it. A child *knows* it if they recall it 3 times in 4.
- A fact that is not recalled is counted out, which takes twice as long or more and works less often the
  further the fact is beyond the child. Otherwise the child guesses among the cards. Anyone slips, 2 to 8
  times in 100.
- Each task leaves a trace: less for a fact far beyond the child, and less each time on the same day. A
  trace fades, more slowly for each day on which it was practised. Some of it lasts.
- 3+4 lends strength to 7-4 and 7-3, and they to it. Practice of a step lifts all of it, a rule-like step
  most.
- Speed is spread as in `bench.simulated_class`, and is unrelated to knowledge.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations
from math import comb, exp, log

from potion_engine.cards import ADD, TAKE
from potion_engine.facts import Fact
from potion_engine.path import PATH
from potion_engine.tasks import answer_of

# An adder adds to 20 but cannot take away. A patchy child missed three steps. A tapper never looks.
KINDS = ("in_order",) * 22 + ("adder", "patchy", "tapper") * 2
MEDIAN_MS, SIGMA_BETWEEN, SIGMA_WITHIN = 6000, 0.45, 0.35
# A task has a few cards to look through, where a race has a tableful.
TASK_SHARE_OF_USUAL, TWO_CARDS_TAKE = 0.5, 1.25
COUNTING_TAKES, EACH_COUNT_TAKES, GUESSING_TAKES, TAPPING_MS = 2.0, 0.25, 1.5, 1200
KNOWN_RECALL = 0.75
STRENGTH_A_STEP, WEAKEST, STRONGEST = 1.2, -6.0, 5.0
COUNTING_HELPS, BEST_COUNTING = 3.0, 0.92
TRACE, SAME_DAY, LASTING, HALF_LIFE_DAYS = 1.3, 0.6, 0.2, 3.0
FROM_RELATED, TO_STEP, TO_RULE = 0.25, 0.03, 0.12
RULE_LIKE = {"one-more", "one-less", "ten-and-some", "teens", "tens"}

STEP_OF = {fact: step.id for step in PATH for fact in step.facts}


def _chance(log_odds):
    return 1 / (1 + exp(-log_odds))


def _counts(fact):
    """How many fingers it takes, the short way."""
    fewest = fact.first if fact.op == ADD else min(fact.second, fact.result)
    return fewest // 10 if STEP_OF[fact] == "tens" else fewest


def _related(fact):
    if fact.op == ADD:
        return {Fact(TAKE, fact.result, term) for term in fact.terms}
    return {Fact(ADD, *sorted((fact.second, fact.result)))}


RELATED = {fact: sorted(_related(fact) & STEP_OF.keys()) for fact in STEP_OF}


@dataclass
class Pupil:
    """`usual_ms` is their time to spot a brew in a race, and `level` how many steps they were taught."""

    kind: str
    level: float
    usual_ms: float
    slips: float
    aptitude: float
    lasting: dict[Fact, float]
    traces: dict[Fact, float] = field(default_factory=dict)
    grasp: dict[tuple[str, str], float] = field(default_factory=lambda: defaultdict(float))
    days_practised: Counter = field(default_factory=Counter)
    today: Counter = field(default_factory=Counter)

    def recall(self, fact):
        return _chance(self._strength(fact))

    def knows(self, fact):
        return self.recall(fact) >= KNOWN_RECALL

    def known(self):
        return {fact for fact in STEP_OF if self.knows(fact)}

    def chance_right(self, fact):
        """By recalling or counting, with no lucky guess."""
        recall = self.recall(fact)
        return (recall + (1 - recall) * self._counting(fact)) * (1 - self.slips)

    def mean_ms(self, fact):
        """About how long a task on this fact takes. Divide by `TASK_SHARE_OF_USUAL` for a race."""
        if self.kind == "tapper":
            return TAPPING_MS
        recall, counting = self.recall(fact), self._counting(fact)
        unrecalled = counting * self._counting_takes(fact) + (1 - counting) * GUESSING_TAKES
        return self.usual_ms * TASK_SHARE_OF_USUAL * (recall + (1 - recall) * unrecalled)

    def answer(self, task, rng):
        """The ids of the cards that they tap, and the ms that it took. They learn from it."""
        count, luck = task.potion.count, rng.lognormvariate(0, SIGMA_WITHIN)
        if self.kind == "tapper":
            return tuple(card.id for card in rng.sample(task.cards, count)), round(TAPPING_MS * luck)
        worked_out, takes = self._think(task.fact, rng)
        right = answer_of(task)
        if rng.random() < (1 - self.slips if worked_out else 1 / comb(len(task.cards), count)):
            tapped = right
        else:
            hands = combinations((card.id for card in task.cards), count)
            tapped = rng.choice([hand for hand in hands if hand != right])
        self.practise(task.fact)
        takes *= TWO_CARDS_TAKE if count == 2 else 1
        return tapped, round(self.usual_ms * TASK_SHARE_OF_USUAL * takes * luck)

    def race(self, fact, rng):
        """Whether their shout on this fact is right, and the ms that it took. They learn from it."""
        luck = rng.lognormvariate(0, SIGMA_WITHIN)
        if self.kind == "tapper":
            return rng.random() < 0.1, round(TAPPING_MS * luck)
        worked_out, takes = self._think(fact, rng)
        self.practise(fact)
        return worked_out and rng.random() >= self.slips, round(self.usual_ms * takes * luck)

    def practise(self, fact):
        """They have seen the right answer, whether or not they found it."""
        within_reach = 0.25 + 0.75 * self._counting(fact) / BEST_COUNTING
        room = 1 - self.recall(fact) / 2
        gain = TRACE * self.aptitude * within_reach * room * SAME_DAY ** self.today[fact]
        self.today[fact] += 1
        self.lasting[fact] += gain * LASTING
        self.traces[fact] = self.traces.get(fact, 0) + gain * (1 - LASTING)
        step = STEP_OF[fact]
        self.grasp[step, fact.op] += gain * (TO_RULE if step in RULE_LIKE else TO_STEP)

    def sleep(self, days=1):
        self.days_practised.update(self.today.keys())
        self.today.clear()
        for fact in self.traces:
            self.traces[fact] *= 0.5 ** (days / (HALF_LIFE_DAYS * max(1, self.days_practised[fact])))

    def _strength(self, fact):
        lent = FROM_RELATED * sum(self.traces.get(other, 0) for other in RELATED[fact])
        own = self.lasting[fact] + self.traces.get(fact, 0)
        return own + lent + self.grasp[STEP_OF[fact], fact.op]

    def _counting(self, fact):
        return BEST_COUNTING * _chance(self._strength(fact) + COUNTING_HELPS)

    def _counting_takes(self, fact):
        return COUNTING_TAKES + EACH_COUNT_TAKES * _counts(fact)

    def _think(self, fact, rng):
        """Whether they come to the answer, and how many times longer than recalling it that takes."""
        if rng.random() < self.recall(fact):
            return True, 1
        if rng.random() < self._counting(fact):
            return True, self._counting_takes(fact)
        return False, GUESSING_TAKES


def new_pupil(rng, kind="in_order", level=None):
    """At level -1 a child knows nothing, and at 17 nearly everything."""
    if level is None:
        level = rng.uniform(*{"adder": (13, 16), "patchy": (8, 16)}.get(kind, (-1, 17)))
    missed = rng.sample(PATH[1:8], 3) if kind == "patchy" else ()
    lasting = {}
    for index, step in enumerate(PATH):
        taught = STRENGTH_A_STEP * (level - index) + rng.gauss(0, 0.7)
        for fact in step.facts:
            strength = -3 if step in missed else min(max(taught, WEAKEST), STRONGEST)
            if kind == "adder" and fact.op == TAKE:
                strength = max(-2 - index / 2, WEAKEST)
            # Within a step, the facts with more to count are the harder.
            strength += rng.gauss(0, 0.7) - 0.2 * (_counts(fact) - 2)
            lasting[fact] = -20 if kind == "tapper" else strength
    usual_ms = rng.lognormvariate(log(MEDIAN_MS), SIGMA_BETWEEN)
    return Pupil(kind, level, usual_ms, rng.uniform(0.02, 0.08), rng.lognormvariate(0, 0.3), lasting)


def new_class(rng):
    """28 children, by id."""
    kinds = rng.sample(KINDS, len(KINDS))
    return {child: new_pupil(rng, kind) for child, kind in enumerate(kinds, start=1)}
