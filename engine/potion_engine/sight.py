"""What a player can see of a round. Face-down cards are hidden here, and nowhere else."""

from dataclasses import dataclass

from potion_engine.cards import Card, CardColour, Potion
from potion_engine.games import game_of
from potion_engine.rules import Rules
from potion_engine.state import Floor, Round, Turn


@dataclass(frozen=True, slots=True)
class SeenCard:
    id: int
    place: int
    value: int | None
    colour: CardColour | None


@dataclass(frozen=True, slots=True)
class Sight:
    rules: Rules
    running: bool
    potions: tuple[Potion, ...]
    cards: tuple[SeenCard, ...]
    muted: frozenset[int]
    floor: Floor | None
    turn: Turn | None

    @property
    def face_up(self) -> list[Card]:
        return [Card(c.id, c.value, c.colour) for c in self.cards if c.value is not None and c.colour]


def seen_cards(state: Round) -> tuple[SeenCard, ...]:
    up = game_of(state).cues(state).face_up
    return tuple(
        SeenCard(id, laid.place, laid.card.value, laid.card.colour)
        if id in up
        else SeenCard(id, laid.place, None, None)
        for id, laid in state.spread.cards.items()
    )


def sight_of(state: Round) -> Sight:
    cues = game_of(state).cues(state)
    return Sight(
        rules=state.rules,
        running=state.running,
        potions=tuple(state.spread.open_potions),
        cards=seen_cards(state),
        muted=frozenset(player for player, standing in state.players.items() if standing.muted),
        floor=cues.floor,
        turn=cues.turn,
    )
