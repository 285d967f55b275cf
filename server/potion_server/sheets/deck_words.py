"""The words by which a deck file may name its columns, kinds and colours."""

from potion_engine.cards import CardColour, PotionColour
from potion_server.sheets.table import vocabulary

COLUMNS = {
    "kind": vocabulary("kind, type, card type, item, вид, тип, тип карты, вид карты, что"),
    "number": vocabulary("number, value, num, target, число, значение, номинал"),
    "count": vocabulary(
        "count, cards, card count, number of cards, cards needed, slots, карт, карты, карточек, число карт,"
        "количество карт, кол-во карт, сколько карт, из скольких карт, слагаемых, слагаемые, счёт"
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
NOTHING = frozenset({"", "-", "–", "—", "n/a", "na", "none", "null", "нет"})
