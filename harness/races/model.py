"""One table in simulated time: the real arbiter and lines, and tablets that stamp and clear by the rule."""

import heapq
import itertools
from collections import deque
from dataclasses import dataclass, field
from math import ceil, inf

from harness.races import conditions
from potion_engine.arbiter import Arbiter, Line
from potion_server.table.link import PING_EVERY_MS

# A clear waits for the slowest of the views that brought what is on the table.
VIEWS_ON_TABLE = 6
# The page still sends a tap on a potion that went this recently.
LATE_TAP_MS = 500


class Agenda:
    def __init__(self):
        self.now = 0.0
        self._due = []
        self._order = itertools.count()

    def at(self, when, action, *arguments):
        heapq.heappush(self._due, (max(when, self.now), next(self._order), action, arguments))

    def run_until(self, end):
        while self._due and self._due[0][0] <= end:
            self.now, _, action, arguments = heapq.heappop(self._due)
            action(*arguments)
        self.now = end


class Pipe:
    """One direction of a socket: nothing overtakes."""

    def __init__(self, agenda, draw_delay_ms):
        self._agenda = agenda
        self._draw_delay_ms = draw_delay_ms
        self.last_arrival = 0.0
        self.cut = False

    def send(self, action, *arguments):
        if not self.cut:
            self.last_arrival = max(self.last_arrival, self._agenda.now + self._draw_delay_ms())
            self._agenda.at(self.last_arrival, action, *arguments)


@dataclass(eq=False)
class Race:
    reactions_ms: list[float]
    shouts: list["Shout"] = field(default_factory=list)  # in order of arrival
    winner: int | None = None

    @property
    def quickest(self):
        return self.reactions_ms.index(min(self.reactions_ms))

    @property
    def is_close(self):
        first, second = sorted(self.reactions_ms)[:2]
        return second - first < conditions.CLOSE_MS


@dataclass(eq=False)
class Shout:
    player: int
    race: Race
    true_stamp: float
    stamp: int = 0
    arrival: int = 0
    round_trip_ms: float = 0
    allowance_ms: int = 0
    judged_at: int | None = None


class Tablet:
    def __init__(self, table, player, steady_ms):
        self.table, self.player, self.steady_ms = table, player, steady_ms
        self.agenda = table.agenda
        self.up, self.down = (
            Pipe(self.agenda, lambda: table.network.delay_ms(steady_ms, table.rng)) for _ in range(2)
        )
        self._behind_ms = deque(maxlen=VIEWS_ON_TABLE)  # for each view, from its `at` to its paint
        self._all_painted_at = 0.0
        self._cleared = -1
        self._pending = False
        self._gone_at = {}

    def hear_ping(self, sent_at):
        self.up.send(self.table.hear_pong, self.player, sent_at)

    def hear_view(self, at, opens, closes):
        painted_at = max(self._all_painted_at, self.agenda.now + self.paint_ms())
        self._all_painted_at = painted_at
        self._behind_ms.append(painted_at - at)
        if opens:
            reaction_ms = opens.reactions_ms[self.player]
            self.agenda.at(painted_at + reaction_ms, self._tap, opens, at + reaction_ms)
        if closes:
            self._gone_at[closes] = painted_at

    def hear_probe(self, stamp):
        ready_at = max(self._all_painted_at, stamp + max(self._behind_ms) + 1)
        if ready_at > self.agenda.now:
            self.agenda.at(ready_at, self.hear_probe, stamp)
        else:
            self._cleared = max(self._cleared, stamp)
            self.up.send(self.table.hear_clear, self.player, stamp)

    def hear_verdict(self):
        self._pending = False

    def paint_ms(self):
        return conditions.paint_ms(self.table.rng)

    def stamp_for(self, true_stamp):
        noise_ms = self.table.rng.gauss(0, self.table.noise_ms)
        return max(ceil(true_stamp + noise_ms), self._cleared + 1)

    def _tap(self, race, true_stamp):
        if not self._pending and self.agenda.now < self._gone_at.get(race, inf) + LATE_TAP_MS:
            self._pending = True
            self.up.send(
                self.table.hear_shout, Shout(self.player, race, true_stamp), self.stamp_for(true_stamp)
            )


class SlowPainter(Tablet):
    def paint_ms(self):
        return self.table.rng.uniform(*conditions.SLOW_PAINT_MS)


class Liar(Tablet):
    """Says that each tap came at the dawn of time."""

    def stamp_for(self, true_stamp):
        return 0


class StallingLiar(Liar):
    """Also sits on each ping, to be given the longest allowance, and never clears, to be given all of it."""

    STALL_MS = 400

    def hear_ping(self, sent_at):
        self.agenda.at(self.agenda.now + self.STALL_MS, super().hear_ping, sent_at)

    def hear_probe(self, stamp):
        pass


class PatientLine(Line):
    """Always awaited for its whole allowance: for showing what the short wait gains and costs."""

    is_steady = False


class Table:
    """The server's side. Player 0 has a tablet of the kind `first`."""

    def __init__(self, network, rng, noise_ms=0, first=Tablet, line=Line):
        self.network, self.rng, self.noise_ms = network, rng, noise_ms
        self.agenda = Agenda()
        self.arbiter = Arbiter()
        self.races = []
        self.tablets = [
            (Tablet if player else first)(self, player, steady_ms)
            for player, steady_ms in enumerate(network.steady_lags(rng))
        ]
        self.lines = {tablet.player: line() for tablet in self.tablets}
        self._alarm = None
        for tablet in self.tablets:
            self.agenda.at(rng.uniform(0, PING_EVERY_MS), self._ping, tablet)

    @property
    def now(self):
        return int(self.agenda.now)

    def deal(self, deciding):
        """A deciding card lets everyone brew the same potion."""
        race = Race([conditions.reaction_ms(self.rng) for _ in self.tablets]) if deciding else None
        if race:
            self.races.append(race)
        self._show(opens=race)

    def hear_pong(self, player, sent_at):
        self.lines[player].ponged(self.now - sent_at)

    def hear_clear(self, player, stamp):
        self.lines[player].clears(stamp, self.now)
        self.advance()

    def hear_shout(self, shout, claimed):
        line = self.lines[shout.player]
        shout.arrival, shout.stamp = self.now, line.clamp(claimed, self.now)
        shout.round_trip_ms, shout.allowance_ms = line.round_trip_ms, line.allowance_ms
        shout.race.shouts.append(shout)
        self.submit(shout)
        self.advance()

    def submit(self, shout):
        probed = self.arbiter.submit(shout.player, shout.stamp, shout, self.lines, self.now)
        for rival in probed:
            self.tablets[rival].down.send(self.tablets[rival].hear_probe, shout.stamp)
        return probed

    def advance(self):
        while shout := self.arbiter.take_ready(self.now):
            shout.judged_at = self.now
            if shout.race.winner is None:
                shout.race.winner = shout.player
                self._show(closes=shout.race)
            self.tablets[shout.player].down.send(self.tablets[shout.player].hear_verdict)
        if (wakes_at := self.arbiter.wakes_at()) not in (None, self._alarm):
            self._alarm = wakes_at
            self.agenda.at(wakes_at, self.advance)

    def _show(self, opens=None, closes=None):
        for tablet in self.tablets:
            tablet.down.send(tablet.hear_view, self.now, opens, closes)

    def _ping(self, tablet):
        self.lines[tablet.player].pinged(self.now)
        tablet.down.send(tablet.hear_ping, self.now)
        self.agenda.at(self.agenda.now + PING_EVERY_MS, self._ping, tablet)
