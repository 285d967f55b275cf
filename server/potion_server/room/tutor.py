"""The task that owns a room's desks: it marks answers, sets tasks, stores both, and then announces them.

Desks belong to the room and not to a table, since a child changes tables in the middle of a task.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from random import Random, SystemRandom
from typing import NamedTuple

from potion_engine.desk import Desk, SetTask, credited, mark, with_new_task, with_race_sums
from potion_engine.moves import BREWED, refused
from potion_engine.week import Today, Week, week_on
from potion_server.learning.evidence import in_pieces, learn_from, unlearnt_rounds
from potion_server.protocol.from_tablet import Answer, BookMessage, OpenBook
from potion_server.room import back_pay
from potion_server.room.books import OpenBooks, as_asked, readers_at
from potion_server.room.duties import Duty, duty_of, task_view
from potion_server.room.race_sums import RaceSums
from potion_server.room.roster import Roster
from potion_server.room.sums_ticker import SumsTicker
from potion_server.runtime.clock import Timer
from potion_server.storage.desks import DeskWork, FirstTry
from potion_server.storage.rounds import Ruling
from potion_server.storage.store import Store, settle
from potion_server.table.host import Host
from potion_server.table.link import Link
from potion_server.table.orders import Uncork
from potion_server.table.room_clock import RoomClock
from potion_server.table.seat import Seat
from potion_server.table.snapshot import Outfit, Snapshot
from potion_server.words.refusal import Refusal

TRY_AGAIN_AFTER_MS = 2000

_NEW_DESK = Desk()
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
        self.open_books = OpenBooks(room.seats)
        self._room = room
        # A task takes some fifty draws and is no secret, so none is worth a system call.
        self._rng = Random() if isinstance(rng, SystemRandom) else rng
        self._inbox: list[_Answered] = []
        self._asked: list[tuple[int, BookMessage]] = []
        self._due: set[int] = set()  # those whose task, or whose duty to have one, may have changed
        self._told: dict[int, tuple[Link, object]] = {}
        self._racing = RaceSums()
        self._ticker = SumsTicker(room.clock, lambda: self.sums)
        self._week = max((desk.week for desk in desks.values()), default=Week())
        self._unpaid = back_pay.unpaid(desks, room.roster())
        self._noticed: dict[int, object] = {}
        self._has_rounds_to_read = True
        self._waiting: list[asyncio.Future[None]] = []
        self._woken = asyncio.Event()
        self._retry: Timer | None = None
        self._stopping = False
        self._task = asyncio.create_task(self._run(), name="tutor")
        self._dress(desks)
        self.wake()

    @property
    def cauldron(self) -> int:
        """The tasks that children have finished in this lesson."""
        return sum(desk.done for desk in self._desks_at_work())

    @property
    def sums(self) -> int:
        """The cauldron's tasks, and the right sums of this lesson's races."""
        lesson = self._room.roster().lesson
        racing = sum(each.sums for each in self._racing.of() if each.lesson == lesson)
        return racing + sum(desk.done + desk.raced for desk in self._desks_at_work())

    @property
    def week(self) -> Week:
        return self._week_with(sum(each.sums for each in self._racing.of()))

    def desk_of(self, player: int) -> Desk:
        return self.desks.get(player) or _NEW_DESK

    def wake(self) -> None:
        """Has it look at every child."""
        self._wake_for(*self._room.seats, *self._told)

    def notice(self, table: Snapshot) -> None:
        """Most of a table's changes are deals, which change nobody's task."""
        self._racing.notice(table, self._room.roster())
        self._ticker.tell_soon()
        standings = table.state.players.values() if table.state and table.state.rules.even else ()
        links = [self._room.seats[player].link for player in table.connected if player in self._room.seats]
        bearing = (table.phase, table.round_id, links, [(each.corks, each.corked) for each in standings])
        if self._noticed.get(table.number) != bearing:
            self._noticed[table.number] = bearing
            self._has_rounds_to_read |= table.phase == "over"
            self._wake_for(*table.company.members)

    def answer(self, seat: Seat, answer: Answer) -> None:
        self._inbox.append(_Answered(seat, answer, self._room.clock.now()))
        self._wake_for(seat.player)

    def ask(self, seat: Seat, message: BookMessage) -> None:
        if isinstance(message, OpenBook):
            if message.open:
                self.open_books.open(seat)
            elif not self.open_books.close(seat):
                return
            if seat.player in self.working_since:
                self.working_since[seat.player] = self._room.clock.now()
        self._asked.append((seat.player, message))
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
        self._ticker.stop()

    def _wake_for(self, *players: int) -> None:
        self._due.update(players)
        self._woken.set()

    def _desks_at_work(self) -> list[Desk]:
        """Children's, in this lesson."""
        roster = self._room.roster()
        lesson, players = roster.lesson, roster.players
        desks = self.desks.items()
        return [
            desk for id, desk in desks if desk.lesson == lesson and id in players and not players[id].teacher
        ]

    async def _run(self) -> None:
        while not self._stopping or self._inbox or self._waiting:
            await self._woken.wait()
            self._woken.clear()
            if self._retry:
                self._retry.cancel()
                self._retry = None
                self._due.update(self._room.seats, self._told)
            due, self._due = self._due, set()
            batch, waiting, self._inbox, self._waiting = self._inbox, self._waiting, [], []
            rulings = [Ruling(seat.player, answer.id, refused("paused")) for seat, answer, _ in batch]
            # Each goes ahead whatever became of the last, so that tablets are always shown what is stored.
            with self._trying_again_on_failure():
                await self._pay_for_history()
                await self._read_rounds()
            with self._trying_again_on_failure():
                rulings = await self._work_through(batch, due)
            with self._trying_again_on_failure():
                self._announce(due)
                self.open_books.show(self._room.roster(), self.desk_of)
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

    async def _pay_for_history(self) -> None:
        if self._unpaid and not self._stopping:
            room = self._room
            await self._save(
                DeskWork(await back_pay.paid(self._unpaid, self.desks, room.roster(), room.store))
            )
            self._unpaid = []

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
                work = DeskWork(await store.read(read), rounds_learnt=[id for id, _ in piece])
                raced = self._racing.of(work.rounds_learnt)
                for lesson, player, sums in raced:
                    work.desks[player] = with_race_sums(self._desk_in(work, player), sums, lesson)
                await self._save(work, sum(each.sums for each in raced))
        except Exception:
            self._has_rounds_to_read = True
            raise

    async def _work_through(self, batch: Sequence[_Answered], due: Collection[int]) -> list[Ruling]:
        work, asked, self._asked = DeskWork(), self._asked, []
        corked = [(each.seat.player, cork) for each in batch if (cork := self._mark(each, work))]
        # First, so that whoever is told that their cork is right can shout at once.
        await asyncio.gather(*(self._uncork(player, *cork) for player, cork in corked))
        for player, message in asked:
            self._do_as_asked(player, message, work)
        clock = self._room.clock
        for player, (_, duty) in self._duties(due).items():
            desk = self._desk_in(work, player)
            if duty.purpose and not _task_for(duty, desk):
                work.desks[player] = with_new_task(
                    desk, duty.purpose, clock.next_version(), clock.now(), self._rng
                )
        self._keep_the_week(work)
        if work:
            right = (each.player for each in work.rulings if each.verdict == BREWED)
            await self._save(work, sum(map(self._is_a_child, right)))
        return work.rulings

    def _is_a_child(self, player: int) -> bool:
        known = self._room.roster().players.get(player)
        return known is not None and not known.teacher

    def _desk_in(self, work: DeskWork, player: int) -> Desk:
        return work.desks.get(player) or self.desk_of(player)

    def _do_as_asked(self, seat: int, message: BookMessage, work: DeskWork) -> None:
        child = seat if isinstance(message, OpenBook) or message.player is None else message.player
        if any(each.id == child for each in readers_at(self._room.roster(), seat)):
            desk = self._desk_in(work, child)
            if (after := as_asked(desk, message, self._room.clock.now(), self._rng)) != desk:
                work.desks[child] = after

    def _keep_the_week(self, work: DeskWork) -> None:
        """The desk that held its latest total may have gone with its child."""
        if any(map(self._is_a_child, work.desks)):
            return
        children = self._room.roster().children
        is_held = any(desk.week == self._week for id, desk in self.desks.items() if id in children)
        if children and not is_held and self._week != Week():
            heir = next(iter(children))
            work.desks[heir] = self._desk_in(work, heir)

    def _week_with(self, more: int) -> Week:
        roster = self._room.roster()
        children = sum(not (each.removed or each.teacher) for each in roster.players.values())
        today = Today(self._room.clock.unix_ms(), roster.lesson, children, roster.has_warm_up)
        return week_on(today, self._week, more)

    def _mark(self, answered: _Answered, work: DeskWork) -> tuple[int, int] | None:
        """Returns the cork that the answer has done, if any."""
        player, answer, roster = answered.seat.player, answered.answer, self._room.roster()
        desk, duty = self._desk_in(work, player), self._duty_of(player)
        in_hand = _task_for(duty, desk)
        if in_hand is None or in_hand.n != answer.n:
            verdict = refused("stale")
        elif duty.paused:
            verdict = refused("paused")
        else:
            partner = roster.partner_of(roster.player(player))
            work.desks[player], verdict, evidence = mark(
                desk, answer.cards, answer.took_ms, answered.arrival, is_alone=partner is None
            )
            if partner and verdict.result != "refused" and not in_hand.wrong_tries:
                shared = self._desk_in(work, partner.id)
                work.desks[partner.id] = credited(shared, verdict == BREWED, roster.lesson)
            if evidence:
                work.first_tries.append(FirstTry(player, answer.n, self._room.clock.unix_ms(), evidence))
        work.rulings.append(Ruling(player, answer.id, verdict))
        return in_hand.purpose.cork if in_hand and verdict == BREWED else None

    async def _uncork(self, player: int, round_id: int, cork: int) -> None:
        for host in list(self._room.hosts().values()):
            if host.snapshot.in_play and host.snapshot.round_id == round_id:
                with suppress(Refusal):  # the table is halted, and the cork is asked again when it goes on
                    await host.order(Uncork(player, cork))

    async def _save(self, work: DeskWork, sums: int = 0) -> None:
        """`sums` are those that it adds to the class's week."""
        week = self._week_with(sums) if sums else self._week
        now = self._room.clock.unix_ms()
        work.desks = {
            id: replace(
                desk,
                week=week,
                worked_at=now if desk.has_more_sums_than(self.desk_of(id)) else desk.worked_at,
            )
            for id, desk in work.desks.items()
        }
        await self._room.save(work)
        self._week = week
        self._racing.forget(work.rounds_learnt)
        known = self._room.roster().players
        self.desks = {id: desk for id, desk in {**self.desks, **work.desks}.items() if id in known}
        self._dress(work.desks)

    def _dress(self, desks: Mapping[int, Desk]) -> None:
        """Has the tables show what these children now wear, and the presents that wait for them."""
        for player, desk in desks.items():
            seat, outfit = self._room.seats.get(player), Outfit(desk.wardrobe.outfit, desk.presents)
            if seat and seat.outfit != outfit:
                seat.outfit = outfit
                for host in self._room.hosts().values():
                    if player in host.snapshot.outfits:
                        host.refresh()

    def _duty_of(self, player: int) -> Duty:
        roster = self._room.roster()
        child = roster.players.get(player)
        host = self._room.hosts().get(child.seated_at or 0) if child else None
        if not (child and host):
            return Duty()
        seat = self._room.seats.get(player)
        return duty_of(child, roster, host.snapshot, bool(seat and seat.link and seat.link.next_child))

    def _duties(self, players: Collection[int]) -> dict[int, tuple[Link, Duty]]:
        """Of those of them who are connected."""
        seats = (seat for player in sorted(players) if (seat := self._room.seats.get(player)))
        return {seat.player: (seat.link, self._duty_of(seat.player)) for seat in seats if seat.link}

    def _announce(self, due: Collection[int]) -> None:
        roster = self._room.roster()
        if roster.routine and roster.routine.stage == "finale":
            due = {*due, *self._told}
        told_before = {player: self._told.pop(player) for player in due if player in self._told}
        since = {player: self.working_since.pop(player) for player in due if player in self.working_since}
        sums_before = {link: self._ticker.told.pop(link, 0) for link, _ in told_before.values()}
        cauldron, sums, lesson, changed = self.cauldron, self.sums, roster.lesson, False
        for player, (link, duty) in self._duties(due).items():
            if not duty.has_tasks and player not in told_before:
                continue
            desk = self.desk_of(player)
            in_hand = _task_for(duty, desk)
            # The cauldron comes with each task. It is news in itself only when all are looking at it.
            self._told[player] = (link, (in_hand, duty, duty.finale and (sums, desk.sums_in(lesson))))
            is_news = self._told[player] != told_before.get(player)
            if is_news:
                link.send(task_view(in_hand, duty, desk, lesson, cauldron, sums))
            if in_hand and in_hand.purpose.why == "warm_up":
                self._ticker.told[link] = sums if is_news else sums_before[link]
            if in_hand and not duty.paused:
                self.working_since[player] = self._room.clock.now() if is_news else since[player]
            changed |= is_news
        if changed:
            self._room.on_change()
        self._ticker.tell_soon()


def _task_for(duty: Duty, desk: Desk) -> SetTask | None:
    return desk.in_hand if desk.in_hand and desk.in_hand.purpose == duty.purpose else None
