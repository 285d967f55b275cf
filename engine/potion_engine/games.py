"""The games that can be played."""

from potion_engine.fast import FAST
from potion_engine.game import Game
from potion_engine.slow import SLOW
from potion_engine.state import Round

GAMES: dict[str, Game] = {game.name: game for game in (FAST, SLOW)}


def game_of(state: Round) -> Game:
    return GAMES[state.rules.game]
