"""Decks written as text: potions as "7/2 8/3g 9/2:20" (number/count, colour, points), cards as "4 3b"."""

import re

COLOURS = {"r": "red", "y": "yellow", "b": "blue", "g": "green", "o": "orange", "p": "purple", "": None}


def deck(potions, cards):
    """The `deck` setting."""
    return {
        "potions": [
            {"number": int(n), "count": int(count), "colour": COLOURS[c], "points": int(p) if p else None}
            for n, count, c, p in re.findall(r"(\d+)/(\d)([gop]?):?(\d*)", potions)
        ],
        "cards": [{"value": int(v), "colour": COLOURS[c]} for v, c in re.findall(r"(\d+)([ryb]?)", cards)],
    }


def pick(cards, wanted):
    """The ids of the first cards, given as (id, value, colour), that match "4 3b"."""
    ids = []
    for value, colour in re.findall(r"(\d+)([ryb]?)", wanted):
        fitting = (id for id, v, c in cards if v == int(value) and COLOURS[colour] in (None, c))
        ids.append(next(id for id in fitting if id not in ids))
    return ids
