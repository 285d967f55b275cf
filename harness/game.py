"""A round of the engine alone, with a clock that the caller moves."""

from harness.decks import pick
from potion_engine import events as ev
from potion_engine import fast, flow, slow
from potion_engine.applying import apply, begin
from potion_engine.decks import make_piles
from potion_engine.moves import BrewTurnedUp, Call, Flip, Pass, Shout


class Game:
    def __init__(self, deck, rules, players=2, rng=None):
        self.at = 0
        self.started = ev.Started(rules, *make_piles(deck, rng))
        self.state = begin(self.started, 0)
        self.history = []
        self.record(*(ev.Joined(player) for player in range(1, players + 1)))

    def record(self, *events):
        for event in events:
            self._apply(event)
        while event := flow.due_event(self.state, self.at):
            self._apply(event)

    def wait(self, ms):
        until = self.at + ms
        while (due := flow.wakes_at(self.state)) is not None and due <= until:
            self.at = max(self.at, due)
            self.record()
        self.at = until

    def obey(self, command, times=1):
        for _ in range(times):
            self.record(*flow.obey(self.state, command))

    def play(self, player, move, seen=None, stamp=None):
        """The verdict, as "brewed" or "wrong sum"."""
        if isinstance(move, Shout | Call):
            claim = fast.Claim(player, move, seen or self.state.spread, self.at if stamp is None else stamp)
            verdict, events = fast.judge(self.state, claim, self.at)
        else:
            verdict, events = slow.judge(self.state, player, move, self.at)
        self.record(*events)
        return " ".join(filter(None, (verdict.result, verdict.reason)))

    def shout(self, player, number, cards, tapped=None, seen=None, stamp=None):
        return self.play(player, Shout(number, self.ids(cards, seen), tapped), seen, stamp)

    def call(self, player, number, tapped=None, seen=None, stamp=None):
        return self.play(player, Call(number, tapped), seen, stamp)

    def flip(self, player, cards):
        return [self.play(player, Flip(id)) for id in self.ids(cards)][-1]

    def brew(self, player, number):
        return self.play(player, BrewTurnedUp(number))

    def pass_turn(self, player):
        return self.play(player, Pass())

    def set_present(self, player, present):
        self.record(ev.PresenceChanged(player, present))

    def ids(self, cards, spread=None):
        laid = (spread or self.state.spread).cards.values()
        return tuple(pick([(each.card.id, each.card.value, each.card.colour) for each in laid], cards))

    def happened(self, kind):
        return [event for _, event in self.history if isinstance(event, kind)]

    @property
    def muted(self):
        return {player for player, standing in self.state.players.items() if standing.muted}

    @property
    def values(self):
        """By place."""
        return {laid.place: laid.card.value for laid in self.state.spread.cards.values()}

    @property
    def turn(self):
        return self.state.turn and self.state.turn.player

    def _apply(self, event):
        self.state = apply(self.state, event, self.at)
        self.history.append((self.at, event))
