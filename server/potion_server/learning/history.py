"""The rounds that a room has played, as a teacher counts them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from potion_server.storage.schema import rounds

STARTED_TOGETHER_MS = 5000
RECENT_LESSONS = 3


class TableRound(NamedTuple):
    id: int
    table: int
    lesson: int
    game: str
    started_at: int
    on_table: bool


@dataclass(slots=True)
class ClassRound:
    """The tables that were started together. `number` counts from 1 in each lesson."""

    id: int
    lesson: int
    number: int
    started_at: int
    parts: list[TableRound] = field(default_factory=list)

    def began_with(self, other: TableRound) -> bool:
        return (
            other.lesson == self.lesson
            and abs(other.started_at - self.started_at) <= STARTED_TOGETHER_MS
            and all(part.table != other.table for part in self.parts)
        )


def load_history(connection: Connection, room_id: int) -> list[ClassRound]:
    """Oldest first."""
    query = select(*(rounds.c[name] for name in TableRound._fields)).where(rounds.c.room_id == room_id)
    history: list[ClassRound] = []
    for part in map(TableRound._make, connection.execute(query.order_by(rounds.c.id)).all()):
        last = history[-1] if history else None
        if last is None or not last.began_with(part):
            number = last.number + 1 if last and last.lesson == part.lesson else 1
            history.append(ClassRound(part.id, part.lesson, number, part.started_at))
        history[-1].parts.append(part)
    return history


def count_table_rounds(connection: Connection, room_id: int) -> int:
    return connection.execute(select(func.count()).where(rounds.c.room_id == room_id)).scalar_one()


def recent(history: Sequence[ClassRound]) -> list[ClassRound]:
    latest = sorted({each.lesson for each in history})[-RECENT_LESSONS:]
    return [each for each in history if each.lesson in latest]


def table_rounds(history: Sequence[ClassRound]) -> list[TableRound]:
    return [part for each in history for part in each.parts]
