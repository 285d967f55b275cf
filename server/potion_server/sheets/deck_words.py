"""The words by which a deck file may name its columns, kinds, ops and colours."""

import re

from potion_engine.cards import ADD, TAKE, CardColour, PotionColour
from potion_server.sheets.table import fold, vocabulary

COLUMNS = {
    "kind": vocabulary("kind, type, card type, item, вид, тип, тип карты, вид карты, что"),
    "number": vocabulary("number, value, num, target, число, значение, номинал"),
    "count": vocabulary(
        "count, cards, card count, number of cards, cards needed, slots, карт, карты, карточек, число карт,"
        "количество карт, кол-во карт, сколько карт, из скольких карт, слагаемых, слагаемые, счёт"
    ),
    "op": vocabulary(
        "op, ops, operation, operator, sign, add or take, add/take, add or take away, add or subtract,"
        "add/subtract, plus or minus, plus/minus, действие, операция, знак, плюс или минус, плюс/минус"
    ),
    "given": vocabulary(
        "given, given number, given value, start number, starting number, first number, дано, данное,"
        "данное число, известное число, первое число"
    ),
    "colour": vocabulary("colour, color, colours, colors, цвет, цвета"),
    "points": vocabulary("points, point, pts, score, очки, очков, баллы, баллов, балл"),
    "copies": vocabulary(
        "copies, copy, number of copies, quantity, qty, копии, копий, штук, шт, экземпляры, экземпляров, экз,"
        "количество копий, кол-во копий, число копий, сколько штук, повторы, повторов"
    ),
}
# These take the first of their meanings that no other heading has.
LOOSE_COLUMNS = {
    vocabulary("количество, кол-во, сколько, how many, amount"): ("count", "copies"),
    vocabulary("номер, no"): ("number",),
}

POTION = vocabulary("potion, potions, potion card, зелье, зелья, эликсир")
CARD = vocabulary(
    "card, cards, ingredient, ingredients, ingredient card, карта, карты, карточка, карточки, ингредиент"
)
TOTAL = vocabulary("total, totals, sum, grand total, итого, итог, всего, сумма")

CARD_COLOURS: dict[CardColour, frozenset[str]] = {
    "red": vocabulary("red, красный, красная, красное, красные"),
    "yellow": vocabulary("yellow, жёлтый, жёлтая, жёлтое, жёлтые"),
    "blue": vocabulary("blue, синий, синяя, синее, синие, голубой, голубая"),
}
POTION_COLOURS: dict[PotionColour, frozenset[str]] = {
    "green": vocabulary("green, зелёный, зелёная, зелёное, зелёные"),
    "orange": vocabulary("orange, оранжевый, оранжевая, оранжевое, оранжевые"),
    "purple": vocabulary("purple, violet, фиолетовый, фиолетовая, фиолетовое, фиолетовые, лиловый, лиловое"),
}
DASHES = frozenset("-–—")
NOTHING = DASHES | {"", "n/a", "na", "none", "null", "нет"}

_OP_WORDS = {
    ADD: vocabulary(
        "add, adding, addition, plus, sum, сложение, сложить, складывать, плюс, прибавить, прибавление,"
        "добавить, сумма"
    ),
    TAKE: vocabulary(
        "take, taking, take away, taking away, minus, subtract, subtracting, subtraction, sub, difference,"
        "вычитание, вычесть, вычитать, минус, отнять, отнимать, разность"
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
