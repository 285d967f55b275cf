"""The task that owns one table: it takes what is in the inbox, stores what follows, and then announces it."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from potion_engine import events as ev
from potion_engine.arbiter import Line
from potion_engine.moves import refused
from potion_server.protocol import wire
from potion_server.protocol.settings import Settings
from potion_server.runtime import metrics
from potion_server.runtime.clock import Timer
from potion_server.storage.nodes import NotHere
from potion_server.storage.rounds import Step
from potion_server.storage.store import DiskTrouble, settle
from potion_server.table.room_clock import RoomClock
from potion_server.table.seat import Seat
from potion_server.table.table import Table
from potion_server.table.views import View, table_view, you_view
from potion_server.words.refusal import Refusal

_log = logging.getLogger(__name__)

# Stores a table's step, given the table's number and the version that will show it.
Save = Callable[[int, int, Step], Awaitable[None]]


@dataclass(slots=True)
class _Move:
    seat: Seat
    message: wire.MoveMessage
    line: Line
    arrival: int


@dataclass(slots=True)
class _Order:
    carry_out: Callable[[Table, int], None]
    done: asyncio.Future[None]


class Host:
    def __init__(self, table: Table, clock: RoomClock, save: Save, on_change: Callable[[], None]) -> None:
        self.table = table
        self.trouble: Refusal | None = None  # why play is halted; the next order tries again
        self._clock = clock
        self._save = save
        self._on_change = on_change
        self._version = 0
        self._inbox: deque[_Move | _Order] = deque()
        self._seating: tuple[Sequence[Seat], Settings] | None = None
        self._needs_view = False
        self._woken = asyncio.Event()
        self._timer: Timer | None = None
        self._stopping = False
        self._task = asyncio.create_task(self._run(), name=f"table {table.number}")

    @property
    def phase(self) -> str:
        stored = self.table.ledger.stored
        if stored is None:
            return "lobby"
        return "paused" if self.trouble and stored.state.phase == "playing" else stored.state.phase

    @property
    def in_play(self) -> bool:
        return self.phase in ("playing", "paused")

    def view(self) -> View:
        return {**table_view(self.table, self._version, self._clock.now()), "phase": self.phase}

    def wake(self) -> None:
        self._woken.set()

    def refresh(self) -> None:
        self._needs_view = True
        self.wake()

    def seat(self, seats: Sequence[Seat], settings: Settings) -> None:
        self._seating = (seats, settings)
        self.refresh()

    def move(self, seat: Seat, message: wire.MoveMessage, line: Line) -> None:
        self._inbox.append(_Move(seat, message, line, self._clock.now()))
        self.wake()

    async def order(self, carry_out: Callable[[Table, int], None]) -> None:
        """Has `carry_out(table, at)` run in the host's task. Returns once its result is announced."""
        order = _Order(carry_out, asyncio.get_running_loop().create_future())
        self._inbox.append(order)
        self.refresh()
        await order.done

    async def stop(self) -> None:
        self._stopping = True
        self.wake()
        await self._task

    async def _run(self) -> None:
        while not self._stopping or self._inbox:
            await self._woken.wait()
            self._woken.clear()
            if self._timer:
                self._timer.cancel()
            try:
                await self._step()
            except Exception:
                _log.exception("Table %d could not announce its state", self.table.number)
        if self._timer:
            self._timer.cancel()

    async def _step(self) -> None:
        table = self.table
        batch, self._inbox = self._inbox, deque()
        needs_view, self._needs_view = self._needs_view, False
        if self._seating:
            seats, table.settings = self._seating
            table.seats, self._seating = {seat.player.id: seat for seat in seats}, None
        orders = [item for item in batch if isinstance(item, _Order)]
        outcomes: list[Refusal | None] = [self.trouble] * len(orders)

        if self.trouble is None or orders:
            try:
                outcomes = self._play(batch)
                needs_view = needs_view or bool(table.ledger.step.entries)
                version = self._version_to_show() if needs_view else self._version
                await self._commit(version)
                self._version, self.trouble = version, None
            except Exception as error:
                self._halt(error)
                outcomes, needs_view = [self.trouble] * len(orders), True
        if self.trouble:
            self._version = self._clock.next_version()
            self._refuse_all(batch)

        try:
            self._announce(needs_view)
        finally:
            for order, outcome in zip(orders, outcomes, strict=True):
                settle(order.done, outcome)
        if self.trouble is None and (wakes_at := table.wakes_at()) is not None:
            self._timer = self._clock.call_at(wakes_at, self.wake)

    def _play(self, batch: deque[_Move | _Order]) -> list[Refusal | None]:
        table, at = self.table, self._clock.now()
        if self.trouble and table.in_play and table.ledger.state.phase == "playing":
            # The pause that could not be stored when play halted.
            table.ledger.record(ev.Paused(), table.ledger.state.changed_at)
        table.catch_up(at)
        outcomes: list[Refusal | None] = []
        for item in batch:
            if isinstance(item, _Move):
                table.take(item.seat, item.message, item.line, item.arrival, at)
                continue
            try:
                item.carry_out(table, at)
                outcomes.append(None)
            except Refusal as refusal:
                outcomes.append(refusal)
        table.advance(at)
        return outcomes

    def _version_to_show(self) -> int:
        begun = self.table.ledger.step.begun
        return begun.id if begun else self._clock.next_version()

    async def _commit(self, version: int) -> None:
        ledger = self.table.ledger
        if step := ledger.step:
            await self._save(self.table.number, version, step)
            ledger.mark_stored(version)

    def _halt(self, error: Exception) -> None:
        if isinstance(error, DiskTrouble | NotHere):
            self.trouble = error
        else:
            _log.error("Table %d failed, and is paused", self.table.number, exc_info=error)
            self.trouble = Refusal("table_failed", 500, table=self.table.number)
        self.table.halt()

    def _refuse_all(self, batch: deque[_Move | _Order]) -> None:
        for item in batch:
            if isinstance(item, _Move):
                item.seat.answer(item.message.id, refused("paused"))

    def _announce(self, needs_view: bool) -> None:
        table = self.table
        view = wire.encode(self.view()) if needs_view else None
        standings = table.ledger.stored.state.players if table.ledger.stored else {}
        for player, seat in table.seats.items():
            if seat.link is None or seat.host is not self:
                continue
            # A tablet that connected during the commit gets its first view in the next step.
            if view:
                seat.link.show(view)
            elif seat.link.told is None:
                continue
            standing, pending = standings.get(player), table.pending_move(player)
            if seat.link.told != (told := (seat.player, seat.beside, standing, pending)):
                seat.link.told = told
                seat.link.send(you_view(seat, standing, pending))
            # The first round trip is measured at once, so that the first race is fair too.
            if not seat.link.pings_sent:
                seat.link.ping(self._clock.now())
        answers, table.answers = table.answers, []
        for (seat, move_id, arrival), verdict in answers:
            seat.answer(move_id, verdict)
            metrics.VERDICT_TIME.observe((self._clock.now() - arrival) / 1000)
        if needs_view:
            self._on_change()
