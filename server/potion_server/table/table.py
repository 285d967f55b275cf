"""One table's play, step by step: bots and the arbiter around the engine. No socket, and no waiting."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from potion_engine import events as ev
from potion_engine import flow
from potion_engine.arbiter import Arbiter, Line
from potion_engine.bots import Bot
from potion_engine.corks import cork_in_hand
from potion_engine.game import Claim, NotNow
from potion_engine.games import game_of
from potion_engine.moves import Verdict, refused
from potion_engine.sight import sight_of
from potion_engine.state import Round
from potion_server.protocol.settings import Settings
from potion_server.storage.rounds import RoundRecord, Ruling, Step, StoredEvent
from potion_server.table.ledger import Ledger, Progress
from potion_server.table.orders import BackToLobby, Obey, Order, Start, Tap, Uncork
from potion_server.words.refusal import Refusal

# A slow game whose cards brew nothing lays its whole pile. Other tables get their turn in between.
MOST_TIMED_EVENTS_AT_ONCE = 24


class Sitter(NamedTuple):
    line: Line | None  # None while the child is offline
    partner: int | None = None


class Outcome(NamedTuple):
    step: Step  # the events and the verdicts, to be stored before anyone is told
    probes: list[tuple[int, int]]  # each with its player and its stamp, to be sent at once
    refusals: list[Refusal | None]  # one for each order


class Table:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._ledger = Ledger()
        self._settings = Settings()
        self._sitters: Mapping[int, Sitter] = {}
        self._arbiter: Arbiter[tuple[Claim, str | None]] = Arbiter()  # a bot's claim has no move's id
        self._probes: list[tuple[int, int]] = []
        self._bots: dict[int, Bot] = {}
        self._owes_a_pause = False
        self._settled: Round | None = None
        self._changes_at: int | None = None  # when the settled state next changes by itself

    @classmethod
    def reopened(cls, rng: Random, round_id: int, history: Sequence[StoredEvent], pause: bool) -> "Table":
        """Its clock stops as of the last event, so that the time away is not counted as play.

        It waits for its children, and with `pause` for the teacher too.
        """
        table = cls(rng)
        table._ledger.restore(round_id, history)
        if pause:
            table._pause_as_of_last_event()
        if table._in_play:
            state = table._ledger.state
            table._record(
                [ev.PresenceChanged(each, False) for each in state.present_children], state.changed_at
            )
        return table

    @property
    def stored(self) -> Progress | None:
        return self._ledger.stored

    @property
    def is_paused(self) -> bool:
        return self._in_play and self._ledger.state.phase == "paused"

    def step(
        self,
        settings: Settings,
        sitters: Mapping[int, Sitter],
        inbox: Iterable[Tap | Order],
        at: int,
        version: int,
    ) -> Outcome:
        """Takes the inbox, and does all that is due. `version` is that of the view which will show it.

        `mark_stored` or `halt` must follow.
        """
        self._settings, self._sitters, self._probes = settings, sitters, []
        if self._owes_a_pause:
            self._pause_as_of_last_event()
            self._owes_a_pause = False
        self._catch_up(at)
        refusals: list[Refusal | None] = []
        for item in inbox:
            if isinstance(item, Tap):
                self._take(item, at)
                continue
            try:
                self._carry_out(item, at, version)
                refusals.append(None)
            except Refusal as refusal:
                refusals.append(refusal)
        self._advance(at)
        return Outcome(self._ledger.step, self._probes, refusals)

    def mark_stored(self, version: int) -> None:
        if self._ledger.step:
            self._ledger.mark_stored(version)

    def halt(self) -> None:
        """Undoes all that is not stored, and drops the claims in hand. The next step begins with a pause."""
        self._arbiter.take_all()
        self._bots, self._owes_a_pause = {}, True
        self._ledger.roll_back()

    def leave_out(self, began: int, resume_at: int | None) -> bool:
        """Pauses as of the start of a time in which nothing ran. Returns whether play was going on."""
        if not self._in_play or not self._ledger.state.running or self._owes_a_pause:
            return False
        # A tap that was stamped at the very last reading of the clock came before the pause.
        self._ledger.record(ev.Paused(), max(began + 1, self._ledger.state.changed_at))
        if resume_at is not None:
            self._ledger.record(ev.Resumed(), resume_at)
        return True

    def pending_move(self, player: int) -> str | None:
        pending = self._arbiter.pending(player)
        return pending[1] if pending else None

    def wakes_at(self) -> int | None:
        times = [self._arbiter.wakes_at()]
        if self._in_play:
            times += [self._changes_at, *(bot.acts_at for bot in self._bots.values())]
        return min((time for time in times if time is not None), default=None)

    @property
    def _in_play(self) -> bool:
        return self._ledger.playing is not None and self._ledger.state.phase != "over"

    def _pause_as_of_last_event(self) -> None:
        if self._in_play:
            self._record(flow.obey(self._ledger.state, "pause"), self._ledger.state.changed_at)

    def _catch_up(self, at: int) -> None:
        """Tells the round who is here, and of the settings that can change in play."""
        if not self._in_play:
            return
        state = self._ledger.state
        for player, standing in state.players.items():
            present = player in self._sitters and self._sitters[player].line is not None
            if not standing.bot and standing.present != present:
                self._ledger.record(ev.PresenceChanged(player, present), at)
        for player in self._sitters:
            if player not in state.players:
                self._enter(player, at)
        wanted = (self._settings.deal_every_ms, self._settings.glow, self._settings.brisk)
        if wanted != (state.rules.deal_every_ms, state.rules.glow, state.rules.brisk):
            self._ledger.record(ev.Tuned(*wanted), at)

    def _enter(self, player: int, at: int) -> None:
        line, partner = self._sitters[player]
        self._ledger.record(flow.join(self._ledger.state, player, line is not None, partner=partner), at)

    def _carry_out(self, order: Order, at: int, version: int) -> None:
        match order:
            case Start():
                self._start(order, at, version)
            case Obey(command):
                self._obey(command, at)
            case Uncork(player, cork) if self._in_play and cork_in_hand(self._ledger.state, player) == cork:
                self._ledger.record(ev.Corked(player), at)
            case BackToLobby():
                self._clear(at)

    def _start(self, order: Start, at: int, version: int) -> None:
        if self._in_play:
            raise Refusal("already_playing", 409)
        settings = self._settings
        level = None if settings.deck else settings.level
        record = RoundRecord(version, order.lesson, settings.game, level, order.unix_ms)
        self._clear(at)
        self._ledger.begin(record, settings.new_round(self._rng, order.focus, order.suited), at)
        game = game_of(self._ledger.state)
        for player in game.turn_order(list(self._sitters), order.rounds_before):
            self._enter(player, at)
        self._record(
            [ev.Joined(player, bot=strength) for player, strength in settings.bots_by_id.items()], at
        )
        self._settle(at)

    def _clear(self, at: int) -> None:
        self._judge_all(at)
        self._bots = {}
        self._ledger.clear()

    def _obey(self, command: flow.Command, at: int) -> None:
        if self._ledger.playing is None:
            raise Refusal("not_playing", 409)
        if command == "end":
            self._judge_all(at)
        try:
            self._record(flow.obey(self._ledger.state, command), at)
        except NotNow as not_now:
            raise Refusal(not_now.reason, 409) from None

    def _take(self, tap: Tap, at: int) -> None:
        playing = self._ledger.playing
        if playing is None or tap.player not in playing.state.players:
            self._answer(tap.player, tap.id, refused("not_playing"))
        elif tap.seen is None:
            self._queue(Claim(tap.player, tap.move, playing.state.spread, tap.stamp), tap.id, at)
        elif tap.seen < playing.round_id:
            self._answer(tap.player, tap.id, refused("stale"))
        elif self._ledger.showed_the_end(tap.seen):
            self._answer(tap.player, tap.id, refused("not_playing"))
        else:
            self._queue(
                Claim(tap.player, tap.move, self._ledger.spread_seen(tap.seen), tap.stamp), tap.id, at
            )

    def _queue(self, claim: Claim, move_id: str | None, at: int) -> None:
        state = self._ledger.state
        game = game_of(state)
        if self._arbiter.pending(claim.player) and game.takes(state, claim.move):
            self._answer(claim.player, move_id, refused("pending"))
        elif verdict := game.refusal(state, claim):
            self._answer(claim.player, move_id, verdict)
        elif game.can_be_raced(state, claim):
            rivals = {
                player: line
                for player, (line, _) in self._sitters.items()
                if line and player in state.players and state.players[player].can_shout
            }
            probed = self._arbiter.submit(claim.player, claim.stamp, (claim, move_id), rivals, at)
            self._probes += [(player, claim.stamp) for player in probed]
        else:
            self._judge(claim, move_id, at)

    def _judge(self, claim: Claim, move_id: str | None, at: int) -> None:
        state = self._ledger.state
        verdict, events = game_of(state).judge(state, claim, at)
        self._answer(claim.player, move_id, verdict)
        self._record(events, at)

    def _judge_all(self, at: int) -> None:
        for claim, move_id in self._arbiter.take_all():
            self._judge(claim, move_id, at)

    def _answer(self, player: int, move_id: str | None, verdict: Verdict) -> None:
        if move_id is not None:
            self._ledger.step.rulings.append(Ruling(player, move_id, verdict))

    def _record(self, events: Iterable[ev.Change], at: int) -> None:
        for event in events:
            self._ledger.record(event, at)

    def _advance(self, at: int) -> None:
        """Does all that is due: verdicts, timers and bots."""
        while self._ledger.playing:
            while ready := self._arbiter.take_ready(at):
                self._judge(*ready, at)
            self._settle(at)
            if not self._let_a_bot_act(at):
                return

    def _settle(self, at: int) -> None:
        if self._settled is self._ledger.state and (self._changes_at is None or at < self._changes_at):
            return
        for _ in range(MOST_TIMED_EVENTS_AT_ONCE):
            event = flow.due_event(self._ledger.state, at)
            if event is None:
                break
            if isinstance(event, ev.Ended) and self._arbiter.wakes_at() is not None:
                # Whoever tapped before the end still counts.
                self._judge_all(at)
            else:
                self._ledger.record(event, at)
        self._settled, self._changes_at = self._ledger.state, flow.wakes_at(self._ledger.state)

    def _let_a_bot_act(self, at: int) -> bool:
        state = self._ledger.state
        for player, standing in state.players.items():
            if standing.bot is None or self._arbiter.pending(player):
                continue
            if player not in self._bots:
                self._bots[player] = Bot(player, standing.bot, self._rng)
            if move := self._bots[player].look(sight_of(state), at):
                self._queue(Claim(player, move, state.spread, at), None, at)
                return True
        return False
