"""One table's round twice over: as it is being played, and as far as it has been stored."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from potion_engine import events as ev
from potion_engine.applying import apply, begin
from potion_engine.state import LaidCard, OpenPotion, Round, Spread
from potion_server.storage.rounds import Entry, RoundRecord, Step, StoredEvent


class Progress(NamedTuple):
    round_id: int
    state: Round
    events: int


class _Shown(NamedTuple):
    """A spread, from the first version that showed it. Tuples take a fraction of the memory of its dicts."""

    version: int
    potions: tuple[OpenPotion, ...]
    cards: tuple[LaidCard, ...]
    glow: tuple[int, ...]


class Ledger:
    def __init__(self) -> None:
        self.playing: Progress | None = None
        self.stored: Progress | None = None
        self.step = Step()
        self._shown: list[_Shown] = []
        self._over_version: int | None = None

    @property
    def state(self) -> Round:
        assert self.playing
        return self.playing.state

    def restore(self, round_id: int, history: Sequence[StoredEvent]) -> None:
        for count, (version, at, event) in enumerate(history, start=1):
            state = begin(event, at) if isinstance(event, ev.Started) else apply(self.state, event, at)
            self.playing = Progress(round_id, state, count)
            self.mark_stored(version)

    def begin(self, record: RoundRecord, started: ev.Started, at: int) -> None:
        self.clear()
        self.step.begun = record
        self.step.entries.append(Entry(record.id, 0, at, started))
        self.playing = Progress(record.id, begin(started, at), 1)

    def record(self, event: ev.Change, at: int) -> None:
        assert self.playing
        round_id, state, count = self.playing
        self.playing = Progress(round_id, apply(state, event, at), count + 1)
        self.step.entries.append(Entry(round_id, count, at, event))

    def clear(self) -> None:
        """Takes the round off the table. Its events stay in the store."""
        self.step.cleared = True
        self.playing = None

    def mark_stored(self, version: int) -> None:
        if self.step.cleared:
            self._shown, self._over_version = [], None
        before, self.stored, self.step = self.stored, self.playing, Step()
        if self.playing is None:
            return
        spread = self.state.spread
        if before is None or before.state.spread is not spread:
            self._shown.append(
                _Shown(version, (*spread.potions.values(),), (*spread.cards.values(),), spread.glow)
            )
        if self.state.phase == "over" and self._over_version is None:
            self._over_version = version

    def roll_back(self) -> None:
        self.playing, self.step = self.stored, Step(overwrites=True)

    def spread_seen(self, version: int) -> Spread:
        index = bisect_right(self._shown, version, key=lambda shown: shown.version)
        if index == 0 or self.step.cleared:
            return self.state.spread
        _, potions, cards, glow = self._shown[index - 1]
        by_id = {opened.potion.id: opened for opened in potions}, {laid.card.id: laid for laid in cards}
        return Spread(self.state.rules.colour, *by_id, glow)

    def showed_the_end(self, version: int) -> bool:
        return self._over_version is not None and version >= self._over_version
