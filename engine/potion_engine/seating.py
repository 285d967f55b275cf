"""Who sits at which table. Tables are numbered from 1, and are as even as those who share a tablet allow."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Literal

TableSize = int | Literal["auto"] | None
Groups = Sequence[Sequence[int]]

ONE_TABLE_UP_TO = 8
AUTO_TABLE_SIZE = 4
# Even among equals, a fourth child at a table wins nothing too often: see docs/benchmarks.md.
ALIKE_TABLE_SIZE = 3


def table_sizes(children: int, wanted: TableSize, others: int = 0) -> list[int]:
    """The size of each table, largest first. The class has `others` too, at tables of their own."""
    if wanted is None or (wanted == "auto" and children + others <= ONE_TABLE_UP_TO):
        tables = 1
    elif wanted == "auto":
        tables = (children + AUTO_TABLE_SIZE // 2) // AUTO_TABLE_SIZE
    else:
        # One table grows past the wanted size sooner than a child sits alone.
        tables = min(-(-children // wanted), children // 2)
    return _shared_out(children, tables)


def alike_sizes(children: int, wanted: TableSize, others: int = 0) -> list[int]:
    """For seating like with like. The larger tables are in the middle, where children differ least."""
    if wanted == "auto" and children + others > ONE_TABLE_UP_TO:
        sizes = _shared_out(children, children // ALIKE_TABLE_SIZE)
    else:
        sizes = table_sizes(children, wanted, others)
    return sizes[1::2][::-1] + sizes[::2]


def sizes_around(together: Groups, children: int, sizes_for: Callable[[int], list[int]]) -> list[int]:
    """Sizes at which no group is parted. Until all fit, the largest gets a table to itself."""
    groups, apart = sorted(together, key=len, reverse=True), []
    while groups and _packed(groups, dict(enumerate(sizes_for(children), start=1)), {}) is None:
        apart.append(len(groups.pop(0)))
        children -= apart[-1]
    if apart and children <= 1:
        return [*apart[:-1], apart[-1] + children]
    return apart + sizes_for(children)


def balance(
    seats: Mapping[int, int | None],
    friends: Iterable[tuple[int, int]],
    sizes: Sequence[int],
    together: Groups = (),
) -> dict[int, int]:
    """Seats everyone, keeping friends together where they fit and moving few of the others.

    The groups in `together` are never parted. `sizes_around` gives sizes that they fit.
    """
    seated_now = Counter(seats.values())
    fullest_first = sorted(range(1, len(sizes) + 1), key=lambda table: -seated_now[table])
    free = dict(sorted(zip(fullest_first, sorted(sizes, reverse=True), strict=True)))
    plan = _packed(together, free, seats) or _packed(together, free, {})
    if plan is None:
        raise ValueError("a group that must sit together fits at no table")
    for table in plan.values():
        free[table] -= 1

    def sit(player: int, table: int) -> None:
        plan[player] = table
        free[table] -= 1

    def table_with_room(tables: Iterable[int | None], needed: int) -> int | None:
        return next((table for table in tables if table and free.get(table, 0) >= needed), None)

    def emptiest() -> int:
        return max(free, key=lambda table: free[table])

    for group in sorted(groups_of(seats, friends), key=len, reverse=True):
        standing = [player for player in group if player not in plan]
        wished = [plan.get(player) for player in group] + [seats[player] for player in group]
        table = table_with_room(wished, len(standing)) or emptiest()
        for player in standing:
            table = table if free[table] else emptiest()
            sit(player, table)
    for player in seats:
        if player not in plan and (own := table_with_room([seats[player]], 1)):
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


def groups_of(players: Iterable[int], links: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The groups of two or more that these links make among the players."""
    group_of = {player: [player] for player in players}
    for one, other in links:
        if one in group_of and other in group_of and group_of[one] is not group_of[other]:
            merged = group_of[other] + group_of[one]
            group_of.update(dict.fromkeys(merged, merged))
    return [group for player, group in group_of.items() if len(group) > 1 and group[0] == player]


def _shared_out(children: int, tables: int) -> list[int]:
    tables = max(1, tables)
    size, extra = divmod(children, tables)
    return [size + 1] * extra + [size] * (tables - extra)


def _packed(
    groups: Groups, sizes: Mapping[int, int], seats: Mapping[int, int | None]
) -> dict[int, int] | None:
    """A table for each group: the one that it has if that has room, or else the one that it best fills."""
    free, plan = dict(sizes), {}
    for group in sorted(groups, key=len, reverse=True):
        roomy = sorted((table for table in free if free[table] >= len(group)), key=free.__getitem__)
        if not roomy:
            return None
        table = next((own for player in group if (own := seats.get(player)) and own in roomy), roomy[0])
        free[table] -= len(group)
        plan.update(dict.fromkeys(group, table))
    return plan
