"""Sums up lessons, so that a report need not read their events and tries again."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial, reduce
from itertools import groupby
from operator import itemgetter

from sqlalchemy import Connection

from potion_engine.learner import Attempt, Knowledge, learn
from potion_engine.strands import FACTS
from potion_server.learning.attempts import attempts_in
from potion_server.learning.evidence import evidence_in
from potion_server.learning.known import Known
from potion_server.learning.lessons import Happened, Lesson, in_pieces, load_lessons, read_afresh
from potion_server.learning.played import played_in
from potion_server.learning.reading import read_in_worker
from potion_server.learning.summary import FORMAT, ClassSummary, child_data, class_data, known_from
from potion_server.storage.rooms import RoomRecord
from potion_server.storage.rounds import load_lengths
from potion_server.storage.store import Store
from potion_server.storage.summaries import WHOLE_CLASS, SummaryRow, save_summaries, summaries_before

# Each takes about a tenth of a second. Any more are worth a worker.
MOST_IN_A_THREAD = 5


async def lessons_due(store: Store, room: RoomRecord, with_open: bool = False) -> list[Lesson]:
    lessons = await store.read(partial(load_lessons, room=room))
    return [lesson for lesson in lessons if not lesson.summary and (lesson.is_over or with_open)]


async def sum_lessons(
    store: Store, room: RoomRecord, children: Collection[int], lessons: Sequence[Lesson]
) -> None:
    """In order, and each in a commit of its own. So if this is cut short, what it has done stands."""
    for piece in in_pieces(lessons):
        work = partial(summaries_of, room_id=room.id, children=set(children), lessons=piece)
        rows = await (read_in_worker(store, work) if len(lessons) > MOST_IN_A_THREAD else store.read(work))
        for _, of_lesson in groupby(rows, lambda row: row.lesson):
            await store.write_between_commits(partial(save_summaries, room=room, rows=list(of_lesson)))


def summaries_of(
    connection: Connection, room_id: int, children: Collection[int], lessons: Sequence[Lesson]
) -> list[SummaryRow]:
    rows: list[SummaryRow] = []
    latest: dict[int, SummaryRow] = {}  # of those that are yet to be stored
    for happened in read_afresh(connection, room_id, lessons):
        lesson = happened.lesson
        rounds = (attempts_in(played.game, events) for played, events in happened.rounds)
        everyone, evidence = played_in(rounds, happened.tries), _evidence(connection, room_id, happened)
        pairs = [((who[0], who[1]), played) for who, played in everyone.items() if len(who) == 2]
        summary = ClassSummary(FORMAT, lesson.is_over, len(happened.rounds), pairs)
        rows.append(SummaryRow(WHOLE_CLASS, lesson.id, lesson.started_at, class_data(summary)))
        for child in children:
            if played := everyone.get((child,)):
                stored = summaries_before(connection, room_id, child, lesson.id, lesson.started_at)
                knowledge = reduce(learn, evidence[child], _knowledge_in(stored, latest.get(child)))
                data = child_data(played, Known.of(knowledge))
                latest[child] = SummaryRow(child, lesson.id, lesson.started_at, data)
                rows.append(latest[child])
    return rows


def _knowledge_in(stored: Iterator[SummaryRow], unstored: SummaryRow | None) -> Knowledge:
    """By the newest that can be read."""
    rows = [unstored, *(row for row in stored if row.lesson != unstored.lesson)] if unstored else stored
    readable = filter(None, (known_from(row.data) for row in sorted(rows, key=lambda row: -row.at)))
    return next((known.knowledge for known in readable), Knowledge())


def _evidence(connection: Connection, room_id: int, happened: Happened) -> dict[int, list[Attempt]]:
    """Each child's, in the order that their desk learnt from it: a round's all at once, when it ended."""
    lesson, lengths = (
        happened.lesson.id,
        load_lengths(connection, room_id, [r.id for r, _ in happened.rounds]),
    )
    timed = [
        (played.started_at + lengths[played.id], child, attempt)
        for played, events in happened.rounds
        for child, attempt in evidence_in(events, lesson)
    ]
    timed += (
        (each.at, each.player, Attempt(FACTS[each.fact], each.right, each.took_ms, lesson))
        for each in happened.tries
        if each.fact in FACTS
    )
    by_child = defaultdict(list)
    for _, child, attempt in sorted(timed, key=itemgetter(0)):
        by_child[child].append(attempt)
    return by_child
