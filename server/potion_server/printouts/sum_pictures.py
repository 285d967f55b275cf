"""A fact in counters, in frames of ten: what is added is hollow, and what is taken away is crossed out."""

from potion_engine.cards import ADD
from potion_engine.facts import Fact

_CELL, _BETWEEN_FRAMES = 20, 6
_MOST_COUNTERS = 20


def sum_picture(fact: Fact) -> str:
    """Beyond 20, each counter is a ten and says so."""
    unit = 10 if max(fact.first, fact.result) > _MOST_COUNTERS else 1
    if fact.op == ADD:
        kinds = ["kept"] * (fact.second // unit) + ["added"] * (fact.first // unit)
    else:
        kinds = ["kept"] * (fact.result // unit) + ["taken"] * (fact.second // unit)
    places = 20 if len(kinds) > 10 else 10
    cells = []
    for place in range(places):
        x, y = place % 5 * _CELL, place // 5 * _CELL + place // 10 * _BETWEEN_FRAMES
        cells.append(f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}"/>')
        if place < len(kinds):
            cells.append(_counter(kinds[place], x + _CELL // 2, y + _CELL // 2, unit))
    height = places // 5 * _CELL + (places > 10) * _BETWEEN_FRAMES
    box = f"-1 -1 {5 * _CELL + 2} {height + 2}"
    return f'<svg class="counters" aria-hidden="true" viewBox="{box}">{"".join(cells)}</svg>'


def _counter(kind: str, x: int, y: int, unit: int) -> str:
    label = f'<text x="{x}" y="{y + 3}">{unit}</text>' if unit > 1 else ""
    stroke = f'<path d="M{x - 8} {y + 8}l16-16"/>' if kind == "taken" else ""
    return f'<g class="{kind}"><circle cx="{x}" cy="{y}" r="7"/>{label}{stroke}</g>'
