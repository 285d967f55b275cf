"""What a deck file held and how well it plays, in sentences for the teacher."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from potion_engine.cards import ADD, Deck, DeckPotion
from potion_engine.playability import Playability, playability, unbrewable
from potion_engine.recipes import recipe_names
from potion_server.sheets.deck_reading import DeckFile
from potion_server.words.potions import listing_order, question
from potion_server.words.texts import say

_GAMES = 30
# A game costs a look at every open card after each deal, so a large deck gets fewer games.
_MOST_LOOKS = 300_000
_GOOD_SHARE = 0.75
_CROWDED_CARDS = 30
_LISTED = 12

Naming = Callable[[DeckPotion], str]


@dataclass(frozen=True)
class DeckSummary:
    unbrewable: list[DeckPotion]
    playability: Playability
    sentences: list[str]


def summarise(file: DeckFile, language: str) -> DeckSummary:
    deck = file.deck
    distinct = Deck(tuple(dict.fromkeys(deck.potions)), deck.cards)
    hopeless = unbrewable(distinct, False)
    games = max(1, min(_GAMES, _MOST_LOOKS // len(deck.cards) ** 2))
    plain = playability(deck, False, games=games)
    name = _naming(deck, language)
    sentences = [*_contents(file, name, language)]
    if hopeless:
        named = _potions(hopeless, name, language)
        sentences.append(say(language, "sheet.summary.unbrewable", potions=named))
    sentences += _play(plain, language)
    if deck.has_colours:
        if by_colour := [potion for potion in unbrewable(distinct, True) if potion not in hopeless]:
            named = _potions(by_colour, name, language)
            sentences.append(say(language, "sheet.summary.unbrewable_in_colour", potions=named))
            if any(potion.given is not None for potion in by_colour):
                sentences.append(say(language, "sheet.summary.colour_of_given"))
        mixed = playability(deck, True, games=games)
        sentences.append(say(language, "sheet.summary.plays_in_colour", **_figures(mixed)))
    elif any(potion.colour for potion in deck.potions) or any(card.colour for card in deck.cards):
        sentences.append(say(language, "sheet.summary.some_colours"))
    else:
        sentences.append(say(language, "sheet.summary.no_colours"))
    return DeckSummary(hopeless, plain, sentences)


def _naming(deck: Deck, language: str) -> Naming:
    """The short "9 from 2" is clear only while every potion adds up its cards."""
    if recipe_names(deck.potions) != [ADD]:
        return question
    return lambda potion: say(language, "sheet.recipe", number=potion.number, count=potion.count)


def _contents(file: DeckFile, name: Naming, language: str) -> Iterator[str]:
    potions = say(language, "sheet.potions", count=len(file.potions))
    cards = say(language, "sheet.cards", count=len(file.cards))
    yield say(language, "sheet.summary.read", potions=potions, cards=cards)
    named = map(name, sorted(file.potions, key=listing_order))
    yield say(language, "sheet.summary.potions", list=_tally(named))
    yield say(
        language, "sheet.summary.cards", list=_tally(map(str, sorted(card.value for card in file.cards)))
    )
    if file.unused_columns:
        yield say(language, "sheet.summary.unused_columns", list=_first_few(file.unused_columns))
    if file.unused_rows:
        yield say(language, "sheet.summary.unused_rows", list=_first_few(file.unused_rows))


def _play(result: Playability, language: str) -> Iterator[str]:
    yield say(language, "sheet.summary.plays", **_figures(result))
    if result.brewed_share < _GOOD_SHARE:
        yield say(language, "sheet.summary.few_brewed")
    elif result.most_cards_open > _CROWDED_CARDS:
        yield say(language, "sheet.summary.crowded")


def _figures(result: Playability) -> dict[str, int]:
    return {"percent": round(100 * result.brewed_share), "count": result.most_cards_open}


def _potions(potions: list[DeckPotion], name: Naming, language: str) -> str:
    def named(potion: DeckPotion) -> str:
        recipe = name(potion)
        return f"{recipe} ({say(language, f'common.colour.{potion.colour}')})" if potion.colour else recipe

    return ", ".join(dict.fromkeys(map(named, potions)))


def _tally(items: Iterable[str]) -> str:
    return ", ".join(f"{item} (×{copies})" if copies > 1 else item for item, copies in Counter(items).items())


def _first_few(items: Sequence[object]) -> str:
    return ", ".join(map(str, items[:_LISTED])) + ("…" if len(items) > _LISTED else "")
