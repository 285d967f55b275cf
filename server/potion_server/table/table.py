"""One table's play, step by step: seats, bots and the arbiter around the engine. It never waits."""

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from potion_engine import events as ev
from potion_engine import flow
from potion_engine.arbiter import Arbiter, Line
from potion_engine.bots import Bot
from potion_engine.game import Claim, Decision, NotNow
from potion_engine.games import game_of
from potion_engine.moves import Move, Verdict, refused
from potion_engine.sight import sight_of
from potion_engine.state import Round
from potion_server.protocol import wire
from potion_server.protocol.settings import Settings
from potion_server.storage.rounds import RoundRecord, Ruling
from potion_server.table.ledger import Ledger
from potion_server.table.seat import Seat
from potion_server.words.refusal import Refusal


class Sender(NamedTuple):
    """Who is owed the verdict on a move. A bot's moves have none."""

    seat: Seat
    move_id: str
    arrival: int


class Table:
    def __init__(self, number: int, settings: Settings, rng: Random) -> None:
        self.number = number
        self.settings = settings
        self.seats: dict[int, Seat] = {}
        self.ledger = Ledger()
        self.answers: list[tuple[Sender, Verdict]] = []
        self.people_view: tuple[object, dict[str, Any]] = (None, {})  # kept here by `views`
        self._rng = rng
        self._arbiter: Arbiter[tuple[Claim, Sender | None]] = Arbiter()
        self._bots: dict[int, Bot] = {}
        self._rounds_played: Counter[str] = Counter()
        self._settled: tuple[Round | None, int | None] = (
            None,
            None,
        )  # a state, and when it next changes by itself

    @property
    def in_play(self) -> bool:
        return self.ledger.playing is not None and self.ledger.state.phase != "over"

    def pending_move(self, player: int) -> str | None:
        pending = self._arbiter.pending(player)
        return pending[1].move_id if pending and pending[1] else None

    def start(self, record: RoundRecord, started: ev.Started, at: int) -> None:
        if self.in_play:
            raise Refusal("already_playing", 409)
        self.clear(at)
        self.ledger.begin(record, started, at)
        game = game_of(self.ledger.state)
        for player in game.turn_order(list(self.seats), self._rounds_played[game.name]):
            self._enter(self.seats[player], at)
        self._rounds_played[game.name] += bool(self.seats)
        for index, strength in enumerate(self.settings.bots, start=1):
            self.ledger.record(ev.Joined(-index, bot=strength), at)
        self._settle(at)

    def clear(self, at: int) -> None:
        """Back to the lobby."""
        self._judge_all(at)
        self._bots = {}
        self.ledger.clear()

    def obey(self, command: flow.Command, at: int) -> None:
        if self.ledger.playing is None:
            raise Refusal("not_playing", 409)
        if command == "end":
            self._judge_all(at)
        try:
            self._record(flow.obey(self.ledger.state, command), at)
        except NotNow as not_now:
            raise Refusal(not_now.reason, 409) from None

    def take(self, seat: Seat, message: wire.MoveMessage, line: Line, arrival: int, at: int) -> None:
        sender, playing = Sender(seat, message.id, arrival), self.ledger.playing
        if playing is None or seat.player.id not in playing.state.players:
            self._answer(sender, refused("not_playing"))
        elif not isinstance(message, wire.Shout | wire.Call):
            self._act(seat.player.id, message.move, sender, at)
        elif message.seen < playing.round_id:
            self._answer(sender, refused("stale"))
        elif self.ledger.showed_the_end(message.seen):
            self._answer(sender, refused("not_playing"))
        else:
            seen, stamp = self.ledger.spread_seen(message.seen), line.clamp(message.at, arrival)
            self._queue(Claim(seat.player.id, message.move, seen, stamp), sender, at)

    def catch_up(self, at: int) -> None:
        """Tells the round who is here, and of the settings that can change in play."""
        if not self.in_play:
            return
        for player, standing in self.ledger.state.players.items():
            present = player in self.seats and self.seats[player].connected
            if not standing.bot and standing.present != present:
                self.ledger.record(ev.PresenceChanged(player, present), at)
        for player, seat in self.seats.items():
            if player not in self.ledger.state.players:
                self._enter(seat, at)
        rules, wanted = self.ledger.state.rules, ev.Tuned(self.settings.deal_every_ms, self.settings.glow)
        if wanted != ev.Tuned(rules.deal_every_ms, rules.glow):
            self.ledger.record(wanted, at)

    def advance(self, at: int) -> None:
        """Does all that is due: verdicts, timers and bots."""
        while self.ledger.playing:
            while ready := self._arbiter.take_ready(at):
                self._judge(*ready, at)
            self._settle(at)
            if not self._let_a_bot_act(at):
                return

    def wakes_at(self) -> int | None:
        times = [self._arbiter.wakes_at()]
        if self.in_play:
            times += [self._settled[1], *(bot.acts_at for bot in self._bots.values())]
        return min((time for time in times if time is not None), default=None)

    def halt(self) -> None:
        """Undoes all that is not stored. Whoever awaits a verdict is refused, with no penalty."""
        senders = [sender for sender, _ in self.answers] + [s for _, s in self._arbiter.take_all() if s]
        self.answers = [(sender, refused("paused")) for sender in senders]
        self._bots = {}
        self.ledger.roll_back()

    def _enter(self, seat: Seat, at: int) -> None:
        joined = flow.join(self.ledger.state, seat.player.id, seat.connected, partner=seat.player.partner)
        self.ledger.record(joined, at)

    def _act(self, player: int, move: Move, sender: Sender | None, at: int) -> None:
        self._queue(Claim(player, move, self.ledger.state.spread, at), sender, at)

    def _queue(self, claim: Claim, sender: Sender | None, at: int) -> None:
        state = self.ledger.state
        game = game_of(state)
        if self._arbiter.pending(claim.player) and isinstance(claim.move, game.moves):
            self._answer(sender, refused("pending"))
        elif verdict := game.refusal(state, claim):
            self._answer(sender, verdict)
        elif not game.can_be_raced(state, claim):
            self._judge(claim, sender, at)
        else:
            links = {
                player: seat.link
                for player, seat in self.seats.items()
                if seat.link and player in state.players and not state.players[player].muted
            }
            lines = {player: link.line for player, link in links.items()}
            for rival in self._arbiter.submit(claim.player, claim.stamp, (claim, sender), lines, at):
                links[rival].send({"type": "probe", "at": claim.stamp})

    def _judge(self, claim: Claim, sender: Sender | None, at: int) -> None:
        self._decide(game_of(self.ledger.state).judge(self.ledger.state, claim, at), sender, at)

    def _judge_all(self, at: int) -> None:
        for claim, sender in self._arbiter.take_all():
            self._judge(claim, sender, at)

    def _decide(self, decision: Decision, sender: Sender | None, at: int) -> None:
        self._answer(sender, decision[0])
        self._record(decision[1], at)

    def _record(self, events: list[ev.Change], at: int) -> None:
        for event in events:
            self.ledger.record(event, at)

    def _settle(self, at: int) -> None:
        state, changes_at = self._settled
        if state is self.ledger.state and (changes_at is None or at < changes_at):
            return
        while event := flow.due_event(self.ledger.state, at):
            if isinstance(event, ev.Ended) and self._arbiter.wakes_at() is not None:
                # Whoever tapped before the end still counts.
                self._judge_all(at)
            else:
                self.ledger.record(event, at)
        self._settled = (self.ledger.state, flow.wakes_at(self.ledger.state))

    def _answer(self, sender: Sender | None, verdict: Verdict) -> None:
        if sender:
            self.answers.append((sender, verdict))
            self.ledger.step.rulings.append(Ruling(sender.seat.player.id, sender.move_id, verdict))

    def _let_a_bot_act(self, at: int) -> bool:
        state = self.ledger.state
        for player, standing in state.players.items():
            if standing.bot is None or self._arbiter.pending(player):
                continue
            if player not in self._bots:
                self._bots[player] = Bot(player, standing.bot, self._rng)
            if move := self._bots[player].look(sight_of(state), at):
                self._act(player, move, None, at)
                return True
        return False
