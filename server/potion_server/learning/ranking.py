"""Orders children by how soon they find a right answer, for seating like with like.

Wins depend on who else is at the table, and so do a child's own times: beside a quick neighbour only the
lucky ones get recorded. So each potion that someone else took also counts, as "needed longer than that".
"""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import log, tanh
from statistics import median
from typing import NamedTuple

from potion_engine.cards import TAKE, Potion
from potion_engine.recipes import Values, values_of
from potion_server.learning.attempts import Attempts, Who, attempts_in, events_of
from potion_server.learning.history import load_history, recent, table_rounds
from potion_server.storage.store import Store

ROUNDS_PER_CHILD = 6
MOST_ROUNDS_READ = 100
QUICKEST_MS = 300
# Times are fitted as logarithms: the logistic scale of one child's, and the deviation between children.
SCALE_WITHIN_CHILD = 0.4
SPREAD_BETWEEN_CHILDREN = 0.7
# A round gives a child few attempts, and one slip among them says little.
RIGHT_ANSWERS_ASSUMED = 20
# A given number has to be reckoned with, like a card, but not looked for.
GIVEN_AS_CARDS = 0.5
TAKING_OVER_ADDING = 1.25


class Timing(NamedTuple):
    log_time: float
    answered: bool  # if not, the child needed longer than this


@dataclass(slots=True)
class Showing:
    """How one child or pair did in one round. `timings` are by potion."""

    is_race: bool
    timings: dict[int, Timing] = field(default_factory=dict)
    misses: int = 0


async def rank_seats(store: Store, room_id: int, seats: Collection[Who]) -> list[Who]:
    """Quickest first. Any with no recent results are in the middle."""
    history = await store.read(partial(load_history, room_id=room_id))
    latest = table_rounds(recent(history))[-MOST_ROUNDS_READ:]
    rounds = await store.read(
        lambda connection: [
            attempts_in(played.game, events) for played, events in events_of(connection, room_id, latest)
        ]
    )
    ranked = [who for who in await asyncio.to_thread(rank, rounds) if who in seats]
    middle = len(ranked) // 2
    return [*ranked[:middle], *(who for who in seats if who not in ranked), *ranked[middle:]]


def rank(rounds: Iterable[Attempts]) -> list[Who]:
    """Quickest first, from rounds that come oldest first."""
    showings: dict[Who, list[Showing]] = defaultdict(list)
    answer_times: dict[bool, list[float]] = defaultdict(list)
    for attempts in rounds:
        for who, showing in _showings(attempts).items():
            showings[who].append(showing)
            answer_times[showing.is_race] += [t.log_time for t in showing.timings.values() if t.answered]
    # Races and turns time different things, so each is measured from its own middle.
    usual = {is_race: median(times or [0.0]) for is_race, times in answer_times.items()}

    def log_time_per_right_answer(who: Who) -> float:
        latest = showings[who][-ROUNDS_PER_CHILD:]
        timings = [
            Timing(timing.log_time - usual[showing.is_race], timing.answered)
            for showing in latest
            for timing in showing.timings.values()
        ]
        right = RIGHT_ANSWERS_ASSUMED + sum(timing.answered for timing in timings)
        return _typical_log_time(timings) + log(1 + sum(showing.misses for showing in latest) / right)

    return sorted(showings, key=log_time_per_right_answer)


def _showings(attempts: Attempts) -> dict[Who, Showing]:
    showings: dict[Who, Showing] = defaultdict(lambda: Showing(attempts.is_race))
    for race in attempts.races:
        timing = Timing(_log_time(race.potion, values_of(race.cards), race.took_ms), answered=False)
        for who in race.present:
            showings[who].timings[race.potion.id] = timing
    for answer in attempts.answers:
        timing = Timing(_log_time(answer.potion, answer.values, answer.took_ms), answered=True)
        showings[answer.who].timings[answer.potion.id] = timing
    for slip in attempts.slips:
        showings[slip.who].misses += 1
    return {who: showings[who] for who in attempts.seated if who in showings}


def _log_time(potion: Potion, values: Values, took_ms: int) -> float:
    return log(max(took_ms, QUICKEST_MS) / _size(potion, values))


def _size(potion: Potion, values: Values) -> float:
    """A rough allowance for how hard the sum is, or a table on an easier level would look quick."""
    numbers = (potion.number, potion.given or 0, *values)
    largest = max(numbers)  # 17 − 15 is no small sum, though it makes 2
    if largest > 20 and all(number % 10 == 0 for number in numbers):
        largest = 10 + largest // 10  # 30 + 40 is 3 + 4 and a rule, as 13 + 4 is
    cards = potion.count + (0 if potion.given is None else GIVEN_AS_CARDS)
    return cards * (10 + largest) * (TAKING_OVER_ADDING if potion.op == TAKE else 1)


def _typical_log_time(timings: Sequence[Timing]) -> float:
    """The likeliest centre of a logistic distribution with censored values, found by halving."""

    def slope(centre: float) -> float:
        pull = 0.0
        for log_time, answered in timings:
            lean = tanh((log_time - centre) / (2 * SCALE_WITHIN_CHILD))
            pull += lean if answered else (1 + lean) / 2
        return pull / SCALE_WITHIN_CHILD - centre / SPREAD_BETWEEN_CHILDREN**2

    low, high = -5.0, 5.0
    while high - low > 0.002:
        middle = (low + high) / 2
        low, high = (middle, high) if slope(middle) > 0 else (low, middle)
    return low
