"""A player's place in a room, which outlives any socket."""

from collections import Counter

from potion_engine.moves import Verdict, refused
from potion_server.protocol import to_tablet
from potion_server.runtime.clock import Clock
from potion_server.runtime.limits import MOVES_AT_ONCE, MOVES_PER_SECOND, Budget
from potion_server.storage.verdicts import RecentVerdicts
from potion_server.table.link import Link
from potion_server.table.snapshot import Outfit


class Seat:
    def __init__(self, player: int, clock: Clock, verdicts: RecentVerdicts | None) -> None:
        self.player = player
        self.link: Link | None = None
        self.outfit = Outfit()
        self.away_since_ms = clock.now_ms()
        self.was_held = False  # by any tablet, since the room was loaded
        self.verdicts = verdicts or RecentVerdicts()
        self._copies_awaiting: Counter[str] = Counter()
        self._moves = Budget(clock, MOVES_PER_SECOND, MOVES_AT_ONCE)

    @property
    def connected(self) -> bool:
        return self.link is not None

    def may_ask(self) -> bool:
        """Whether the seat is within its limit, which all that it asks of the room counts against."""
        return self._moves.spend()

    def admit(self, move_id: str) -> bool:
        """Whether the move is new and must be judged. A repeat is answered with the first verdict."""
        self._copies_awaiting[move_id] += 1
        if self._copies_awaiting[move_id] > 1:
            return False
        if verdict := self.verdicts.get(move_id):
            self._tell(move_id, verdict)
        elif not self.may_ask():
            self.answer(move_id, refused("too_fast"))
        else:
            return True
        return False

    def answer(self, move_id: str, verdict: Verdict) -> None:
        self.verdicts.add(move_id, verdict)
        self._tell(move_id, verdict)

    def _tell(self, move_id: str, verdict: Verdict) -> None:
        for _ in range(self._copies_awaiting.pop(move_id, 0)):
            if self.link:
                self.link.send(to_tablet.Verdict(move_id, verdict.result, verdict.reason))
