"""A deck as sheets of cards to cut out. Each colour is also a shape and a word, to be read in grey."""

from potion_engine.cards import ADD, MIXES, TAKE, Deck, DeckCard, DeckPotion, PotionColour
from potion_server.printouts.counters import MOST_DOTS, Box, counters, has_rods
from potion_server.printouts.page import Grid, printout, text
from potion_server.words.potions import question
from potion_server.words.texts import say

# One unit of these drawings is half a millimetre.
_CARD_SIZE = (94, 120)
_POTION_SIZE = (125, 160)
# Widths in a potion's recipe.
_SLOT, _GIVEN, _GAP = 18, 70, 16
_STAR = "M102 11l5 7.4 8.6 2.5-5.5 7.2.3 9-8.4-3.1-8.4 3.1.3-9-5.5-7.2 8.6-2.5z"


def deck_page(deck: Deck, name: str, language: str, paper: str) -> str:
    potions = say(language, "sheet.potions", count=len(deck.potions))
    cards = say(language, "sheet.cards", count=len(deck.cards))
    in_tens = _is_in_tens(deck)
    return printout(
        say(language, "sheet.print.deck_title", name=name),
        say(language, "sheet.print.deck_hint", potions=potions, cards=cards),
        [
            Grid("potions", 9, [_potion(potion, in_tens, language) for potion in deck.potions]),
            Grid("cards", 16, [_card(card, in_tens, language) for card in deck.cards]),
        ],
        language,
        paper,
    )


def _is_in_tens(deck: Deck) -> bool:
    """Whether its large numbers are all whole tens. The level `tens` has small sums among them."""
    numbers = [card.value for card in deck.cards]
    numbers += [number for potion in deck.potions for number in (potion.number, potion.given or 0)]
    return {number % 10 for number in numbers if number > MOST_DOTS} == {0}


def _card(card: DeckCard, in_tens: bool, language: str) -> str:
    # The numeral's size and baseline, and the room for what is counted.
    if card.value <= 10 and not has_rods(card.value, in_tens):
        size, baseline, box = 48, 67, Box(47, 94, 70, 28)
    else:
        size, baseline, box = 30, 53, Box(47, 83, 74, 50)
    baseline -= 0 if card.colour else 10
    parts = [_numeral(card.value, 47, baseline, size), counters(card.value, box, in_tens)]
    if card.value in (6, 9):  # a card lies any way up on a table
        parts.append(f'<path class="underline" d="M35 {baseline + 4.5}h24"/>')
    label = text(language, "common.card", value=card.value)
    if card.colour:
        word = say(language, f"common.colour.{card.colour}")
        label = text(language, "common.card_coloured", value=card.value, colour=word)
        parts += [_shape(card.colour, 10, 9, 21), _colour_word(card.colour, 58, 23, "word", language)]
    return _piece(_CARD_SIZE, f"card {card.colour or 'plain'}", label, parts)


def _potion(potion: DeckPotion, in_tens: bool, language: str) -> str:
    drop = 0 if potion.colour else 12  # with no mix below, the rest moves to the middle
    bottle: str = potion.colour or "plain"
    baseline, size, star_down, name_y = 87, 38, 0, 14.5  # a long name passes above the lip
    if potion.op == TAKE:  # it is upside down, and its star and name stay by the neck
        bottle += "-take"
        baseline, size, star_down, name_y = 45, 34, 55 + drop, 90
    parts = [
        f'<use href="/static/print/bottles.svg#{bottle}" x="19.5" y="{9 + drop}" width="86" height="89"/>',
        _numeral(potion.number, 62.5, baseline + drop, size if potion.number < 100 else size - 9),
        _star(potion.worth, star_down),
        _recipe(potion, 112.5 + drop * 1.5, in_tens),
    ]
    if potion.colour:
        parts.append(_colour_word(potion.colour, 11, name_y, "word name", language))
        parts.append(_mix(potion, potion.colour, language))
    worth = say(language, "common.points", count=potion.worth)
    label = text(language, "sheet.print.potion", question=question(potion), points=worth)
    return _piece(_POTION_SIZE, f"potion {potion.colour or 'plain'}", label, parts)


