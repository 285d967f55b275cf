"""One class: its seats and tables, and the task through which every change to them passes."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from dataclasses import dataclass
from functools import partial, wraps
from random import Random
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from potion_engine.moves import Verdict
from potion_server.protocol.settings import Settings
from potion_server.runtime.clock import Clock, Timer
from potion_server.runtime.network import Network
from potion_server.storage.nodes import NotHere
from potion_server.storage.rooms import Player, RoomRecord, save_room
from potion_server.storage.rounds import Step, StepWrite, save_steps
from potion_server.storage.store import DiskTrouble, Store, settle
from potion_server.table.host import Host
from potion_server.table.link import PING_EVERY_MS, Link
from potion_server.table.room_clock import RoomClock
from potion_server.table.seat import Seat
from potion_server.table.table import Table
from potion_server.words.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")
Players = dict[int, Player]

# A timer can fire a little early, and must not then fire again for the same moment.
EARLY_TIMER_MS = 20


@dataclass(frozen=True, slots=True)
class World:
    """What all rooms share."""

    clock: Clock
    store: Store
    network: Network
    rng: Random


@dataclass(frozen=True, slots=True)
class SeatRequest:
    """A tablet that waits for the teacher to give it a seat which is in use."""

    player: int
    link: Link


class Watcher:
    """A page that shows the room."""

    def __init__(self) -> None:
        self.changed = asyncio.Event()
        self.urgent = asyncio.Event()  # by more than play at a table: a teacher may be waiting to see it


class Room:
    def __init__(
        self,
        world: World,
        record: RoomRecord,
        players: Iterable[Player] = (),
        verdicts: Mapping[int, dict[str, Verdict]] | None = None,
        tables: Iterable[Table] = (),
    ) -> None:
        self.world = world
        self.record = record
        self.clock = RoomClock(world.clock, record.epoch)
        self.seats = {p.id: Seat(p, world.clock, (verdicts or {}).get(p.id, {})) for p in players}
        self.holders: dict[Link, Seat] = {}
        self.requests: dict[int, SeatRequest] = {}
        self.old_browser: str | None = None
        self.watchers: set[Watcher] = set()
        self.used_ms = world.clock.now_ms()
        self.closed: Refusal | None = None  # what to tell whoever still asks
        self.hosts = {table.number: self._host_for(table) for table in tables}
        self._told: dict[int, object] = {}
        self._jobs: asyncio.Queue[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any]]] = asyncio.Queue()
        self._task = asyncio.create_task(self._run(), name="room")
        self._ping_timer = self._next_ping()
        self._tell_hosts()

    @property
    def players(self) -> Players:
        """A copy to change and hand to `save`."""
        return {id: seat.player for id, seat in self.seats.items()}

    @property
    def in_play(self) -> bool:
        return any(host.in_play for host in self.hosts.values())

    def seat_of(self, player: int) -> Seat:
        if player not in self.seats:
            raise Refusal("no_such_player", 404)
        return self.seats[player]

    def host_of(self, table: int) -> Host:
        if table not in self.hosts:
            raise Refusal("no_such_table", 404, table=table)
        return self.hosts[table]

    def settings_at(self, table: int) -> Settings:
        return self.record.settings.at_table(self.record.table_settings.get(table, {}))

    def is_claimed(self, player: Player) -> bool:
        return player.lesson == self.record.lesson

    def changed(self, urgent: bool = True) -> None:
        for watcher in self.watchers:
            watcher.changed.set()
            if urgent:
                watcher.urgent.set()

    async def save(self, players: Players | None = None, **changes: Any) -> None:
        """Stores the room with these players and these fields changed, and only then makes it so."""
        before = self.players
        players = before if players is None else players
        changed = [player for id, player in players.items() if before.get(id) != player]
        erased = before.keys() - players.keys()
        next_player = max([self.record.next_player, *(id + 1 for id in players)])
        record = replace(
            self.record, active_at=self.world.clock.unix_ms(), next_player=next_player, **changes
        )
        await self._stored(
            self.world.store.write(partial(save_room, record=record, changed=changed, erased=erased))
        )

        self.record = record
        for id in erased:
            self.seats.pop(id).host = None
        for player in changed:
            if player.id not in self.seats:
                self.seats[player.id] = Seat(player, self.world.clock, {})
            self.seats[player.id].player = player
        self._tell_hosts()
        await self._close_empty_tables()

    def attach(self, seat: Seat, link: Link) -> None:
        """The newest socket holds the seat."""
        self.evict(seat, Refusal("replaced"))
        seat.link = link
        self.holders[link] = seat
        self._presence_changed(seat)

    def detach(self, link: Link) -> None:
        self.requests = {id: request for id, request in self.requests.items() if request.link is not link}
        if seat := self.holders.pop(link, None):
            seat.link = None
            seat.away_since_ms = self.used_ms = self.world.clock.now_ms()
            self._presence_changed(seat)
        self.changed()

    def evict(self, seat: Seat, why: Refusal) -> None:
        if link := seat.link:
            self.detach(link)
            link.close(why)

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
        self._ping_timer.cancel()
        await asyncio.gather(*(host.stop() for host in self.hosts.values()))
        self._let_tablets_go(why)

    def abandon(self) -> None:
        """Announces nothing more. The tablets come back, here or elsewhere, to what the database holds."""
        self.closed = NotHere()
        self._let_tablets_go(self.closed)

    def _links(self) -> list[Link]:
        return [*self.holders, *(request.link for request in self.requests.values())]

    def _next_ping(self) -> Timer:
        # Each room has its own moment, by its code, or rooms loaded together would ping in one long burst.
        clock = self.world.clock
        wait_ms = (int(self.record.code) - clock.now_ms()) % PING_EVERY_MS
        return clock.call_later(wait_ms + PING_EVERY_MS * (wait_ms < EARLY_TIMER_MS), self._ping_all)

    def _ping_all(self) -> None:
        self._ping_timer = self._next_ping()
        at = self.clock.now()
        for link in self._links():
            # One that has a seat but no view yet gets its first ping with that view.
            if link.pings_sent or link not in self.holders:
                link.ping(at)

    def _let_tablets_go(self, why: Refusal) -> None:
        for link in self._links():
            link.close(why)
        self.changed()

    async def _stored(self, writing: Awaitable[None]) -> None:
        try:
            await writing
        except (DiskTrouble, NotHere):
            # A commit whose answer was lost on the network may have happened, so memory is no guide.
            if self.world.store.database.shared:
                self.abandon()
            raise

    async def _save_step(self, table: int, version: int, step: Step) -> None:
        write = StepWrite(self.record.id, self.record.epoch, table, version, step)
        await self._stored(self.world.store.write_with_others(save_steps, write))

    async def _run(self) -> None:
        while True:
            job, done = await self._jobs.get()
            try:
                settle(done, await job())
            except Exception as error:
                settle(done, error)
            self._jobs.task_done()
            self.changed()

    def _presence_changed(self, seat: Seat) -> None:
        if seat.host:
            seat.host.refresh()

    def _host_for(self, table: Table) -> Host:
        return Host(table, self.clock, self._save_step, lambda: self.changed(urgent=False))

    def _tables_in_use(self) -> set[int]:
        seated = {seat.player.table for seat in self.seats.values() if not seat.player.removed}
        playing = {number for number, host in self.hosts.items() if host.in_play}
        return {number for number in seated | playing if number is not None} or {1}

    def _tell_hosts(self) -> None:
        for number in self._tables_in_use() - self.hosts.keys():
            self.hosts[number] = self._host_for(Table(number, self.settings_at(number), self.world.rng))
        self.hosts = dict(sorted(self.hosts.items()))
        players = self.players
        for seat in self.seats.values():
            seat.partner, seat.beside = (
                players.get(id or 0) for id in (seat.player.partner, seat.player.beside)
            )
            seat.host = None if seat.player.removed else self.hosts.get(seat.player.table or 0)
        for number, host in self.hosts.items():
            seats = sorted((s for s in self.seats.values() if s.host is host), key=lambda s: s.player.sat)
            settings = self.settings_at(number)
            told = (settings, [(seat.player, seat.partner, seat.beside) for seat in seats])
            if self._told.get(number) != told:
                self._told[number] = told
                host.seat(seats, settings)

    async def _close_empty_tables(self) -> None:
        for number in self.hosts.keys() - self._tables_in_use():
            if self.hosts[number].phase != "lobby":
                await self.hosts[number].order(Table.clear)
            del self._told[number]
            await self.hosts.pop(number).stop()


def in_turn(
    job: Callable[Concatenate[Room, P], Awaitable[T]],
) -> Callable[Concatenate[Room, P], Coroutine[Any, Any, T]]:
    """Runs a change to a room in the room's own task, so that no two overlap."""

    @wraps(job)
    async def queued(room: Room, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await room.ask(lambda: job(room, *args, **kwargs))

    return queued
