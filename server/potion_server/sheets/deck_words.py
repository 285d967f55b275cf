"""The words by which a deck file may name its columns, kinds, ops and colours."""

import re

from potion_engine.cards import ADD, TAKE, CardColour, PotionColour
from potion_server.sheets.table import fold, vocabulary
from potion_server.words.texts import languages, say


def _as_written(key: str) -> frozenset[str]:
    """The word that a downloaded deck has in each language, so that every one reads back."""
    return frozenset(fold(say(language, key)) for language in languages("sheet"))


_COLUMN_WORDS = {
    "kind": vocabulary("kind, type, card type, item, вид, тип, тип карты, вид карты, что, tipo, clase"),
    "number": vocabulary("number, value, num, target, число, значение, номинал, número, valor"),
    "count": vocabulary(
        "count, cards, card count, number of cards, cards needed, slots, карт, карты, карточек, число карт,"
        "количество карт, кол-во карт, сколько карт, из скольких карт, слагаемых, слагаемые, счёт,"
        "cartas, número de cartas, sumandos"
    ),
    "op": vocabulary(
        "op, ops, operation, operator, sign, add or take, add/take, add or take away, add or subtract,"
        "add/subtract, plus or minus, plus/minus, действие, операция, знак, плюс или минус, плюс/минус,"
        "operación, signo"
    ),
    "given": vocabulary(
        "given, given number, given value, start number, starting number, first number, дано, данное,"
        "данное число, известное число, первое число, dado, número dado"
    ),
    "colour": vocabulary("colour, color, colours, colors, цвет, цвета"),
    "points": vocabulary("points, point, pts, score, очки, очков, баллы, баллов, балл, puntos"),
    "copies": vocabulary(
        "copies, copy, number of copies, quantity, qty, копии, копий, штук, шт, экземпляры, экземпляров, экз,"
        "количество копий, кол-во копий, число копий, сколько штук, повторы, повторов, copias"
    ),
}
COLUMNS = {name: words | _as_written(f"sheet.column.{name}") for name, words in _COLUMN_WORDS.items()}
# These take the first of their meanings that no other heading has.
LOOSE_COLUMNS = {
    vocabulary("количество, кол-во, сколько, how many, amount, cantidad"): ("count", "copies"),
    vocabulary("номер, no"): ("number",),
}

POTION = _as_written("sheet.kind.potion") | vocabulary(
    "potion, potions, potion card, зелье, зелья, эликсир, pociones"
)
CARD = _as_written("sheet.kind.card") | vocabulary(
    "card, cards, ingredient, ingredients, ingredient card, карта, карты, карточка, карточки, ингредиент,"
    "cartas, tarjeta, ingrediente"
)
TOTAL = vocabulary("total, totals, sum, grand total, итого, итог, всего, сумма")

CARD_COLOURS: dict[CardColour, frozenset[str]] = {
    "red": _as_written("common.colour.red") | vocabulary("red, красный, красная, красное, красные, roja"),
    "yellow": _as_written("common.colour.yellow")
    | vocabulary("yellow, жёлтый, жёлтая, жёлтое, жёлтые, amarilla"),
    "blue": _as_written("common.colour.blue")
    | vocabulary("blue, синий, синяя, синее, синие, голубой, голубая"),
}
POTION_COLOURS: dict[PotionColour, frozenset[str]] = {
    "green": _as_written("common.colour.green") | vocabulary("green, зелёный, зелёная, зелёное, зелёные"),
    "orange": _as_written("common.colour.orange")
    | vocabulary("orange, оранжевый, оранжевая, оранжевое, оранжевые"),
    "purple": _as_written("common.colour.purple")
    | vocabulary(
        "purple, violet, фиолетовый, фиолетовая, фиолетовое, фиолетовые, лиловый, лиловое,"
        "morada, violeta, lila"
    ),
}
DASHES = frozenset("-–—")
NOTHING = DASHES | {"", "n/a", "na", "none", "null", "нет"}

_OP_WORDS = {
    ADD: _as_written("sheet.op.add")
    | vocabulary(
        "add, adding, addition, plus, sum, сложение, сложить, складывать, плюс, прибавить, прибавление,"
        "добавить, сумма, suma, sumar, más"
    ),
    TAKE: _as_written("sheet.op.take")
    | vocabulary(
        "take, taking, take away, taking away, minus, subtract, subtracting, subtraction, sub, difference,"
        "вычитание, вычесть, вычитать, минус, отнять, отнимать, разность, resta, restar, quitar, menos"
    ),
}
_OP_SIGNS = {ADD: frozenset("+\uff0b\u2795"), TAKE: DASHES | frozenset("−\u2010\u2011\u2012\uff0d\u2796")}
# What keeps a sign as text in a spreadsheet, as in '+ and ="+", and brackets, as in "minus (-)".
_AROUND_A_SIGN = re.compile(r"""^=(?=")|['"\u2018\u2019`().\s]""")


def op_named(text: str) -> str | None:
    """By a word, a sign or both. Nothing else may be there: "take 2" says more than an op can hold."""
    word, signs = fold(text), _signs(text)
    for op, spellings in _OP_WORDS.items():
        if (word in spellings if word else signs) and signs <= _OP_SIGNS[op]:
            return op
    return None


def is_op_heading(text: str) -> bool:
    """Such as "+/-", which has no word to be known by."""
    signs = _signs(text)
    has_both = "±" in signs or all(signs & each for each in _OP_SIGNS.values())
    return has_both and fold(text) in ("", "or", fold("или"))


def _signs(text: str) -> set[str]:
    return {char for char in _AROUND_A_SIGN.sub("", text) if not char.isalpha()}
