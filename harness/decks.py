"""Decks written as text: potions as "7/2 8/3g 9/2:20" (number/count, colour, points), cards as "4 3b".

The other recipes are written as a child reads them: "4+_=7", "9-_=5g" and "_-_=5:20".
"""

import re

COLOURS = {"r": "red", "y": "yellow", "b": "blue", "g": "green", "o": "orange", "p": "purple", "": None}


def deck(potions, cards):
    """The `deck` setting."""
    return {
        "potions": [_potion(written) for written in potions.split()],
        "cards": [{"value": int(v), "colour": COLOURS[c]} for v, c in re.findall(r"(\d+)([ryb]?)", cards)],
    }


def _potion(written):
    recipe, colour, points = re.fullmatch(r"(.*?\d)([gop]?)(?::(\d+))?", written).groups()
    extras = {"colour": COLOURS[colour], "points": int(points) if points else None}
    if "/" in recipe:
        number, count = map(int, recipe.split("/"))
        return {"number": number, "count": count, **extras}
    first, sign, number = re.fullmatch(r"(\d+|_)([+-])_=(\d+)", recipe).groups()
    given, count = (None, 2) if first == "_" else (int(first), 1)
    return {
        "number": int(number),
        "count": count,
        **extras,
        "op": "add" if sign == "+" else "take",
        "given": given,
    }


def pick(cards, wanted):
    """The ids of the first cards, given as (id, value, colour), that match "4 3b"."""
    ids = []
    for value, colour in re.findall(r"(\d+)([ryb]?)", wanted):
        fitting = (id for id, v, c in cards if v == int(value) and COLOURS[colour] in (None, c))
        ids.append(next(id for id in fitting if id not in ids))
    return ids
