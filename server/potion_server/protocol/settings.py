"""A room's settings, and the round that they call for."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from msgspec import Meta, Struct

from potion_engine.cards import (
    CARD_COUNTS,
    CARD_VALUES,
    MAX_CARDS,
    MAX_POTIONS,
    POTION_NUMBERS,
    POTION_POINTS,
    CardColour,
    Deck,
    DeckPotion,
    PotionColour,
)
from potion_engine.decks import (
    LEVELS,
    all_levels,
    build_deck,
    deck_of_level,
    make_piles,
    practice_deck,
    recipes_in,
)
from potion_engine.events import Started
from potion_engine.fact_levels import NUMBER_LEVELS, STEP_LEVELS, FactLevel
from potion_engine.fast import FAST
from potion_engine.games import GAMES
from potion_engine.path import PATH
from potion_engine.recipes import recipe_names
from potion_engine.rules import ClaimStyle, Rules, Strength
from potion_engine.suiting import level_for
from potion_server.protocol.routine import potions_in
from potion_server.words import texts
from potion_server.words.refusal import Refusal

Faces = Literal["both", "numerals", "dots"]


def _within(allowed: range) -> Meta:
    return Meta(ge=allowed[0], le=allowed[-1])


def check_level(level: str, status: int = 400, also: Collection[str] = ()) -> None:
    if level not in all_levels() and level not in also:
        first, *_, last = NUMBER_LEVELS
        choices = ", ".join([*also, *LEVELS, *STEP_LEVELS, f"{first} … {last}"])
        raise Refusal("bad_choice", status, setting="level", choices=choices)


def check_language(language: str | None) -> None:
    if language not in (None, *texts.languages()):
        raise Refusal("bad_choice", setting="language", choices=", ".join(texts.languages()))


class GivenPotion(Struct, frozen=True, forbid_unknown_fields=True):
    number: Annotated[int, _within(POTION_NUMBERS)]
    count: Annotated[int, _within(CARD_COUNTS)]
    colour: PotionColour | None = None
    points: Annotated[int, _within(POTION_POINTS)] | None = None
    op: Literal["add", "take"] = "add"
    given: Annotated[int, _within(CARD_VALUES)] | None = None

    def __post_init__(self) -> None:
        if flaw := DeckPotion(self.number, self.count, op=self.op, given=self.given).flaw:
            # msgspec adds which potion it is.
            raise ValueError(texts.say(texts.DEFAULT_LANGUAGE, f"sheet.flaw.{flaw}"))


class GivenCard(Struct, frozen=True, forbid_unknown_fields=True):
    value: Annotated[int, _within(CARD_VALUES)]
    colour: CardColour | None = None


class GivenDeck(Struct, frozen=True, forbid_unknown_fields=True):
    potions: Annotated[tuple[GivenPotion, ...], Meta(min_length=1, max_length=MAX_POTIONS)]
    cards: Annotated[tuple[GivenCard, ...], Meta(min_length=1, max_length=MAX_CARDS)]


class TableSettings(TypedDict, total=False):
    """What a table can have of its own."""

    game: str
    level: str
    colour: bool
    claim: ClaimStyle
    deal_every_ms: int | None
    brisk: bool


AUTO = "auto"  # the level that suits each table to its own children
PACE = frozenset({"deal_every_ms", "brisk"})


class Options(Struct):
    """What the pages need to know, beside the rules."""

    language: str | None
    faces: Faces
    sound: bool
    children_start: bool
    hide_scores: bool


class Choices(Struct, frozen=True, forbid_unknown_fields=True):
    """Every setting but the deck."""

    game: str = FAST.name
    colour: bool = False
    claim: ClaimStyle = "shout"
    level: str = "to-10"
    pairs_only: bool = False
    shuffle: bool = True
    potions: Annotated[int, Meta(ge=1, le=60)] | None = None
    time_limit_ms: Annotated[int, Meta(ge=1000, le=3_600_000)] | None = None
    deal_every_ms: Annotated[int, Meta(ge=100, le=60_000)] | None = 4000
    brisk: bool = False
    even: bool = False
    warm_up: bool = False
    routine_ms: Annotated[int, Meta(ge=180_000, le=1_800_000)] = 600_000
    floor_ms: Annotated[int, Meta(ge=5000, le=15_000)] = 5000
    glow: bool = True
    bots: Annotated[tuple[Strength, ...], Meta(max_length=3)] = ()
    table_size: Annotated[int, Meta(ge=2, le=40)] | Literal["auto"] | None = "auto"
    children_start: bool = False
    language: str | None = None
    faces: Faces = "both"
    sound: bool = True
    hide_scores: bool = False


class Settings(Choices, frozen=True):
    deck: GivenDeck | None = None

    @property
    def own_deck(self) -> Deck | None:
        return msgspec.convert(self.deck, Deck, from_attributes=True) if self.deck else None

    @property
    def numbers(self) -> Collection[int]:
        """Those of the potions that can come up."""
        if self.deck:
            return {potion.number for potion in self.deck.potions}
        return all_levels()[PATH[-1].id if self.level == AUTO else self.level].numbers

    @property
    def recipes(self) -> list[str]:
        """The names of those that can come up. At the level `auto`, of those that are sure to."""
        if self.deck:
            return recipe_names(self.deck.potions)
        return recipes_in(PATH[0].id if self.level == AUTO else self.level)

    @property
    def is_auto(self) -> bool:
        return self.level == AUTO and not self.deck

    @property
    def bots_by_id(self) -> dict[int, Strength]:
        return {-index: strength for index, strength in enumerate(self.bots, start=1)}

    @property
    def options(self) -> Options:
        return Options(self.language, self.faces, self.sound, self.children_start, self.hide_scores)

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        if "deal_every_ms" in changes:
            changes = {"brisk": False, **changes}  # a number alone means an even pace
        try:
            settings = msgspec.convert({**msgspec.to_builtins(self), **changes}, Settings)
        except msgspec.ValidationError as error:
            raise Refusal("bad_settings", cause=str(error)[:200]) from None
        if settings.game not in GAMES:
            raise Refusal("bad_settings", cause=f"Invalid enum value {settings.game[:40]!r} - at `$.game`")
        check_level(settings.level, also=[AUTO])
        check_language(settings.language)
        if settings.colour and (deck := settings.own_deck) and not deck.has_colours:
            raise Refusal("colours_needed")
        return settings

    def at_table(self, own: Mapping[str, Any]) -> "Settings":
        """With a table's own settings laid over these. Its level stands in for the room's deck."""
        allowed = TableSettings.__annotations__
        if unknown := own.keys() - allowed.keys():
            raise Refusal("not_for_a_table", setting=min(unknown)[:40], choices=", ".join(allowed))
        return self.changed({**own, "deck": None} if "level" in own else own) if own else self

    def in_the_routine(self) -> "Settings":
        """It plays the same whatever was last chosen for Start, so that a stand-in need choose nothing."""
        return Settings(
            level=AUTO,
            even=True,
            warm_up=True,
            brisk=True,
            potions=potions_in(self.routine_ms),
            **{
                name: getattr(self, name)
                for name in ("table_size", "language", "faces", "sound", "hide_scores")
            },
        )

    def new_round(
        self, rng: Random, focus: Mapping[int, float] | None = None, suited: FactLevel | None = None
    ) -> Started:
        """`suited` replaces the level or deck: what `auto` stands for here, or facts to practise."""
        deck, potions = self.own_deck, self.potions or GAMES[self.game].default_potions
        # A deck that is built lists its cards recipe by recipe, so it is always shuffled.
        shuffled = self.shuffle or deck is None or bool(focus) or suited is not None
        if suited or (deck is None and self.level == AUTO):
            deck = deck_of_level(suited or level_for([]), potions, rng, focus)
        elif deck is None:
            deck = build_deck(self.level, potions, rng, focus, self.pairs_only)
        elif focus:
            deck = practice_deck(deck, potions, rng, focus, self.colour)
        rules = msgspec.convert(self, Rules, from_attributes=True).for_a_new_round()
        return Started(rules, *make_piles(deck, rng if shuffled else None))