def _star(points: int, down: float) -> str:
    return (
        f'<path class="star" transform="translate(0 {down})" d="{_STAR}"/>'
        f"{_numeral(points, 102, 28.5 + down, 11 if points < 100 else 7)}"
    )


def _recipe(potion: DeckPotion, y: float, in_tens: bool) -> str:
    """Its given number and a slot for each card, with the sign between them."""
    terms = _terms(potion)
    parts = [] if potion.given is None else [_given(potion.given, potion.colour, terms[0], y, in_tens)]
    for x in terms[-potion.count :]:
        parts.append(
            f'<rect class="slot" x="{x - _SLOT / 2}" y="{y - 11.5}" width="{_SLOT}" height="23" rx="3"/>'
        )
    sign = "h8" if potion.op == TAKE else "h8m-4-4v8"
    parts += [f'<path class="sign" d="M{x - (_SLOT + _GAP) / 2 - 4} {y}{sign}"/>' for x in terms[1:]]
    return "".join(parts)


def _terms(potion: DeckPotion) -> list[float]:
    """Where the middle of each one is."""
    widths = ([] if potion.given is None else [_GIVEN]) + [_SLOT] * potion.count
    left = (_POTION_SIZE[0] - sum(widths) - _GAP * (len(widths) - 1)) / 2
    return [left + sum(widths[:index]) + _GAP * index + width / 2 for index, width in enumerate(widths)]


def _given(given: int, colour: PotionColour | None, x: float, y: float, in_tens: bool) -> str:
    size = (22, 18, 13)[len(str(given)) - 1]
    return (
        f'<rect class="given {MIXES[colour][0] if colour else "plain"}" x="{x - _GIVEN / 2}" y="{y - 13}" '
        f'width="{_GIVEN}" height="26" rx="3"/>'
        f"{_numeral(given, x - 19, y + size * 0.36, size)}"
        f"{counters(given, Box(x + 14, y, 36, 21), in_tens)}"
    )


def _mix(potion: DeckPotion, colour: PotionColour, language: str) -> str:
    """A given number is the first colour, so then each colour stands under its own term."""
    # Short of the rim, which a long word would cross.
    places = [40.5, 84.5] if potion.given is None else [min(x, 101) for x in _terms(potion)]
    parts = [
        _shape(each, x - 8, 128, 16) + _colour_word(each, x, 150.5, "word small", language)
        for each, x in zip(MIXES[colour], places, strict=True)
    ]
    # Under a minus, a plus would be read as part of the sum.
    plus = (
        '<text x="62.5" y="141" font-size="13">+</text>' if potion.op == ADD and potion.given is None else ""
    )
    return plus.join(parts)


def _piece(size: tuple[int, int], classes: str, label: str, parts: list[str]) -> str:
    width, height = size
    return (
        f'<svg class="{classes}" viewBox="0 0 {width} {height}" role="img" aria-label="{label}">'
        f'<rect class="rim" x="5" y="5" width="{width - 10}" height="{height - 10}" rx="9"/>'
        f"{''.join(parts)}</svg>"
    )


def _numeral(number: int, x: float, baseline: float, size: float) -> str:
    return f'<text x="{x}" y="{baseline}" font-size="{size}">{number}</text>'


def _shape(colour: str, x: float, y: float, size: float) -> str:
    return (
        f'<use href="/static/art/shapes.svg#shape-{colour}" x="{x}" y="{y}" width="{size}" height="{size}"/>'
    )


def _colour_word(colour: str, x: float, y: float, classes: str, language: str) -> str:
    return f'<text class="{classes}" x="{x}" y="{y}">{text(language, f"common.colour.{colour}")}</text>'
