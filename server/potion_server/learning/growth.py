"""What each child knows now, and what they knew after each lesson."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from potion_engine.desk import Desk
from potion_server.learning.evidence import in_pieces, learn_from, unlearnt_rounds
from potion_server.learning.known import Known
from potion_server.learning.lessons import Lesson
from potion_server.learning.needs import Place
from potion_server.learning.summary import known_from
from potion_server.storage.desks import load_desks
from potion_server.storage.rooms import Player
from potion_server.storage.summaries import load_summaries


class Moment(NamedTuple):
    """After a lesson that began `at`. One below 1 was in the class that the child came from."""

    at: int
    lesson: int
    known: Known


def read_places(connection: Connection, room_id: int, children: Mapping[int, Player]) -> dict[int, Place]:
    """A round is learnt from when it ends, so what it has shown so far is added here."""
    desks = load_desks(connection, room_id)
    for piece in in_pieces(unlearnt_rounds(connection, room_id)):
        desks |= learn_from(connection, room_id, piece, desks, children)
    return {id: Place(desks.get(id, Desk()).knowledge, child.step) for id, child in children.items()}


def read_moments(
    connection: Connection, room_id: int, child: int, place: Place, lessons: Sequence[Lesson]
) -> list[Moment]:
    """Oldest first. The last is by the child's desk, so that it agrees with every other figure."""
    moments = {
        id: Moment(at, id, known)
        for id, at, data in load_summaries(connection, room_id, child)
        if (known := known_from(data))
    }
    now = Known.of(place.knowledge)
    for lesson in lessons:
        if lesson.id == place.knowledge.lesson:
            moments[lesson.id] = Moment(lesson.started_at, lesson.id, now)
    ordered = sorted(moments.values(), key=lambda moment: (moment.at, moment.lesson))
    return ordered[:-1] + [last._replace(known=now) for last in ordered[-1:]]


def class_growth(everyone: Collection[Sequence[Moment]]) -> list[tuple[int, int]]:
    """After each of the class's own lessons, the mean count of secure facts of those who have begun."""
    own = {moment.at for moments in everyone for moment in moments if moment.lesson > 0}
    timeline = sorted(
        (moment.at, child, moment.known.secure)
        for child, moments in enumerate(everyone)
        for moment in moments
    )
    latest, means = {}, {}
    for at, child, secure in timeline:
        latest[child] = secure
        if at in own:
            means[at] = (2 * sum(latest.values()) + len(latest)) // (2 * len(latest))
    return list(means.items())
