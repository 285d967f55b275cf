"""A table as it is drawn. The wall may show only the fields of `WallView` and `WallPlayer`."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from potion_engine.cards import PotionColour
from potion_engine.events import Ending
from potion_engine.recipes import Equation
from potion_engine.rules import ClaimStyle, Strength
from potion_engine.sight import SeenCard
from potion_server.protocol.settings import Options

Phase = Literal["lobby", "playing", "paused", "over"]


class Potion(Struct):
    id: int
    number: int
    count: int
    colour: PotionColour
    points: int
    op: str
    given: int | None


class PlacedPotion(Potion):
    place: int


class WonPotion(Struct):
    number: int
    colour: PotionColour
    op: str


class Partner(Struct, omit_defaults=True):
    name: str
    picture: str
    wears: Sequence[str] = ()


class WallPlayer(Struct):
    id: int
    name: str
    picture: str
    wears: Sequence[str]
    partner: Partner | None
    bot: Strength | None
    won: Sequence[WonPotion]
    connected: bool


class TablePlayer(WallPlayer):
    score: int
    rank: int
    muted: bool
    corks: int


class RecentBrew(Struct):
    n: int
    player: int
    potion: PlacedPotion
    cards: Sequence[SeenCard]
    equation: Equation


class Rival(Struct):
    player: int
    gap_ms: int
    close: bool


class RecentRace(Struct):
    n: int
    kind: Literal["brew", "call"]
    number: int
    winner: int
    rivals: Sequence[Rival]


class OpenCall(Struct):
    number: int
    potion: int
    left_ms: int
    total_ms: int


class NextRound(Struct):
    """What a start would play now. A round that is over still shows its own game."""

    game: str
    colour: bool
    claim: ClaimStyle
    recipes: Sequence[str]
    even: bool


class WallView(Struct, tag="table", kw_only=True):
    """The defaults are the lobby's."""

    version: int
    at: int
    table: int
    game: str
    colour: bool
    claim: ClaimStyle
    options: Options
    phase: Phase
    players: Sequence[WallPlayer]
    brews: Sequence[RecentBrew]
    races: Sequence[RecentRace]
    round: int | None = None
    potions: Sequence[PlacedPotion] = ()
    cards: Sequence[SeenCard] = ()
    cards_left: int = 0
    potions_left: int = 0
    potions_total: int = 0
    glow: Sequence[int] = ()
    held: bool = False
    time_left_ms: int | None = None
    floor: int | None = None
    call: OpenCall | None = None
    turn: int | None = None
    turning_back: bool = False
    ended: Ending | None = None


class WallTable(WallView, tag="table", kw_only=True):
    won: Sequence[WonPotion] = ()  # by all its players, in an order that does not tell whose


class TableView(WallView, tag="table", kw_only=True):
    players: Sequence[TablePlayer]
    next_round: NextRound
    even: bool = False
    recipes: Sequence[str] = ()  # those of this round's potions, so that a page can show a new one first
    unmute_in_ms: int | None = None
