"""What rounds tell of each child: what they know, and have earned. A fact not tried counts for nothing."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter

from sqlalchemy import Connection, select

from potion_engine import events as ev
from potion_engine.desk import Desk, credited, taught
from potion_engine.earning import Earnings, earn
from potion_engine.facts import Fact, fact_of
from potion_engine.learner import Attempt
from potion_engine.recipes import values_of
from potion_server.learning.attempts import ROUNDS_AT_ONCE
from potion_server.storage.rounds import load_some_events
from potion_server.storage.schema import first_tries, rounds

_KINDS_READ = (ev.Joined, ev.Brewed, ev.CameLate, ev.Erred)

# A round's id, and its lesson.
Unlearnt = tuple[int, int]
# An answer's lesson, and whether it was right.
Answered = tuple[int, bool]


def evidence_in(events: Iterable[ev.Event], lesson: int) -> Iterator[tuple[int, Attempt]]:
    """Each child's first unaided try at each potion. A pair's tries are nobody's."""
    alone, tried = set(), set()
    for event in events:
        if isinstance(event, ev.Joined) and not event.bot and event.partner is None:
            alone.add(event.player)
        if not isinstance(event, ev.Brewed | ev.CameLate | ev.Erred) or event.player not in alone:
            continue
        if event.potion is None or (event.player, event.potion.id) in tried:
            continue
        tried.add((event.player, event.potion.id))
        if isinstance(event, ev.Erred):
            if fact := _fact_missed(event):
                yield event.player, Attempt(fact, False, 0, lesson, in_race=True)
        elif not event.after_glow and (
            fact := fact_of(event.potion.op, values_of(event.cards), event.potion.given)
        ):
            yield event.player, Attempt(fact, True, event.took_ms, lesson, in_race=True)


def answers_in(events: Iterable[ev.Event]) -> Iterator[tuple[int, bool]]:
    """Whether each unaided claim was right. A late one is as good as any, and a pair's counts for both."""
    partners, found = {}, set()
    for event in events:
        if isinstance(event, ev.Joined):
            partners[event.player] = event.partner
        if not isinstance(event, ev.Brewed | ev.CameLate | ev.Erred):
            continue
        if not isinstance(event, ev.Erred):
            if event.after_glow or (event.player, event.potion.id) in found:
                continue
            found.add((event.player, event.potion.id))
        for child in filter(None, (event.player, partners.get(event.player))):
            yield child, not isinstance(event, ev.Erred)


def unlearnt_rounds(
    connection: Connection, room_id: int, over: Sequence[int] | None = None
) -> list[Unlearnt]:
    """Oldest first. With `over`, only these of the rounds that are still on a table."""
    query = select(rounds.c.id, rounds.c.lesson).where(rounds.c.room_id == room_id, ~rounds.c.learnt)
    if over is not None:
        query = query.where(~rounds.c.on_table | rounds.c.id.in_(over))
    return [(id, lesson) for id, lesson in connection.execute(query.order_by(rounds.c.id))]


def in_pieces(unlearnt: Iterable[Unlearnt]) -> Iterator[list[Unlearnt]]:
    rest = iter(unlearnt)
    while piece := list(islice(rest, ROUNDS_AT_ONCE)):
        yield piece


def learn_from(
    connection: Connection,
    room_id: int,
    piece: Sequence[Unlearnt],
    desks: Mapping[int, Desk],
    players: Collection[int],
) -> dict[int, Desk]:
    """The desks of those of `players` who tried something in these rounds, as they are afterwards."""
    events = load_some_events(connection, room_id, [id for id, _ in piece], _KINDS_READ)
    changed: dict[int, Desk] = {}
    for id, lesson in piece:
        for player, attempt in evidence_in(events.get(id, ()), lesson):
            if player in players:
                desk = changed.get(player) or desks.get(player, Desk())
                changed[player] = taught(desk, attempt)
        for player, right in answers_in(events.get(id, ())):
            if player in players:
                changed[player] = credited(changed.get(player) or desks.get(player, Desk()), right, lesson)
    return changed


def learnt_rounds(connection: Connection, room_id: int) -> list[Unlearnt]:
    query = select(rounds.c.id, rounds.c.lesson).where(rounds.c.room_id == room_id, rounds.c.learnt)
    return [(id, lesson) for id, lesson in connection.execute(query.order_by(rounds.c.id))]


def race_answers(
    connection: Connection, room_id: int, piece: Sequence[Unlearnt]
) -> list[tuple[int, Answered]]:
    """Each with its child."""
    events = load_some_events(connection, room_id, [id for id, _ in piece], _KINDS_READ)
    return [
        (child, (lesson, right)) for id, lesson in piece for child, right in answers_in(events.get(id, ()))
    ]


def earnings_of(connection: Connection, room_id: int, player: int, raced: Iterable[Answered]) -> Earnings:
    """From a child's whole history. A lesson's tasks are taken to have come before its races."""
    own = (first_tries.c.room_id == room_id) & (first_tries.c.player == player)
    query = select(first_tries.c.lesson, first_tries.c.right).where(own).order_by(first_tries.c.n)
    earnings = Earnings()
    for lesson, right in sorted([*connection.execute(query), *raced], key=itemgetter(0)):
        earnings = earn(earnings, right, lesson)
    return earnings


def _fact_missed(erred: ev.Erred) -> Fact | None:
    """The one that the potion asks, if it has a given number. Else the one that the cards were taken for."""
    potion = erred.potion
    if potion is None or erred.reason != "sum":
        return None
    if potion.given is None:
        return fact_of(potion.op, values_of(erred.cards))
    return fact_of(potion.op, (abs(potion.number - potion.given),), potion.given)
