"""Who sits at which table. Tables are numbered from 1, and differ in size by one at most."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Literal

TableSize = int | Literal["auto"] | None

ONE_TABLE_UP_TO = 8
AUTO_TABLE_SIZE = 4
# Even among equals, a fourth child at a table wins nothing too often: see docs/benchmarks.md.
ALIKE_TABLE_SIZE = 3


def table_sizes(children: int, wanted: TableSize) -> list[int]:
    """The size of each table, largest first."""
    if wanted is None or (wanted == "auto" and children <= ONE_TABLE_UP_TO):
        tables = 1
    elif wanted == "auto":
        tables = (children + AUTO_TABLE_SIZE // 2) // AUTO_TABLE_SIZE
    else:
        # One table grows past the wanted size sooner than a child sits alone.
        tables = max(1, min(-(-children // wanted), children // 2))
    return _shared_out(children, tables)


def alike_sizes(children: int, wanted: TableSize) -> list[int]:
    """For seating like with like. The larger tables are in the middle, where children differ least."""
    if wanted == "auto" and children > ONE_TABLE_UP_TO:
        sizes = _shared_out(children, children // ALIKE_TABLE_SIZE)
    else:
        sizes = table_sizes(children, wanted)
    return sizes[1::2][::-1] + sizes[::2]


def balance(
    seats: Mapping[int, int | None], friends: Iterable[tuple[int, int]], sizes: Sequence[int]
) -> dict[int, int]:
    """Seats everyone, keeping friends together where they fit and moving few of the others."""
    seated_now = Counter(seats.values())
    fullest_first = sorted(range(1, len(sizes) + 1), key=lambda table: -seated_now[table])
    free = dict(sorted(zip(fullest_first, sorted(sizes, reverse=True), strict=True)))
    plan: dict[int, int] = {}

    def sit(player: int, table: int) -> None:
        plan[player] = table
        free[table] -= 1

    def table_with_room(group: Sequence[int]) -> int | None:
        return next((t for player in group if (t := seats[player]) and free.get(t, 0) >= len(group)), None)

    def emptiest() -> int:
        return max(free, key=lambda table: free[table])

    for group in sorted(_friend_groups(seats, friends), key=len, reverse=True):
        table = table_with_room(group) or emptiest()
        for player in group:
            table = table if free[table] else emptiest()
            sit(player, table)
    for player in seats:
        if player not in plan and (own := table_with_room([player])):
            sit(player, own)
    for player in seats:
        if player not in plan:
            sit(player, emptiest())
    return plan


def seat_in_order(players: Sequence[int], sizes: Sequence[int], rng: Random) -> dict[int, int]:
    """Neighbours in `players` share a table. Numbers are drawn by lot, so that they show no ranking."""
    numbers = rng.sample(range(1, len(sizes) + 1), len(sizes))
    chairs = [number for number, size in zip(numbers, sizes, strict=True) for _ in range(size)]
    return dict(zip(players, chairs, strict=True))


def _shared_out(children: int, tables: int) -> list[int]:
    size, extra = divmod(children, tables)
    return [size + 1] * extra + [size] * (tables - extra)


def _friend_groups(players: Iterable[int], friends: Iterable[tuple[int, int]]) -> list[list[int]]:
    group_of = {player: [player] for player in players}
    for one, other in friends:
        if one in group_of and other in group_of and group_of[one] is not group_of[other]:
            merged = group_of[other] + group_of[one]
            group_of.update(dict.fromkeys(merged, merged))
    return [group for player, group in group_of.items() if len(group) > 1 and group[0] == player]
