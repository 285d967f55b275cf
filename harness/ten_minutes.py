"""Pupils playing "Today's ten minutes" on the real engine, learner, seating and settings, with no server.

They spend 1.5 s on each cheer, 4 s on each explanation, and 7 s on a race's result. In a race a child goes
for the brew that is quickest for them. An answer is a task's first try, or a shout.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from random import Random

from harness.pupils import SIGMA_WITHIN, STEP_OF, TASK_SHARE_OF_USUAL, Pupil
from harness.simulated_race import race, states_of
from potion_engine import events as ev
from potion_engine.desk import Desk, Purpose, credited, mark, taught, with_new_task
from potion_engine.facts import fact_of
from potion_engine.learner import ability
from potion_engine.recipes import values_of
from potion_engine.seating import alike_sizes, seat_in_order
from potion_engine.suiting import level_for
from potion_server.learning.evidence import answers_in, evidence_in
from potion_server.protocol.routine import begins_ms
from potion_server.protocol.settings import Settings

LENGTH_MS = Settings().routine_ms
RACE_AT = begins_ms("race", LENGTH_MS)
CHEERING_MS, EXPLAINING_MS, RESULT_MS = 1500, 4000, 7000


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
    # What a server would have stored. Times are from the lesson's start.
    first_tries: list = field(default_factory=list)
    races: list = field(default_factory=list)

    def do_task(self, child, why, at):
        """Returns how long it takes, with every try."""
        desk, spent_ms = with_new_task(self.desks[child], Purpose(why, self.day), 0, 0, self.rng), CHEERING_MS
        while in_hand := desk.in_hand:
            cards, took_ms = self.pupils[child].answer(in_hand.task, self.rng)
            desk, _, evidence = mark(desk, in_hand.glow or cards, took_ms, at=took_ms)
            if evidence:
                self.first_tries.append((child, at, evidence))
            spent_ms += took_ms + (EXPLAINING_MS if desk.in_hand else 0)
        self.desks[child] = desk
        self.answers[child] += 1
        return spent_ms

    def warm_up(self, child, at, until):
        while at < until:
            at += self.do_task(child, "warm_up", at)
            self.answers[child] -= at > until  # cut short

    def only_warm_up(self):
        for child in self.pupils:
            self.warm_up(child, 0, RACE_AT)
        return self

    def play(self):
        self.only_warm_up()
        order = sorted(self.pupils, key=lambda child: -(ability(self.desks[child].knowledge) or 0))
        tables = defaultdict(list)
        for child, table in seat_in_order(order, alike_sizes(len(order), "auto"), self.rng).items():
            tables[table].append(child)
        for children in tables.values():
            raced_ms = self._race(children, LENGTH_MS - RACE_AT)
            for child in children:
                self.warm_up(child, RACE_AT + raced_ms + RESULT_MS, LENGTH_MS)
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
            self.desks[child] = taught(self.desks[child], attempt)
        for child, right in answers_in(events):
            self.desks[child] = credited(self.desks[child], right, self.day)
        self.races.append(played)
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
        luck = self.rng.lognormvariate(0, SIGMA_WITHIN)
        return brew, round(pupil.mean_ms(_fact_in(brew)) / TASK_SHARE_OF_USUAL * luck)

    def errs(self, child, brew):
        return not self.lesson.pupils[child].race(_fact_in(brew), self.rng)[0]

    def cork_ms(self, child):
        return self.lesson.do_task(child, "cork", RACE_AT)


def _fact_in(brew):
    """The model knows only the path, so 23 − 20 is as hard for it as the path's last fact."""
    fact = fact_of(brew.potion.op, values_of(brew.cards), brew.potion.given)
    return fact if fact in STEP_OF else next(reversed(STEP_OF))
