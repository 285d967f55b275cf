"""Players that the computer runs. They get a `Sight`, so they know no more than a child."""

from dataclasses import dataclass
from itertools import islice
from random import Random

from potion_engine.brewing import Brew, brewed_by, possible_brews
from potion_engine.cards import Card
from potion_engine.games import GAMES
from potion_engine.moves import BrewTurnedUp, Call, Flip, Move, Pass, Shout, SlowMove
from potion_engine.recipes import could_grow_into, off_by
from potion_engine.rules import MOST_FLIPS, Strength
from potion_engine.sight import Sight


@dataclass(frozen=True, slots=True)
class Skill:
    think_ms: int
    think_per_card_ms: int
    errs: float
    forgets: float  # the chance of losing each remembered card, each turn


SKILLS: dict[Strength, Skill] = {
    "gentle": Skill(think_ms=8000, think_per_card_ms=600, errs=0.2, forgets=0.5),
    "steady": Skill(think_ms=4500, think_per_card_ms=400, errs=0.1, forgets=0.2),
    "sharp": Skill(think_ms=2200, think_per_card_ms=200, errs=0.04, forgets=0.05),
}
HAND_MS = (1200, 2400)
_BREWS_CONSIDERED = 20


class Bot:
    def __init__(self, player: int, strength: Strength, rng: Random) -> None:
        self.player = player
        self.acts_at: int | None = None
        self._skill = SKILLS[strength]
        self._rng = rng
        self._aim: Brew | None = None
        self._remembered: dict[int, Card] = {}

    def look(self, sight: Sight, at: int) -> Move | None:
        """To be called after every change, and at `acts_at`. Returns a move when one is due."""
        if not sight.running:
            self.acts_at = None
            return None
        # A bot can play any game whose moves it knows.
        return self._race(sight, at) if Shout in GAMES[sight.rules.game].moves else self._take_turn(sight, at)

    def _is_ready(self, at: int, wait_ms: float) -> bool:
        """Begins a wait if none is running, and says whether it is over."""
        if self.acts_at is None:
            self.acts_at = at + round(wait_ms)
        if at < self.acts_at:
            return False
        self.acts_at = None
        return True

    def _errs(self) -> bool:
        return self._rng.random() < self._skill.errs

    def _race(self, sight: Sight, at: int) -> Move | None:
        cards = sight.face_up
        if self._aim and not (self._aim.potion in sight.potions and set(self._aim.cards) <= set(cards)):
            self._aim = self.acts_at = None
        if self.player in sight.muted or (sight.floor and sight.floor.player != self.player):
            self.acts_at = None
            return None
        if self._aim is None:
            wanted = [sight.floor.potion] if sight.floor else sight.potions
            brews = list(islice(possible_brews(wanted, cards, sight.rules.colour), _BREWS_CONSIDERED))
            if not brews:
                return None
            self._aim = self._rng.choice(brews)

        aim, skill = self._aim, self._skill
        think_ms = (skill.think_ms + skill.think_per_card_ms * len(cards)) * self._rng.uniform(0.7, 1.4)
        if not self._is_ready(at, self._rng.uniform(*HAND_MS) if sight.floor else think_ms):
            return None
        if sight.rules.claim == "call" and not sight.floor:
            return Call(aim.potion.number, aim.potion.id)
        self._aim = None
        chosen = self._slip(aim.cards, cards) if self._errs() else aim.cards
        return Shout(aim.potion.number, tuple(card.id for card in chosen), aim.potion.id)

    def _slip(self, right: tuple[Card, ...], cards: list[Card]) -> tuple[Card, ...]:
        """A child's kind of mistake: one card is a near miss."""
        meant = right[-1]
        others = [card for card in cards if card not in right and card.value != meant.value]
        return (*right[:-1], min(others, key=lambda card: abs(card.value - meant.value), default=meant))

    def _take_turn(self, sight: Sight, at: int) -> SlowMove | None:
        up = sight.face_up
        on_table = {card.id for card in sight.cards}
        known = {**self._remembered, **{card.id: card for card in up}}
        self._remembered = {id: card for id, card in known.items() if id in on_table}
        if sight.turn is None or sight.turn.player != self.player or sight.turn.ended:
            self.acts_at = None
            return None
        if not self._is_ready(at, self._rng.uniform(*HAND_MS)):
            return None
        if not up:
            forgets = self._skill.forgets
            self._remembered = {id: c for id, c in self._remembered.items() if self._rng.random() >= forgets}
        return self._choose_step(sight, up)

    def _choose_step(self, sight: Sight, up: list[Card]) -> SlowMove:
        colour = sight.rules.colour
        if brewed := brewed_by(sight.potions, up, colour):
            return Pass() if self._errs() else BrewTurnedUp(brewed[0].number, brewed[0].id)
        near = [each for each in sight.potions if off_by(each, up) in (-1, 1)]
        if near and self._errs():
            return BrewTurnedUp(near[0].number, near[0].id)

        # The cards that are up come first, so that they are the copies which the search keeps.
        down = [card for card in self._remembered.values() if card not in up]
        for brew in possible_brews(sight.potions, up + down, colour, holding=[card.id for card in up]):
            if len(up) < len(brew.cards):
                return Flip(next(card.id for card in brew.cards if card not in up))
        face_down = [card.id for card in sight.cards if card.value is None]
        has_hope = any(could_grow_into(each, up) for each in sight.potions)
        if len(up) == MOST_FLIPS or not has_hope or not face_down:
            return Pass()
        return Flip(self._rng.choice([id for id in face_down if id not in self._remembered] or face_down))
