"""One class as it runs: the task through which every change passes, and that keeps its tables in step."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import replace
from functools import partial, wraps
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from potion_engine.desk import Desk
from potion_server.protocol.routine import Routine
from potion_server.room.attendance import Attendance
from potion_server.room.bookkeeper import Bookkeeper
from potion_server.room.changes import tablets
from potion_server.room.roster import Roster
from potion_server.room.stopwatch import Stopwatch
from potion_server.room.tutor import Classroom, Tutor
from potion_server.runtime.clock import Clock
from potion_server.storage.counts import Counts
from potion_server.storage.desks import DeskWork, DeskWrite, save_desk_work
from potion_server.storage.nodes import NotHere
from potion_server.storage.rooms import RoomRecord, save_room
from potion_server.storage.rounds import Step, StepWrite, save_steps
from potion_server.storage.store import DiskTrouble, Store, Work, settle
from potion_server.storage.verdicts import RecentVerdicts
from potion_server.table.host import Host, Venue
from potion_server.table.orders import BackToLobby
from potion_server.table.room_clock import RoomClock
from potion_server.table.snapshot import Snapshot
from potion_server.table.table import Table
from potion_server.words.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

LOOK_AT_THE_CLOCK_MS = 1000

_log = logging.getLogger(__name__)


class Watcher:
    """A page that shows the room."""

    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self.urgent = asyncio.Event()  # by more than play at a table: a teacher may be waiting to see it


class Room:
    def __init__(
        self,
        roster: Roster,
        verdicts: Mapping[int, RecentVerdicts],
        tables: Mapping[int, Table],
        counts: Counts,
        desks: Mapping[int, Desk],
        store: Store,
        clock: Clock,
        rng: Random,
        keep_time: Callable[["Room"], Awaitable[None]],
    ) -> None:
        """`keep_time` is the job that moves the routine on."""
        self._stored = roster
        self._store = store
        self.rng = rng
        self.counts = counts
        self.clock = RoomClock(clock, roster.epoch)
        given = {player: verdicts.get(player) for player in roster.players}
        self.attendance = Attendance(roster.code, given, clock, self.clock, self._presence_changed)
        self.old_browser: str | None = None
        self.watchers: set[Watcher] = set()
        self.closed: Refusal | None = None  # what to tell whoever still asks
        self._venue = Venue(
            self.clock,
            self.attendance.seats,
            self._save_step,
            self._table_changed,
            not roster.practice,
            asyncio.Lock(),
        )
        self.hosts = {
            n: Host(n, tables[n], company, self._venue) for n, company in roster.companies(tables).items()
        }
        self._jobs: asyncio.Queue[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any]]] = asyncio.Queue()
        self._task = asyncio.create_task(self._run(), name="room")
        lent = Classroom(
            self.clock,
            store,
            self.attendance.seats,
            lambda: self._stored,
            lambda: self.hosts,
            self._save_desk_work,
            partial(self.changed, False),
        )
        self.tutor = Tutor(desks, lent, rng)
        self.stopwatch = Stopwatch(
            self.clock, self._has_children, partial(self._queue_unasked, partial(keep_time, self))
        )
        self.stopwatch.follow(roster, self.clock.now())
        self._tell_hosts()
        self._watch_the_clock()
        self._bookkeeper = Bookkeeper(store, lambda: self._stored)
        self._bookkeeper.follow()

    @property
    def record(self) -> RoomRecord:
        return self._stored

    @property
    def roster(self) -> Roster:
        """The class as it is stored, with its tables as they stand now."""
        tables = {number: host.snapshot.phase for number, host in self.hosts.items()}
        moved = frozenset(player for host in self.hosts.values() for player in host.snapshot.moved)
        resting = tablets.resting(self._stored, self.attendance.offline)
        practised = frozenset(
            player for player, desk in self.tutor.desks.items() if desk.done or desk.earnings.credit
        )
        return replace(self._stored, tables=tables, moved=moved, practised=practised, resting=resting)

    def host_of(self, player: int) -> Host | None:
        known = self._stored.players.get(player)
        return self.hosts.get(known.seated_at or 0) if known else None

    def changed(self, urgent: bool = True) -> None:
        for watcher in self.watchers:
            watcher.changed.set()
            if urgent:
                watcher.urgent.set()

    async def change(
        self, change: Callable[Concatenate[Roster, P], Roster], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Makes one of `changes`, in its turn."""

        async def job() -> None:
            before = self.roster
            if (after := change(before, *args, **kwargs)) is not before:
                await self.save(after)

        await self.ask(job)

    async def save(self, roster: Roster, in_the_same_commit: Work[None] | None = None) -> None:
        """Stores the roster, and only then makes it so. It is for a job that is running in its turn."""
        for number, host in self.hosts.items():
            if (host.snapshot.phase, roster.tables.get(number)) == ("over", "lobby"):
                await host.order(BackToLobby())
        saved_at = self.clock.now()
        before, roster = self._stored.players, self._timed(roster).as_stored(self.clock.unix_ms())
        changed = [player for id, player in roster.players.items() if before.get(id) != player]
        erased = before.keys() - roster.players.keys()

        def write(connection: Connection) -> None:
            save_room(connection, roster, changed, erased)
            if in_the_same_commit:
                in_the_same_commit(connection)

        await self._kept(self._store.write(write))

        self._stored = roster
        self._bookkeeper.follow()
        self.stopwatch.follow(roster, saved_at)
        self.tutor.wake()
        self.counts.count_from(roster.counted_from)
        self.attendance.follow(roster.players)
        for player in changed:
            if player.removed:
                self.attendance.evict(player.id, Refusal("removed", 403))
        self._tell_hosts()
        await self._close_empty_tables()

    async def ask(self, job: Callable[[], Awaitable[T]]) -> T:
        if self.closed:
            raise self.closed
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait((job, done))
        return await done

    async def close(self, why: Refusal) -> None:
        """Finishes the jobs in hand, takes no more, and lets every tablet go."""
        self.closed = why
        await self._jobs.join()
        self._task.cancel()
        await self.tutor.stop()
        await asyncio.gather(*(host.stop() for host in self.hosts.values()))
        self._let_tablets_go(why)

    def abandon(self) -> None:
        """Announces nothing more. The tablets come back, here or elsewhere, to what the database holds."""
        self.closed = NotHere()
        self._let_tablets_go(self.closed)

    def _let_tablets_go(self, why: Refusal) -> None:
        self._clock_timer.cancel()
        self.stopwatch.stop()
        self._bookkeeper.stop()
        self.attendance.dismiss(why)
        self.changed()

    async def _kept(self, writing: Awaitable[None]) -> None:
        try:
            await writing
        except (DiskTrouble, NotHere):
            # A commit whose answer was lost on the network may have happened, so memory is no guide.
            if self._store.database.shared:
                self.abandon()
            raise

    async def _save_step(self, table: int, version: int, step: Step) -> None:
        write = StepWrite(self.record.id, self.record.epoch, table, version, step)
        await self._kept(self._store.write_with_others(save_steps, write))
        self.counts.add_step(table, step)

    async def _save_desk_work(self, work: DeskWork) -> None:
        write = DeskWrite(self.record.id, self.record.epoch, work)
        await self._kept(self._store.write_with_others(save_desk_work, write))

    def _timed(self, roster: Roster) -> Roster:
        """With the routine's time brought up to date. Like a round, it pauses if the machine has slept."""
        if roster.routine is None or roster.routine is not self._stored.routine:
            return roster
        routine = Routine(roster.routine.stage, self.stopwatch.elapsed_ms)
        return replace(roster, routine=routine, paused=roster.paused or self.stopwatch.slept)

    def _queue_unasked(self, job: Callable[[], Awaitable[None]]) -> None:
        if not self.closed and self._jobs.empty():
            done = asyncio.get_running_loop().create_future()
            done.add_done_callback(_log_a_fault)
            self._jobs.put_nowait((job, done))

    def _table_changed(self, table: Snapshot) -> None:
        self.tutor.notice(table)
        self.changed(urgent=False)

    def _watch_the_clock(self) -> None:
        self._clock_timer = self.clock.call_at(self.clock.now() + LOOK_AT_THE_CLOCK_MS, self._watch_the_clock)
        for host in self.hosts.values():
            host.look_at_the_clock()

    async def _run(self) -> None:
        while True:
            job, done = await self._jobs.get()
            try:
                settle(done, await job())
            except Exception as error:
                settle(done, error)
            self._jobs.task_done()
            self.changed()

    def _has_children(self) -> bool:
        return any(seat.player in self._stored.children for seat in self.attendance.holders.values())

    def _presence_changed(self, player: int | None) -> None:
        if self.stopwatch.awaits_children:
            self.stopwatch.follow(self._stored, self.clock.now())
        if player and (host := self.host_of(player)):
            host.refresh()
        self.changed()

    def _tell_hosts(self) -> None:
        companies = self._stored.companies(sorted(self.roster.tables_in_use | self.hosts.keys()))
        self.hosts = {
            number: self.hosts.get(number) or Host(number, Table(self.rng), company, self._venue)
            for number, company in companies.items()
        }
        for number, company in companies.items():
            self.hosts[number].seat(company)

    async def _close_empty_tables(self) -> None:
        for number in self.hosts.keys() - self.roster.tables_in_use:
            if self.hosts[number].snapshot.phase != "lobby":
                await self.hosts[number].order(BackToLobby())
            await self.hosts.pop(number).stop()


def _log_a_fault(done: asyncio.Future[None]) -> None:
    if (error := done.exception()) and not isinstance(error, Refusal):
        _log.error("A room's routine failed, and will be tried again", exc_info=error)


def in_turn(
    job: Callable[Concatenate[Room, P], Awaitable[T]],
) -> Callable[Concatenate[Room, P], Coroutine[Any, Any, T]]:
    """Runs a job in the room's own task, so that no two overlap."""

    @wraps(job)
    async def queued(room: Room, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await room.ask(lambda: job(room, *args, **kwargs))

    return queued
