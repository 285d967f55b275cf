"""How well a deck plays, found by playing it with a perfect player."""

from dataclasses import dataclass
from random import Random

from potion_engine import events as ev
from potion_engine.applying import apply, begin
from potion_engine.brewing import possible_brews
from potion_engine.cards import Deck, DeckPotion
from potion_engine.decks import make_piles
from potion_engine.fast import FAST
from potion_engine.flow import due_event, wakes_at
from potion_engine.rules import Rules

_PLAYER = 1


@dataclass(frozen=True, slots=True)
class Playability:
    brewed_share: float
    most_cards_open: int


def unbrewable(deck: Deck, colour: bool) -> list[DeckPotion]:
    """The potions that no cards of the deck can brew."""
    potions, cards = make_piles(deck, None)
    return [
        listed
        for listed, potion in zip(deck.potions, potions, strict=True)
        if not any(possible_brews([potion], cards, colour))
    ]


def playability(deck: Deck, colour: bool, game: str = FAST.name, games: int = 30) -> Playability:
    """The mean share and the fullest table, over the same shuffles each time."""
    rules = Rules(game, colour).for_a_new_round()
    results = [play_perfectly(deck, rules, Random(seed)) for seed in range(games)]
    return Playability(
        brewed_share=sum(result.brewed_share for result in results) / games,
        most_cards_open=max(result.most_cards_open for result in results),
    )


def play_perfectly(deck: Deck, rules: Rules, rng: Random) -> Playability:
    """One game by a player who knows every laid card and brews as soon as anything can be brewed."""
    state = apply(begin(ev.Started(rules, *make_piles(deck, rng)), 0), ev.Joined(_PLAYER), 0)
    at = most_cards_open = 0
    while state.phase != "over":
        if event := due_event(state, at):
            state = apply(state, event, at)
        elif brew := state.spread.brew:
            state = apply(state, ev.Brewed(_PLAYER, brew.potion, brew.cards, at, took_ms=0), at)
        else:
            at = wakes_at(state) or at
        most_cards_open = max(most_cards_open, len(state.spread.cards))
    return Playability(len(state.wins) / state.potions_total, most_cards_open)
