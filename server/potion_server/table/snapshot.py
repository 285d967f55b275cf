"""A table as everyone but its host knows it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from potion_engine.state import Round
from potion_server.protocol.settings import Settings
from potion_server.protocol.table_view import Phase
from potion_server.storage.rooms import Player
from potion_server.words.refusal import Refusal

IN_PLAY: tuple[Phase, ...] = ("playing", "paused")


class Member(NamedTuple):
    player: Player
    partner: Player | None = None
    beside: Player | None = None

    @property
    def partner_id(self) -> int | None:
        return self.partner.id if self.partner else None


class Outfit(NamedTuple):
    """What a table shows of a child's desk."""

    wears: tuple[str, ...] = ()
    presents: int = 0


class Company(NamedTuple):
    """What a room tells one of its tables. `members` are by id, in the order that they sat down."""

    settings: Settings
    members: Mapping[int, Member]


class Snapshot(NamedTuple):
    """It holds only what has been stored."""

    number: int
    company: Company
    connected: tuple[int, ...] = ()
    version: int = 0
    round_id: int | None = None
    state: Round | None = None
    trouble: Refusal | None = None  # why play is halted; the next order tries again
    slept: bool = False  # it is paused because the machine stood still
    outfits: Mapping[int, Outfit] = MappingProxyType({})  # of the members and their partners

    def outfit_of(self, player: int | None) -> Outfit:
        return self.outfits.get(player or 0, Outfit())

    @property
    def phase(self) -> Phase:
        if self.state is None:
            return "lobby"
        return "paused" if self.trouble and self.state.phase == "playing" else self.state.phase

    @property
    def moved(self) -> list[int]:
        """Those who have made a move in the round, and their partners."""
        standings = self.state.players.items() if self.state else ()
        return [child for id, each in standings if each.tries for child in (id, each.partner) if child]

    @property
    def in_play(self) -> bool:
        return self.phase in IN_PLAY
