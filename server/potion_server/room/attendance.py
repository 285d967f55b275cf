"""A room's tablets: which holds which seat, and which wait for one. None of it is stored."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from potion_server.protocol.to_tablet import Waiting
from potion_server.runtime.clock import Clock, Timer
from potion_server.storage.verdicts import RecentVerdicts
from potion_server.table.link import PING_EVERY_MS, Link
from potion_server.table.room_clock import RoomClock
from potion_server.table.seat import Seat
from potion_server.words.refusal import Refusal

# A child who has been offline for this long is left out when tables are made, and seated on return.
ABSENT_AFTER_MS = 120_000
# A timer can fire a little early, and must not then fire again for the same moment.
EARLY_TIMER_MS = 20


class SeatRequest(NamedTuple):
    """A tablet that waits for the teacher to give it a seat which is in use."""

    player: int
    link: Link
    beside: int | None


class Attendance:
    def __init__(
        self,
        code: str,
        verdicts: Mapping[int, RecentVerdicts | None],
        clock: Clock,
        room_clock: RoomClock,
        on_change: Callable[[int | None], None],
    ) -> None:
        """`on_change` is given the player who came or went, or None for a tablet that had no seat."""
        self.seats = {player: Seat(player, clock, given) for player, given in verdicts.items()}
        self.holders: dict[Link, Seat] = {}
        self.requests: dict[int, SeatRequest] = {}
        self.used_ms = clock.now_ms()  # when the room was last asked for, or left
        self._code = code
        self._clock = clock
        self._room_clock = room_clock
        self._on_change = on_change
        self._ping_timer = self._next_ping()

    @property
    def offline(self) -> list[int]:
        return [player for player, seat in self.seats.items() if not seat.connected]

    @property
    def absent(self) -> list[int]:
        long_ago = self._clock.now_ms() - ABSENT_AFTER_MS
        return [player for player in self.offline if self.seats[player].away_since_ms <= long_ago]

    def follow(self, players: Collection[int]) -> None:
        """Gives each player a seat, and sends away the tablets of those who have been erased."""
        for erased in self.seats.keys() - players:
            self.evict(erased, Refusal("bad_token", 403))
            self.turn_down(erased)
            del self.seats[erased]
        self.seats |= {
            player: Seat(player, self._clock, None) for player in players if player not in self.seats
        }

    def attach(self, player: int, link: Link) -> None:
        """The newest socket holds the seat."""
        self.evict(player, Refusal("replaced"))
        self.seats[player].link, self.seats[player].was_held = link, True
        self.holders[link] = self.seats[player]
        self._on_change(player)

    def detach(self, link: Link) -> None:
        self.requests = {id: request for id, request in self.requests.items() if request.link is not link}
        if seat := self.holders.pop(link, None):
            seat.link = None
            seat.away_since_ms = self.used_ms = self._clock.now_ms()
        self._on_change(seat.player if seat else None)

    def evict(self, player: int, why: Refusal) -> None:
        if link := self.seats[player].link:
            self.detach(link)
            link.close(why)

    def ask_the_teacher(self, player: int, link: Link, beside: int | None) -> None:
        self.turn_down(player)  # one request for each seat, so that they cannot pile up
        if not link.closed:
            self.requests[self._room_clock.next_version()] = SeatRequest(player, link, beside)
            link.send(Waiting())

    def turn_down(self, player: int) -> None:
        for request in list(self.requests.values()):
            if request.player == player:
                self.detach(request.link)
                request.link.close(Refusal("not_approved", 403))

    def dismiss(self, why: Refusal) -> None:
        """Lets every tablet go, for good."""
        self._ping_timer.cancel()
        for link in self._links():
            link.close(why)

    def _links(self) -> list[Link]:
        return [*self.holders, *(request.link for request in self.requests.values())]

    def _next_ping(self) -> Timer:
        # Each room has its own moment, by its code, or rooms loaded together would ping in one long burst.
        wait_ms = (int(self._code) - self._clock.now_ms()) % PING_EVERY_MS
        return self._clock.call_later(wait_ms + PING_EVERY_MS * (wait_ms < EARLY_TIMER_MS), self._ping_all)

    def _ping_all(self) -> None:
        self._ping_timer = self._next_ping()
        at = self._room_clock.now()
        for link in self._links():
            # One that has a seat but no view yet gets its first ping with that view.
            if link.pings_sent or link not in self.holders:
                link.ping(at)
