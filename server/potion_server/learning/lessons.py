"""The lessons that a class has had, with rounds or with tasks alone, and which of them are summed up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from potion_engine.events import Event
from potion_server.learning.attempts import events_of
from potion_server.learning.history import ClassRound, TableRound, load_history, table_rounds
from potion_server.learning.summary import ClassSummary, class_summary_in
from potion_server.storage.desks import StoredTry, lessons_with_tasks, load_tries
from potion_server.storage.rooms import RoomRecord
from potion_server.storage.summaries import WHOLE_CLASS, load_summaries

LESSONS_AT_ONCE = 10


class Lesson(NamedTuple):
    """Or as much of one as a report covers. Only a whole one that is over can have a `summary`."""

    id: int
    started_at: int
    rounds: Sequence[ClassRound]
    is_over: bool
    summary: ClassSummary | None
    with_tasks: bool = True


class Happened(NamedTuple):
    lesson: Lesson
    rounds: list[tuple[TableRound, list[Event]]]
    tries: list[StoredTry]


def load_lessons(connection: Connection, room: RoomRecord) -> list[Lesson]:
    """Oldest first."""
    rounds: dict[int, list[ClassRound]] = defaultdict(list)
    for each in load_history(connection, room.id):
        rounds[each.lesson].append(each)
    began = {id: played[0].started_at for id, played in rounds.items()}
    final: dict[int, ClassSummary] = {}
    for id, at, data in load_summaries(connection, room.id, WHOLE_CLASS):
        if (summary := class_summary_in(data)) and summary.is_final and 0 < id < room.lesson:
            final[id] = summary
        if id > 0:
            began[id] = at
    for id, at in lessons_with_tasks(connection, room.id, max(final, default=0) + 1).items():
        began[id] = min(at, began.get(id, at))

    lessons = []
    for id in sorted(began):
        parts, summary = table_rounds(rounds[id]), final.get(id)
        # A round that was left unfinished can be played on in a later lesson.
        is_over = id < room.lesson and not any(part.on_table for part in parts)
        holds = summary and is_over and summary.rounds == len(parts)
        lessons.append(Lesson(id, began[id], rounds[id], is_over, summary if holds else None))
    return lessons


def in_pieces(lessons: Sequence[Lesson]) -> Iterator[Sequence[Lesson]]:
    return (lessons[first : first + LESSONS_AT_ONCE] for first in range(0, len(lessons), LESSONS_AT_ONCE))


def read_afresh(connection: Connection, room_id: int, lessons: Sequence[Lesson]) -> Iterator[Happened]:
    """From the events and the first tries."""
    for piece in in_pieces(lessons):
        tries: dict[int, list[StoredTry]] = defaultdict(list)
        if with_tasks := [lesson.id for lesson in piece if lesson.with_tasks]:
            for each in load_tries(connection, room_id, with_tasks):
                tries[each.lesson].append(each)
        for lesson in piece:
            events = events_of(connection, room_id, table_rounds(lesson.rounds))
            yield Happened(lesson, list(events), tries[lesson.id])
