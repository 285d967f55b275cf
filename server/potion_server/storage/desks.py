"""Children's desks, and their first tries at tasks, as stored."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from sys import intern
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, func, select, update

from potion_engine.desk import Desk
from potion_engine.learner import Attempt
from potion_server.storage.inserting import Insert, Row
from potion_server.storage.nodes import check_epochs
from potion_server.storage.rounds import Ruling, verdict_rows
from potion_server.storage.schema import desks, first_tries, players, rounds, verdicts

_DECODER = msgspec.json.Decoder(Desk)
# A child may have been erased while their answer was on its way here. And a first try is there already if a
# commit that reported failure did reach the disk.
_SAVE_DESKS = Insert(desks, replacing=True, of_a_player=True)
_SAVE_TRIES = Insert(first_tries, replacing=True, of_a_player=True)
_SAVE_VERDICTS = Insert(verdicts, of_a_player=True)


class FirstTry(NamedTuple):
    player: int
    n: int
    unix_ms: int
    attempt: Attempt


class StoredTry(NamedTuple):
    player: int
    lesson: int
    at: int
    fact: str
    right: bool
    took_ms: int


@dataclass(slots=True)
class DeskWork:
    """What has changed at a room's desks since their last commit."""

    desks: dict[int, Desk] = field(default_factory=dict)
    first_tries: list[FirstTry] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    rounds_learnt: Sequence[int] = ()

    def __bool__(self) -> bool:
        return bool(self.desks or self.rulings or self.rounds_learnt)


class DeskWrite(NamedTuple):
    room_id: int
    epoch: int
    work: DeskWork


def load_desks(connection: Connection, room_id: int) -> dict[int, Desk]:
    rows = connection.execute(select(desks.c.player, desks.c.data).where(desks.c.room_id == room_id))
    return {player: _sharing_names(_DECODER.decode(data)) for player, data in rows}


def _sharing_names(desk: Desk) -> Desk:
    """After a year a desk names a thousand facts and things, and its own copies would be most of its size."""

    def keyed(counts: dict[str, int]) -> dict[str, int]:
        return {intern(name): count for name, count in counts.items()}

    def listed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(intern, names))

    known, book = desk.knowledge, desk.book
    return replace(
        desk,
        knowledge=replace(
            known, today=keyed(known.today), earlier=keyed(known.earlier), scores=keyed(known.scores)
        ),
        book=replace(book, bottles=listed(book.bottles), finished=listed(book.finished)),
        wardrobe=replace(desk.wardrobe, things=listed(desk.wardrobe.things)),
    )


def lessons_with_tasks(connection: Connection, room_id: int, first: int) -> dict[int, int]:
    """When the first try was made in each lesson that has one, from the lesson `first` on."""
    query = select(first_tries.c.lesson, func.min(first_tries.c.at)).where(_tries_from(room_id, first))
    return dict(connection.execute(query.group_by(first_tries.c.lesson)).all())


def load_tries(connection: Connection, room_id: int, lessons: Collection[int]) -> list[StoredTry]:
    """Each child's are in the order that they were made."""
    query = select(*(first_tries.c[name] for name in StoredTry._fields)).order_by(first_tries.c.n)
    query = query.where(_tries_from(room_id, min(lessons)), first_tries.c.lesson.in_(lessons))
    return list(map(StoredTry._make, connection.execute(query)))


def _tries_from(room_id: int, lesson: int) -> ColumnElement[bool]:
    """A child's `n` rises from lesson to lesson, so the key finds these without reading earlier ones."""
    earlier = first_tries.alias()
    of_child = (earlier.c.room_id == players.c.room_id) & (earlier.c.player == players.c.id)
    last_before = select(earlier.c.n).where(of_child, earlier.c.lesson < lesson).order_by(earlier.c.n.desc())
    return (
        (players.c.room_id == room_id)
        # With the sum, SQLite cannot choose to go through the tries first.
        & (first_tries.c.room_id == players.c.room_id + 0)
        & (first_tries.c.player == players.c.id + 0)
        & (first_tries.c.n > func.coalesce(last_before.limit(1).correlate(players).scalar_subquery(), -1))
        & (first_tries.c.lesson >= lesson)
    )


def save_desk_work(connection: Connection, writes: Sequence[DeskWrite]) -> None:
    """Many rooms' work, in few statements."""
    if connection.dialect.name != "sqlite":
        check_epochs(connection, {(write.room_id, write.epoch) for write in writes})
    desk_rows: list[Row] = []
    try_rows: list[Row] = []
    ruling_rows: list[Row] = []
    for room_id, _, work in writes:
        desk_rows += [(room_id, id, msgspec.json.encode(desk).decode()) for id, desk in work.desks.items()]
        try_rows += [_try_row(room_id, first_try) for first_try in work.first_tries]
        ruling_rows += verdict_rows(room_id, work.rulings)
        if work.rounds_learnt:
            learnt = (rounds.c.room_id == room_id) & rounds.c.id.in_(work.rounds_learnt)
            connection.execute(update(rounds).where(learnt).values(learnt=True))
    _SAVE_DESKS.run(connection, desk_rows)
    _SAVE_TRIES.run(connection, try_rows)
    _SAVE_VERDICTS.run(connection, ruling_rows)


def _try_row(room_id: int, first_try: FirstTry) -> Row:
    player, n, unix_ms, attempt = first_try
    return room_id, player, n, attempt.lesson, unix_ms, str(attempt.fact), attempt.right, attempt.took_ms
