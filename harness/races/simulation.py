"""Seeded rounds at the simulated table: who wins, how long verdicts wait, and what a liar gains."""

from dataclasses import dataclass
from random import Random
from statistics import mean

from harness.races import model
from harness.races.conditions import DEAL_EVERY_MS, GOOD, PLAYERS
from harness.results import Row, percentile
from potion_engine.arbiter import Arbiter

RACES_PER_ROUND = 24
LOBBY_MS = 12_000
BUSY_RACE_EVERY_MS = 250
DEATH_WATCHED_MS = 10_000

ORDERINGS = {
    "arrival": lambda race: race.shouts[0].player,
    "arrival less measured lag": lambda race: (
        min(race.shouts, key=lambda shout: shout.arrival - shout.round_trip_ms).player
    ),
    "the rule": lambda race: race.winner,
}


@dataclass
class Outcome:
    races: list  # each with the player who was worst connected in it

    @property
    def close_races(self):
        return [race for race, _ in self.races if race.is_close]

    def quicker_wins(self, ordering="the rule"):
        return mean(ORDERINGS[ordering](race) == race.quickest for race in self.close_races)

    def worst_connected_share(self, ordering="the rule"):
        return PLAYERS * mean(ORDERINGS[ordering](race) == worst for race, worst in self.races)

    def wait_ms(self, share):
        return percentile([s.judged_at - s.arrival for race, _ in self.races for s in race.shouts], share)


def play(network, rounds, **options):
    races = []
    for seed in range(rounds):
        table = model.Table(network, Random(f"{network.name} {seed}"), **options)
        # Every other card decides nothing, and may land in the middle of a race.
        for card in range(2 * RACES_PER_ROUND + 2):
            table.agenda.run_until(LOBBY_MS + card * DEAL_EVERY_MS)
            table.deal(deciding=card % 2 == 1 and card < 2 * RACES_PER_ROUND)
        table.agenda.run_until(table.now + LOBBY_MS)
        worst = max(table.tablets, key=lambda t: (isinstance(t, model.SlowPainter), t.steady_ms)).player
        races += [(race, worst) for race in table.races]
    return Outcome(races)


class _TableWithATwin(model.Table):
    """A second arbiter hears the same shouts but never waits for player 0, which shows what waiting costs."""

    def __init__(self, network, rng):
        super().__init__(network, rng)
        self.twin = Arbiter()
        self.twin_judged_at = {}
        self._twin_alarm = None

    def submit(self, shout):
        living = {player: self.lines[player] for player in super().submit(shout) if player}
        self.twin.submit(shout.player, shout.stamp, shout, living, self.now)

    def advance(self):
        while shout := self.twin.take_ready(self.now):
            self.twin_judged_at[shout] = self.now
        if (wakes_at := self.twin.wakes_at()) not in (None, self._twin_alarm):
            self._twin_alarm = wakes_at
            self.agenda.at(wakes_at, self.advance)
        super().advance()


def death_in_play(network, seed):
    """Player 0 falls silent at a very busy table. For how long are verdicts slowed, and by how much?"""
    rng = Random(f"death {network.name} {seed}")
    table, dies_at = _TableWithATwin(network, rng), 2 * LOBBY_MS + rng.uniform(0, DEAL_EVERY_MS)
    table.agenda.at(dies_at, setattr, table.tablets[0].up, "cut", True)
    for at in range(2 * LOBBY_MS - DEAL_EVERY_MS, int(dies_at) + DEATH_WATCHED_MS, BUSY_RACE_EVERY_MS):
        table.agenda.at(at, table.deal, True)
    table.agenda.run_until(dies_at + 2 * DEATH_WATCHED_MS)
    # Until the last thing that it sent has arrived, it is a living tablet to the server.
    last_heard_at = max(dies_at, table.tablets[0].up.last_arrival)
    held = [
        (unheld_at, shout.judged_at)
        for shout, unheld_at in table.twin_judged_at.items()
        if shout.arrival >= last_heard_at and shout.judged_at > unheld_at
    ]
    if not held:
        return 0, 0
    return max(end for _, end in held) - min(held)[0], max(end - start for start, end in held)


def liar_rows(kind, name, rounds):
    races = [race for race, _ in play(GOOD, rounds, first=kind).races]
    lies = [shout for race in races for shout in race.shouts if shout.player == 0]
    gain_ms = max(lie.true_stamp - lie.stamp for lie in lies)
    stolen = [lie for lie in lies if lie.race.winner == 0]
    overcome_ms = max(lie.race.reactions_ms[0] - min(lie.race.reactions_ms) for lie in stolen)
    allowance_ms = max(lie.allowance_ms for lie in lies)
    return [
        Row(
            f"{name}: most gained on a stamp; biggest lead overturned",
            f"{gain_ms:.0f} ms; {overcome_ms:.0f} ms",
            f"its allowance, at most {allowance_ms} ms",
            all(lie.true_stamp - lie.stamp <= lie.allowance_ms for lie in lies)
            and overcome_ms <= allowance_ms,
        ),
        Row(f"{name}: its wins over a fair share", f"{PLAYERS * len(stolen) / len(races):.2f}"),
    ]
