"""The task that owns a room's desks: it marks answers, sets tasks, stores both, and then announces them.

Desks belong to the room and not to a table, since a child changes tables in the middle of a task.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from random import Random
from typing import NamedTuple

from potion_engine.desk import Desk, SetTask, mark, with_new_task
from potion_engine.moves import BREWED, refused
from potion_server.learning.evidence import in_pieces, learn_from, unlearnt_rounds
from potion_server.protocol.from_tablet import Answer
from potion_server.room.duties import Duty, duty_of, task_view
from potion_server.room.roster import Roster
from potion_server.runtime.clock import Timer
from potion_server.storage.desks import DeskWork, FirstTry
from potion_server.storage.rounds import Ruling
from potion_server.storage.store import Store, settle
from potion_server.table.host import Host
from potion_server.table.link import Link
from potion_server.table.orders import Uncork
from potion_server.table.room_clock import RoomClock
from potion_server.table.seat import Seat
from potion_server.table.snapshot import Snapshot
from potion_server.words.refusal import Refusal

TRY_AGAIN_AFTER_MS = 2000

_log = logging.getLogger(__name__)


class Classroom(NamedTuple):
    """What a room lends its tutor."""

    clock: RoomClock
    store: Store
    seats: Mapping[int, Seat]
    roster: Callable[[], Roster]
    hosts: Callable[[], Mapping[int, Host]]
    save: Callable[[DeskWork], Awaitable[None]]
    on_change: Callable[[], None]


class _Answered(NamedTuple):
    seat: Seat
    answer: Answer
    arrival: int


class Tutor:
    def __init__(self, desks: Mapping[int, Desk], room: Classroom, rng: Random) -> None:
        self.desks = desks  # only what has been stored
        self.working_since: dict[int, int] = {}  # of those who have a task: when it last changed
        self._room = room
        self._rng = rng
        self._inbox: list[_Answered] = []
        self._told: dict[int, tuple[Link, object]] = {}
        self._noticed: dict[int, object] = {}
        self._has_rounds_to_read = True
        self._waiting: list[asyncio.Future[None]] = []
        self._woken = asyncio.Event()
        self._retry: Timer | None = None
        self._stopping = False
        self._task = asyncio.create_task(self._run(), name="tutor")
        self.wake()

    @property
    def cauldron(self) -> int:
        """The tasks that children have finished in this lesson."""
        roster = self._room.roster()
        return sum(self.desk_of(child).done_in(roster.lesson) for child in roster.children)

    def desk_of(self, player: int) -> Desk:
        return self.desks.get(player) or Desk()

    def wake(self) -> None:
        self._woken.set()

    def notice(self, table: Snapshot) -> None:
        """Most of a table's changes are deals, which change nobody's task."""
        standings = table.state.players.values() if table.state and table.state.rules.even else ()
        links = [self._room.seats[player].link for player in table.connected if player in self._room.seats]
        bearing = (table.phase, table.round_id, links, [(each.corks, each.corked) for each in standings])
        if self._noticed.get(table.number) != bearing:
            self._noticed[table.number] = bearing
            self._has_rounds_to_read |= table.phase == "over"
            self.wake()

    def answer(self, seat: Seat, answer: Answer) -> None:
        self._inbox.append(_Answered(seat, answer, self._room.clock.now()))
        self.wake()

    async def catch_up(self) -> None:
        """Returns once the desks hold all that finished rounds have shown, or that has failed."""
        if self._stopping:
            return
        self._waiting.append(done := asyncio.get_running_loop().create_future())
        self.wake()
        await done

    async def stop(self) -> None:
        self._stopping = True
        self.wake()
        await self._task

    async def _run(self) -> None:
        while not self._stopping or self._inbox or self._waiting:
            await self._woken.wait()
            self._woken.clear()
            if self._retry:
                self._retry.cancel()
                self._retry = None
            batch, waiting, self._inbox, self._waiting = self._inbox, self._waiting, [], []
            rulings = [Ruling(seat.player, answer.id, refused("paused")) for seat, answer, _ in batch]
            # Each goes ahead whatever became of the last, so that tablets are always shown what is stored.
            with self._trying_again_on_failure():
                await self._read_rounds()
            with self._trying_again_on_failure():
                rulings = await self._work_through(batch)
            with self._trying_again_on_failure():
                self._announce()
            for (seat, _, _), ruling in zip(batch, rulings, strict=True):
                seat.answer(ruling.move, ruling.verdict)
            for done in waiting:
                settle(done, None)

    @contextmanager
    def _trying_again_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not isinstance(error, Refusal):
                _log.exception("A room's tasks failed, and will be tried again")
            if not self._stopping and not self._retry:
                self._retry = self._room.clock.call_at(self._room.clock.now() + TRY_AGAIN_AFTER_MS, self.wake)

    async def _read_rounds(self) -> None:
        """Learns from the rounds that have ended. After an upgrade, that is all that were ever played."""
        if not self._has_rounds_to_read or self._stopping:
            return
        self._has_rounds_to_read = False
        store, roster = self._room.store, self._room.roster()
        tables = [host.snapshot for host in self._room.hosts().values()]
        over = [table.round_id for table in tables if table.round_id and table.phase == "over"]
        try:
            for piece in in_pieces(await store.read(partial(unlearnt_rounds, room_id=roster.id, over=over))):
                if self._stopping:
                    return  # the rest waits for the next load
                read = partial(
                    learn_from, room_id=roster.id, piece=piece, desks=self.desks, players=roster.players
                )
                await self._save(DeskWork(await store.read(read), rounds_learnt=[id for id, _ in piece]))
        except Exception:
            self._has_rounds_to_read = True
            raise

    async def _work_through(self, batch: Sequence[_Answered]) -> list[Ruling]:
        work = DeskWork()
        corked = [(each.seat.player, cork) for each in batch if (cork := self._mark(each, work))]
        # First, so that whoever is told that their cork is right can shout at once.
        await asyncio.gather(*(self._uncork(player, *cork) for player, cork in corked))
        clock = self._room.clock
        for player, (_, duty) in self._duties().items():
            desk = work.desks.get(player) or self.desk_of(player)
            if duty.purpose and not _task_for(duty, desk):
                work.desks[player] = with_new_task(
                    desk, duty.purpose, clock.next_version(), clock.now(), self._rng
                )
        if work:
            await self._save(work)
        return work.rulings

    def _mark(self, answered: _Answered, work: DeskWork) -> tuple[int, int] | None:
        """Returns the cork that the answer has done, if any."""
        player, answer, roster = answered.seat.player, answered.answer, self._room.roster()
        desk, duty = work.desks.get(player) or self.desk_of(player), self._duty_of(player)
        in_hand = _task_for(duty, desk)
        if in_hand is None or in_hand.n != answer.n:
            verdict = refused("stale")
        elif duty.paused:
            verdict = refused("paused")
        else:
            is_alone = roster.partner_of(roster.player(player)) is None
            work.desks[player], verdict, evidence = mark(
                desk, answer.cards, answer.took_ms, answered.arrival, is_alone
            )
            if evidence:
                work.first_tries.append(FirstTry(player, answer.n, self._room.clock.unix_ms(), evidence))
        work.rulings.append(Ruling(player, answer.id, verdict))
        return in_hand.purpose.cork if in_hand and verdict == BREWED else None

    async def _uncork(self, player: int, round_id: int, cork: int) -> None:
        for host in list(self._room.hosts().values()):
            if host.snapshot.in_play and host.snapshot.round_id == round_id:
                with suppress(Refusal):  # the table is halted, and the cork is asked again when it goes on
                    await host.order(Uncork(player, cork))

    async def _save(self, work: DeskWork) -> None:
        await self._room.save(work)
        known = self._room.roster().players
        self.desks = {id: desk for id, desk in {**self.desks, **work.desks}.items() if id in known}

    def _duty_of(self, player: int) -> Duty:
        roster = self._room.roster()
        child = roster.players.get(player)
        host = self._room.hosts().get(child.seated_at or 0) if child else None
        return duty_of(child, roster, host.snapshot) if child and host else Duty()

    def _duties(self) -> dict[int, tuple[Link, Duty]]:
        """Of those who are connected."""
        seats = self._room.seats.items()
        return {player: (seat.link, self._duty_of(player)) for player, seat in seats if seat.link}

    def _announce(self) -> None:
        told_before, since, self._told, self.working_since = self._told, self.working_since, {}, {}
        cauldron, lesson, changed = self.cauldron, self._room.roster().lesson, False
        for player, (link, duty) in self._duties().items():
            if not duty.has_tasks and player not in told_before:
                continue
            desk = self.desk_of(player)
            in_hand = _task_for(duty, desk)
            # The cauldron comes with each task. It is news in itself only when all are looking at it.
            self._told[player] = (link, (in_hand, duty, duty.finale and cauldron))
            is_news = self._told[player] != told_before.get(player)
            if is_news:
                link.send(task_view(in_hand, duty, desk.done_in(lesson), cauldron))
            if in_hand and not duty.paused:
                self.working_since[player] = self._room.clock.now() if is_news else since[player]
            changed |= is_news
        if changed:
            self._room.on_change()


def _task_for(duty: Duty, desk: Desk) -> SetTask | None:
    return desk.in_hand if desk.in_hand and desk.in_hand.purpose == duty.purpose else None
