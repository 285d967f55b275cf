"""The task that owns one table: it takes what is in the inbox, stores what follows, and then announces it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from potion_engine.arbiter import Line
from potion_engine.events import Erred
from potion_engine.moves import refused
from potion_server.protocol import frames
from potion_server.protocol.from_tablet import Call, MoveMessage, Shout
from potion_server.protocol.table_view import TableView
from potion_server.protocol.to_tablet import Probe
from potion_server.runtime import metrics
from potion_server.runtime.clock import Timer
from potion_server.storage.nodes import NotHere
from potion_server.storage.rounds import Ruling, Step
from potion_server.storage.store import DiskTrouble, settle
from potion_server.table.hiding import for_tablet_of
from potion_server.table.link import Link
from potion_server.table.orders import Order, Tap
from potion_server.table.room_clock import RoomClock
from potion_server.table.seat import Seat
from potion_server.table.snapshot import Company, Snapshot
from potion_server.table.table import Sitter, Table
from potion_server.table.views import Viewer, you_view
from potion_server.words.refusal import Refusal

_log = logging.getLogger(__name__)


class Venue(NamedTuple):
    """What a room lends its hosts."""

    clock: RoomClock
    seats: Mapping[int, Seat]
    save: Callable[[int, int, Step], Awaitable[None]]  # given the table's number and the version to show
    on_change: Callable[[Snapshot], None]
    has_a_dealer: bool  # someone who can resume a round
    catching_up: asyncio.Lock  # held by a table while it lays more of a whole pile


class _Moved(NamedTuple):
    tap: Tap
    seat: Seat
    arrival: int


class _Ordered(NamedTuple):
    order: Order
    done: asyncio.Future[None]


class Host:
    snapshot: Snapshot

    def __init__(self, number: int, table: Table, company: Company, venue: Venue) -> None:
        self._number = number
        self._table = table
        self._company = company
        self._venue = venue
        self._viewer = Viewer()
        self._version = 0
        self._trouble: Refusal | None = None
        self._stepped_at = venue.clock.now()
        self._slept = False
        self._inbox: list[_Moved | _Ordered] = []
        self._unanswered: dict[tuple[int, str], _Moved] = {}
        # By player: where the last `you` went, and its makings.
        self._told: dict[int, tuple[Link, object]] = {}
        self._needs_view = True
        self._woken = asyncio.Event()
        self._wakes_at: int | None = None
        self._timer: Timer | None = None
        self._stopping = False
        self._task = asyncio.create_task(self._run(), name=f"table {number}")
        self._publish(company)
        self._woken.set()

    def view(self) -> TableView:
        return self._viewer.view(self.snapshot, self._venue.clock.now())

    def line_cleared(self) -> None:
        # Most answers to a probe change nothing, since another rival is still awaited.
        if self._table.wakes_at() != self._wakes_at:
            self._woken.set()

    def look_at_the_clock(self) -> None:
        """A table with no timer must learn of a gap too."""
        if self._trouble is None and self._venue.clock.stood_still_from(self._stepped_at) is not None:
            self._woken.set()

    def refresh(self) -> None:
        self._needs_view = True
        self._woken.set()

    def seat(self, company: Company) -> None:
        if company != self._company:
            self._company = company
            self._told = {player: told for player, told in self._told.items() if player in company.members}
            self.refresh()

    def move(self, seat: Seat, message: MoveMessage, line: Line) -> None:
        arrival = self._venue.clock.now()
        claimed, seen = (message.at, message.seen) if isinstance(message, Shout | Call) else (None, None)
        tap = Tap(seat.player, message.id, message.move, line.clamp(claimed, arrival), seen)
        self._inbox.append(_Moved(tap, seat, arrival))
        self._woken.set()

    async def order(self, order: Order) -> None:
        """Returns once its result is announced."""
        done = asyncio.get_running_loop().create_future()
        self._inbox.append(_Ordered(order, done))
        self.refresh()
        await done

    async def stop(self) -> None:
        self._stopping = True
        self._woken.set()
        await self._task

    async def _run(self) -> None:
        stepped_at = 0
        while not self._stopping or self._inbox:
            await self._woken.wait()
            self._woken.clear()
            if self._timer:
                self._timer.cancel()
            # Tables that are behind take turns, or each turn of the loop would hold a slice of them all.
            is_behind = self._wakes_at is not None and self._wakes_at <= stepped_at and not self._inbox
            try:
                async with self._venue.catching_up if is_behind else nullcontext():
                    stepped_at = self._venue.clock.now()
                    await self._step()
            except Exception:
                _log.exception("Table %d could not announce its state", self._number)
        if self._timer:
            self._timer.cancel()

    async def _step(self) -> None:
        clock, company = self._venue.clock, self._company
        batch, self._inbox = self._inbox, []
        needs_view, self._needs_view = self._needs_view, False
        if needs_view:
            self._publish(company)  # who sits here need not wait for the commit
        orders = [item.done for item in batch if isinstance(item, _Ordered)]
        self._unanswered |= {(m.tap.player, m.tap.id): m for m in batch if isinstance(m, _Moved)}
        rulings: Sequence[Ruling] = ()
        refusals: Sequence[Refusal | None] = ()
        mistakes: dict[int, Erred] = {}

        if self._trouble is None or orders:
            try:
                version = clock.next_version()
                step, refusals = self._play(company, batch, version)
                needs_view = needs_view or bool(step.entries)
                version = version if needs_view else self._version
                if step:
                    await self._venue.save(self._number, version, step)
                self._table.mark_stored(version)
                self._slept = self._slept and self._table.is_paused
                self._version, self._trouble, rulings = version, None, step.rulings
                mistakes = {e.event.player: e.event for e in step.entries if isinstance(e.event, Erred)}
            except Exception as error:
                self._halt(error)
                needs_view = True
        if self._trouble:
            self._version, refusals = clock.next_version(), [self._trouble] * len(orders)
            rulings = [Ruling(*move, refused("paused")) for move in self._unanswered]

        try:
            self._announce(company, needs_view, mistakes)
        finally:
            self._answer(rulings)
            for done, refusal in zip(orders, refusals, strict=True):
                settle(done, refusal)
        self._wakes_at = self._table.wakes_at()
        if self._trouble is None and self._wakes_at is not None:
            self._timer = clock.call_at(self._wakes_at, self._woken.set)

    def _play(
        self, company: Company, batch: Sequence[_Moved | _Ordered], version: int
    ) -> tuple[Step, list[Refusal | None]]:
        links = self._links(company)
        sitters = {
            player: Sitter(links[player].line if player in links else None, member.partner_id)
            for player, member in company.members.items()
        }
        inbox = [item[0] for item in batch]
        at = self._venue.clock.now()
        if (began := self._venue.clock.stood_still_from(self._stepped_at)) is not None:
            self._slept |= self._table.leave_out(began, None if self._venue.has_a_dealer else at)
        self._stepped_at = at
        outcome = self._table.step(company.settings, sitters, inbox, at, version)
        for player, stamp in outcome.probes:
            links[player].send(Probe(stamp))
        return outcome.step, outcome.refusals

    def _halt(self, error: Exception) -> None:
        if isinstance(error, DiskTrouble | NotHere):
            self._trouble = error
        else:
            _log.error("Table %d failed, and is paused", self._number, exc_info=error)
            self._trouble = Refusal("table_failed", 500, table=self._number)
        self._table.halt()

    def _links(self, company: Company) -> dict[int, Link]:
        """Of those who are connected, and have not left the table since `company` was taken."""
        seats, still_here = self._venue.seats, self._company.members
        return {id: link for id in company.members if id in still_here and (link := seats[id].link)}

    def _publish(self, company: Company) -> None:
        round_id, state, _ = self._table.stored or (None, None, 0)
        connected = tuple(self._links(company))
        seats, members = self._venue.seats, company.members
        children = (id for member in members.values() for id in (member.player.id, member.partner_id))
        outfits = {id: seats[id].outfit for id in children if id and id in seats}
        self.snapshot = Snapshot(
            self._number,
            company,
            connected,
            self._version,
            round_id,
            state,
            self._trouble,
            self._slept,
            outfits,
        )

    def _announce(self, company: Company, needs_view: bool, mistakes: Mapping[int, Erred]) -> None:
        view = for_all = None
        if needs_view:
            self._publish(company)
            view = self.view()
            for_all = None if company.settings.hide_scores else frames.encode(view)
        standings = self.snapshot.state.players if self.snapshot.state else {}
        told_before, self._told = self._told, {}
        for player, link in self._links(company).items():
            told = told_before.get(player)
            # A tablet that connected during the commit gets its first view in the next step.
            if view:
                link.show(for_all or frames.encode(for_tablet_of(player, view, company)))
            elif told is None or told[0] is not link:
                continue
            standing = standings.get(player)
            if standing and player in mistakes:
                # A brew in the same step has lifted the mute, but the child must still be shown why.
                standing = standing._replace(mistake=mistakes[player])
            member = company.members[player]
            presents = sum(self.snapshot.outfit_of(id).presents for id in (player, member.partner_id))
            makings = (member, standing, self._table.pending_move(player), presents)
            self._told[player] = (link, makings)
            if told != (link, makings):
                link.send(you_view(*makings))
            # The first round trip is measured at once, so that the first race is fair too.
            if not link.pings_sent:
                link.ping(self._venue.clock.now())
        if needs_view:
            self._venue.on_change(self.snapshot)

    def _answer(self, rulings: Sequence[Ruling]) -> None:
        for player, move_id, verdict in rulings:
            _, seat, arrival = self._unanswered.pop((player, move_id))
            seat.answer(move_id, verdict)
            metrics.VERDICT_TIME.observe((self._venue.clock.now() - arrival) / 1000)
