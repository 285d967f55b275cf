"""How much each child does in "Today's ten minutes": `python -m bench.ten_minutes`.

Classes of 28 from `harness.pupils` play it five days running, on the real engine, learner, seating and
settings, with no server. They spend 1.5 s on each cheer, 4 s on each explanation, and 7 s on a race's result.
In a race a child goes for the brew that is quickest for them. An answer is a task's first try, or a shout.
The two who tap at random play, but are left out of the figures, which they would only flatter.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from random import Random
from statistics import fmean, median, quantiles

from bench.simulated_class import CHEERING_MS, steady
from bench.simulated_race import race, states_of
from harness.pupils import STEP_OF, TASK_SHARE_OF_USUAL, Pupil, new_class
from potion_engine import events as ev
from potion_engine.desk import Desk, Purpose, mark, with_new_task
from potion_engine.facts import fact_of
from potion_engine.learner import ability, learn
from potion_engine.recipes import values_of
from potion_engine.seating import alike_sizes, seat_in_order
from potion_engine.suiting import level_for
from potion_server.learning.evidence import evidence_in
from potion_server.protocol.routine import begins_ms
from potion_server.protocol.settings import Settings

LENGTH_MS, DAYS = Settings().routine_ms, 5
EXPLAINING_MS, RESULT_MS = 4000, 7000
LEAST_FOR_CLASS, LEAST_FOR_SLOWEST, LONGEST_WAIT_MS = 5, 3, 10_000


@dataclass
class Lesson:
    pupils: dict[int, Pupil]
    desks: dict[int, Desk]
    day: int
    rng: Random
    answers: Counter = field(default_factory=Counter)
    winners: set = field(default_factory=set)
    races_finished: list = field(default_factory=list)
    longest_empty_ms: int = 0
    mutes_ms: list = field(default_factory=list)

    def do_task(self, child, why):
        """Returns how long it takes, with every try."""
        desk, spent_ms = with_new_task(self.desks[child], Purpose(why, self.day), 0, 0, self.rng), CHEERING_MS
        while in_hand := desk.in_hand:
            cards, took_ms = self.pupils[child].answer(in_hand.task, self.rng)
            desk = mark(desk, in_hand.glow or cards, took_ms, at=took_ms).desk
            spent_ms += took_ms + (EXPLAINING_MS if desk.in_hand else 0)
        self.desks[child] = desk
        self.answers[child] += 1
        return spent_ms

    def warm_up(self, child, for_ms):
        while for_ms > 0:
            for_ms -= self.do_task(child, "warm_up")
            self.answers[child] -= for_ms < 0  # cut short

    def play(self):
        warm_up_ms = begins_ms("race", LENGTH_MS)
        for child in self.pupils:
            self.warm_up(child, warm_up_ms)
        order = sorted(self.pupils, key=lambda child: -(ability(self.desks[child].knowledge) or 0))
        tables = defaultdict(list)
        for child, table in seat_in_order(order, alike_sizes(len(order), "auto"), self.rng).items():
            tables[table].append(child)
        for children in tables.values():
            raced_ms = self._race(children, LENGTH_MS - warm_up_ms)
            for child in children:
                self.warm_up(child, LENGTH_MS - warm_up_ms - raced_ms - RESULT_MS)
        return self

    def _race(self, children, limit_ms):
        level = level_for([(self.desks[child].knowledge, None) for child in children])
        started = Settings().in_the_routine().new_round(self.rng, suited=level)
        played = race(
            replace(started, rules=replace(started.rules, time_limit_ms=limit_ms)), Table(children, self)
        )
        events = [event for _, event in played]
        self.answers.update(
            each.player for each in events if isinstance(each, ev.Brewed | ev.CameLate | ev.Erred)
        )
        self.winners |= {each.player for each in events if isinstance(each, ev.Brewed)}
        self.races_finished.append(events[-1].why != "time")
        for child, attempt in evidence_in(events, self.day):
            self.desks[child] = replace(
                self.desks[child], knowledge=learn(self.desks[child].knowledge, attempt)
            )
        self._time_the_waits(played)
        return played[-1][0]

    def _time_the_waits(self, played):
        empty_ms, muted_ms = 0, Counter()
        for state, _, ms in states_of(played):
            empty_ms = 0 if state.spread.brew else empty_ms + ms
            self.longest_empty_ms = max(self.longest_empty_ms, empty_ms)
            for child, standing in state.players.items():
                if standing.muted:
                    muted_ms[child] += ms
                elif child in muted_ms and self.pupils[child].kind != "tapper":
                    self.mutes_ms.append(muted_ms.pop(child))


@dataclass
class Table:
    """Pupils, as `race` asks for them."""

    ids: list[int]
    lesson: Lesson

    @property
    def rng(self):
        return self.lesson.rng

    def aim(self, child, brews):
        pupil = self.lesson.pupils[child]
        brew = min(brews, key=lambda each: pupil.mean_ms(_fact_in(each)))
        return brew, round(pupil.mean_ms(_fact_in(brew)) / TASK_SHARE_OF_USUAL * steady(self.rng))

    def errs(self, child, brew):
        return not self.lesson.pupils[child].race(_fact_in(brew), self.rng)[0]

    def cork_ms(self, child):
        return self.lesson.do_task(child, "cork")


def _fact_in(brew):
    """The model knows only the path, so 23 − 20 is as hard for it as the path's last fact."""
    fact = fact_of(brew.potion.op, values_of(brew.cards), brew.potion.given)
    return fact if fact in STEP_OF else next(reversed(STEP_OF))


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
