"""A number to count, as on the screen: dots in frames of ten, and beyond two frames rods of ten."""

from typing import NamedTuple

MOST_DOTS = 20
# Between two frames, in cells.
_FRAME_GAP = 0.35


class Box(NamedTuple):
    """By its centre."""

    x: float
    y: float
    width: float
    height: float


def has_rods(number: int, in_tens: bool) -> bool:
    """In a deck of tens, 10 and 20 are counted as 30 is."""
    return number > MOST_DOTS or (in_tens and number in (10, 20))


def counters(number: int, box: Box, in_tens: bool) -> str:
    """As large as fit the box. Zero is an empty frame."""
    if has_rods(number, in_tens):
        return _rods(number, box)
    frames = 2 if number > 10 else 1
    rows = frames * (2 + _FRAME_GAP) - _FRAME_GAP
    cell = min(box.width / 5, box.height / rows)
    left, top = box.x - 2.5 * cell, box.y - rows * cell / 2
    return "".join(
        _ten_frame(number - 10 * frame, left, top + frame * (2 + _FRAME_GAP) * cell, cell)
        for frame in range(frames)
    )


def _ten_frame(dots: int, left: float, top: float, cell: float) -> str:
    rules = "".join(f"M{left + column * cell:g} {top:g}v{2 * cell:g}" for column in range(1, 5))
    spots = "".join(
        _dot(left + (dot % 5 + 0.5) * cell, top + (dot // 5 + 0.5) * cell, cell * 0.35)
        for dot in range(min(dots, 10))
    )
    pen = f'class="frame" stroke-width="{cell / 16:g}"'
    return (
        f'<rect {pen} x="{left:g}" y="{top:g}" width="{5 * cell:g}" height="{2 * cell:g}" '
        f'rx="{cell / 7:g}"/><path {pen} d="M{left:g} {top + cell:g}h{5 * cell:g}{rules}"/>{spots}'
    )


def _rods(number: int, box: Box) -> str:
    """The rods stand in fives, and the ones lie loose beside them."""
    tens, ones = divmod(number, 10)
    places = [column + (0.5 if column >= 5 else 0) for column in range(tens + bool(ones))]
    cube = box.height / 10
    step = min(2 * cube, box.width / (places[-1] + 1))
    across = [box.x + (place - places[-1] / 2) * step for place in places]
    top, width = box.y - box.height / 2, step * 0.7
    parts = []
    for x in across[:tens]:
        notches = "".join(f"M{x - width / 3:g} {top + n * cube:g}h{width / 1.5:g}" for n in range(1, 10))
        parts.append(
            f'<rect class="rod" x="{x - width / 2:g}" y="{top:g}" width="{width:g}" height="{box.height:g}"/>'
            f'<path class="notches" stroke-width="{cube / 5:g}" d="{notches}"/>'
        )
    parts += [_dot(across[-1], top + (9.5 - 1.1 * n) * cube, cube * 0.45) for n in range(ones)]
    return "".join(parts)


def _dot(x: float, y: float, radius: float) -> str:
    return f'<circle class="dot" cx="{x:g}" cy="{y:g}" r="{radius:g}"/>'
