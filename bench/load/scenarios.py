"""What the classes play, and what the server keeps it in."""

from typing import NamedTuple


class Scenario(NamedTuple):
    title: str
    races: bool = True  # or else the warm-up
    even: bool = False
    history: bool = False
    postgres: bool = False

    @property
    def is_relayed(self):
        """A relay stores nothing, so a history or another database would be the same run again."""
        return not (self.history or self.postgres)

    @property
    def settings(self):
        return {"even": self.even, "warm_up": not self.races}


RACES = Scenario("races")
SCENARIOS = {
    "races": RACES,
    "even": Scenario("even races", even=True),
    "warm-up": Scenario("the warm-up", races=False),
    "year-even": Scenario("even races after a year", even=True, history=True),
    "year-warm-up": Scenario("the warm-up after a year", races=False, history=True),
    "postgres-races": Scenario("races on PostgreSQL", postgres=True),
    "postgres-warm-up": Scenario("the warm-up on PostgreSQL", races=False, postgres=True),
}
