"""Orders children by how soon they find a right answer, for seating like with like.

Wins depend on who else is at the table, and so do a child's own times: beside a quick neighbour only the
lucky ones get recorded. So each potion that someone else took also counts, as "needed longer than that".
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import log, tanh
from statistics import median
from typing import NamedTuple

from sqlalchemy import Connection

from potion_engine import events as ev
from potion_server.reports.history import load_history, recent, table_rounds
from potion_server.reports.tally import Who, who_is
from potion_server.room.room import Room
from potion_server.room.tables import seated_children
from potion_server.storage.rounds import load_events

ROUNDS_PER_CHILD = 6
MOST_ROUNDS_READ = 100
QUICKEST_MS = 300
# Times are fitted as logarithms: the logistic scale of one child's, and the deviation between children.
SCALE_WITHIN_CHILD = 0.4
SPREAD_BETWEEN_CHILDREN = 0.7
# A round gives a child few attempts, and one slip among them says little.
RIGHT_ANSWERS_ASSUMED = 20


class Timing(NamedTuple):
    log_time: float
    answered: bool  # if not, the child needed longer than this


@dataclass(slots=True)
class Showing:
    """How one child or pair did in one round. `timings` are by potion."""

    game: str
    timings: dict[int, Timing] = field(default_factory=dict)
    misses: int = 0


async def rank_children(room: Room) -> list[int]:
    """Those at a table, quickest first. Any with no recent results are in the middle."""
    store, room_id = room.world.store, room.record.id

    def read(connection: Connection, round_id: int) -> dict[Who, Showing]:
        return observe(stored.event for stored in load_events(connection, room_id, round_id))

    history = await store.read(partial(load_history, room_id=room_id))
    latest = table_rounds(recent(history))[-MOST_ROUNDS_READ:]
    rounds = [await store.read(partial(read, round_id=played.id)) for played in latest]
    seats = {who_is(p.id, p.partner): p.id for p in seated_children(room.players)}
    ranked = [seats.pop(who) for who in await asyncio.to_thread(rank, rounds) if who in seats]
    middle = len(ranked) // 2
    return [*ranked[:middle], *seats.values(), *ranked[middle:]]


def observe(events: Iterable[ev.Event]) -> dict[Who, Showing]:
    """What one table's round shows of each seat."""
    game = "fast"
    seats: dict[int, Who] = {}
    present: dict[int, bool] = {}
    showings: dict[int, Showing] = defaultdict(lambda: Showing(game))
    for event in events:
        match event:
            case ev.Started():
                game = event.rules.game
            case ev.Joined(bot=None):
                seats[event.player] = who_is(event.player, event.partner)
                present[event.player] = event.present
            case ev.PresenceChanged():
                present[event.player] = event.present
            case ev.Erred() | ev.Missed():
                showings[event.player].misses += 1
            case ev.Brewed() | ev.CameLate():
                potion, log_time = event.potion.id, _log_time(event)
                own = showings[event.player].timings
                if potion not in own or not own[potion].answered:
                    own[potion] = Timing(log_time, answered=True)
                if isinstance(event, ev.Brewed) and game == "fast":
                    for rival in filter(present.get, present):
                        showings[rival].timings.setdefault(potion, Timing(log_time, answered=False))
    return {who: showings[player] for player, who in seats.items() if player in showings}


def rank(rounds: Sequence[dict[Who, Showing]]) -> list[Who]:
    """Quickest first, from rounds that come oldest first."""
    showings: dict[Who, list[Showing]] = defaultdict(list)
    answer_times: dict[str, list[float]] = defaultdict(list)
    for played in rounds:
        for who, showing in played.items():
            showings[who].append(showing)
            answer_times[showing.game] += [t.log_time for t in showing.timings.values() if t.answered]
    # The two games time different things, so each is measured from its own middle.
    usual = {game: median(times or [0.0]) for game, times in answer_times.items()}

    def log_time_per_right_answer(who: Who) -> float:
        latest = showings[who][-ROUNDS_PER_CHILD:]
        timings = [
            Timing(timing.log_time - usual[showing.game], timing.answered)
            for showing in latest
            for timing in showing.timings.values()
        ]
        right = RIGHT_ANSWERS_ASSUMED + sum(timing.answered for timing in timings)
        return _typical_log_time(timings) + log(1 + sum(showing.misses for showing in latest) / right)

    return sorted(showings, key=log_time_per_right_answer)


def _log_time(answer: ev.Brewed | ev.CameLate) -> float:
    # A rough allowance for the size of the sum, or a table on an easier level would look quick.
    size = answer.potion.count * (10 + answer.potion.number)
    return log(max(answer.took_ms, QUICKEST_MS) / size)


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
