"""A deck as sheets of cards to cut out. Each colour is also a shape and a word, to be read in grey."""

from potion_engine.cards import MIXES, Deck, DeckCard, DeckPotion, PotionColour
from potion_server.printouts.page import Grid, printout, text
from potion_server.words.texts import say

# One unit of these drawings is half a millimetre.
_CARD_SIZE = (94, 120)
_POTION_SIZE = (125, 160)
_MOST_DOTS = 20
_STAR = "M102 11l5 7.4 8.6 2.5-5.5 7.2.3 9-8.4-3.1-8.4 3.1.3-9-5.5-7.2 8.6-2.5z"


def deck_page(deck: Deck, name: str, language: str, paper: str) -> str:
    potions = say(language, "sheet.potions", count=len(deck.potions))
    cards = say(language, "sheet.cards", count=len(deck.cards))
    return printout(
        say(language, "sheet.print.deck_title", name=name),
        say(language, "sheet.print.deck_hint", potions=potions, cards=cards),
        [
            Grid("potions", 9, [_potion(potion, language) for potion in deck.potions]),
            Grid("cards", 16, [_card(card, language) for card in deck.cards]),
        ],
        language,
        paper,
    )


def _card(card: DeckCard, language: str) -> str:
    frames = -(-card.value // 10) if card.value <= _MOST_DOTS else 0
    # The numeral's size and baseline, and the side of a frame's cell, by the number of frames.
    size, baseline, cell = {
        0: (40 if card.value < 100 else 33, 82, 0.0),
        1: (48, 67, 14.0),
        2: (30, 53, 11.5),
    }[frames]
    baseline -= 0 if card.colour else 10
    parts = [_numeral(card.value, 47, baseline, size)]
    if card.value in (6, 9):  # a card lies any way up on a table
        parts.append(f'<path class="underline" d="M35 {baseline + 4.5}h24"/>')
    for frame in range(frames):
        top = 108 - (frames - frame) * (2 * cell + 4) + 4
        parts.append(_ten_frame(card.value - 10 * frame, 47 - 2.5 * cell, top, cell))
    label = text(language, "common.card", value=card.value)
    if card.colour:
        word = say(language, f"common.colour.{card.colour}")
        label = text(language, "common.card_coloured", value=card.value, colour=word)
        parts += [_shape(card.colour, 10, 9, 21), _colour_word(card.colour, 58, 23, "word", language)]
    return _piece(_CARD_SIZE, f"card {card.colour or 'plain'}", label, parts)


def _potion(potion: DeckPotion, language: str) -> str:
    points = potion.number if potion.points is None else potion.points
    drop = 0 if potion.colour else 12  # with no recipe below, the rest moves to the middle
    parts = [
        f'<use href="/static/print/bottles.svg#{potion.colour or "plain"}" '
        f'x="19.5" y="{9 + drop}" width="86" height="89"/>',
        _numeral(potion.number, 62.5, 87 + drop, 38 if potion.number < 100 else 30),
        f'<path class="star" d="{_STAR}"/>',
        f'<text x="102" y="28.5" font-size="{11 if points < 100 else 7}">{points}</text>',
    ]
    for slot in range(potion.count):
        left = 62.5 + (slot - potion.count / 2) * 23 + 2.5
        parts.append(f'<rect class="slot" x="{left}" y="{101 + drop * 1.5}" width="18" height="23" rx="3"/>')
    if potion.colour:
        parts.append(_recipe(potion.colour, language))
    worth = say(language, "common.points", count=points)
    label = text(language, "common.potion", number=potion.number, count=potion.count, points=worth)
    return _piece(_POTION_SIZE, f"potion {potion.colour or 'plain'}", label, parts)


def _recipe(colour: PotionColour, language: str) -> str:
    first, second = MIXES[colour]
    return (
        f'<text class="word name" x="11" y="18">{text(language, f"common.colour.{colour}")}</text>'
        f"{_shape(first, 32.5, 128, 16)}{_colour_word(first, 40.5, 150.5, 'word small', language)}"
        '<text x="62.5" y="141" font-size="13">+</text>'
        f"{_shape(second, 76.5, 128, 16)}{_colour_word(second, 84.5, 150.5, 'word small', language)}"
    )


def _piece(size: tuple[int, int], classes: str, label: str, parts: list[str]) -> str:
    width, height = size
    return (
        f'<svg class="{classes}" viewBox="0 0 {width} {height}" role="img" aria-label="{label}">'
        f'<rect class="rim" x="5" y="5" width="{width - 10}" height="{height - 10}" rx="9"/>'
        f"{''.join(parts)}</svg>"
    )


def _numeral(number: int, x: float, baseline: float, size: float) -> str:
    return f'<text x="{x}" y="{baseline}" font-size="{size}">{number}</text>'


def _ten_frame(dots: int, left: float, top: float, cell: float) -> str:
    rules = "".join(f"M{left + column * cell} {top}v{2 * cell}" for column in range(1, 5))
    spots = "".join(
        f'<circle class="dot" cx="{left + (dot % 5 + 0.5) * cell}" cy="{top + (dot // 5 + 0.5) * cell}" '
        f'r="{cell * 0.35:.2f}"/>'
        for dot in range(min(dots, 10))
    )
    return (
        f'<rect class="frame" x="{left}" y="{top}" width="{5 * cell}" height="{2 * cell}" rx="2"/>'
        f'<path class="frame" d="M{left} {top + cell}h{5 * cell}{rules}"/>{spots}'
    )


def _shape(colour: str, x: float, y: float, size: float) -> str:
    return (
        f'<use href="/static/art/shapes.svg#shape-{colour}" x="{x}" y="{y}" width="{size}" height="{size}"/>'
    )


def _colour_word(colour: str, x: float, y: float, classes: str, language: str) -> str:
    return f'<text class="{classes}" x="{x}" y="{y}">{text(language, f"common.colour.{colour}")}</text>'
