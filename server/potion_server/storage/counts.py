"""What a room counts over its rounds, as it goes and from what is stored."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlalchemy import Connection, func, select

from potion_engine.events import Brewed, Event, Started
from potion_server.storage.rooms import RoomRecord
from potion_server.storage.rounds import Step, load_some_events
from potion_server.storage.schema import rounds


@dataclass(slots=True)
class Counts:
    """`brews`, by player, and `potions` are of the rounds from `counted_from` on."""

    counted_from: int = 0
    brews: Counter[int] = field(default_factory=Counter)
    potions: int = 0
    rounds: Counter[tuple[int, str]] = field(default_factory=Counter)  # by table and game, ever

    def count_from(self, round_id: int) -> None:
        if round_id != self.counted_from:
            self.counted_from, self.brews, self.potions = round_id, Counter(), 0

    def add_step(self, table: int, step: Step) -> None:
        if step.begun:
            self.rounds[table, step.begun.game] += 1
        self.add_events(entry.event for entry in step.entries if entry.round_id >= self.counted_from)

    def add_events(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Brewed):
                self.brews[event.player] += 1
            elif isinstance(event, Started):
                self.potions += len(event.potions)


def load_counts(connection: Connection, room: RoomRecord) -> Counts:
    counts, of_room = Counts(room.counted_from), rounds.c.room_id == room.id
    played = select(rounds.c.table, rounds.c.game, func.count()).where(of_room)
    for table, game, count in connection.execute(played.group_by(rounds.c.table, rounds.c.game)):
        counts.rounds[table, game] = count
    counted = connection.execute(select(rounds.c.id).where(of_room, rounds.c.id >= room.counted_from))
    for events in load_some_events(connection, room.id, counted.scalars().all(), (Started, Brewed)).values():
        counts.add_events(events)
    return counts
