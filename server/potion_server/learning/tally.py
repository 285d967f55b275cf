"""Counts attempts for each child or pair: by target number, by lesson and by recipe."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, get_args

from potion_engine.recipes import Equation, Values, bond_of
from potion_server.learning.attempts import Answer, Attempts, Slip, Who, WrongKind, read_attempts
from potion_server.learning.history import TableRound
from potion_server.storage.store import Store

WRONG_KINDS: tuple[WrongKind, ...] = get_args(WrongKind)

# A potion's op and card count. One card goes with a given number.
Shape = tuple[str, int]
Group = TypeVar("Group", int, Shape)


@dataclass(slots=True)
class Counts:
    """`right` and the times are of unaided answers. One that followed a glow is only in `after_glow`."""

    after_glow: int = 0
    missed: int = 0
    wrong_by_kind: dict[str, int] = field(default_factory=lambda: dict.fromkeys(WRONG_KINDS, 0))
    # Apart, because a time in the slow game leaves out the search for cards.
    fast_times_ms: list[int] = field(default_factory=list)
    slow_times_ms: list[int] = field(default_factory=list)

    @property
    def right(self) -> int:
        return len(self.fast_times_ms) + len(self.slow_times_ms)

    @property
    def wrong(self) -> int:
        return sum(self.wrong_by_kind.values())

    @property
    def misses(self) -> int:
        return self.wrong + self.missed

    @property
    def attempts(self) -> int:
        return self.right + self.misses


def total(parts: Iterable[Counts]) -> Counts:
    whole = Counts()
    for part in parts:
        whole.after_glow += part.after_glow
        whole.missed += part.missed
        whole.fast_times_ms += part.fast_times_ms
        whole.slow_times_ms += part.slow_times_ms
        for kind, count in part.wrong_by_kind.items():
            whole.wrong_by_kind[kind] += count
    return whole


@dataclass(slots=True)
class Results:
    """Of one child or pair."""

    points: int = 0
    brewed: int = 0
    late: int = 0
    by_lesson: defaultdict[int, Counts] = field(default_factory=lambda: defaultdict(Counts))
    # By a potion's number, op and card count.
    by_potion: defaultdict[tuple[int, str, int], Counts] = field(default_factory=lambda: defaultdict(Counts))
    # Unaided answers, by op, values in the order tapped, and given number.
    hands: Counter[tuple[str, Values, int | None]] = field(default_factory=Counter)

    @property
    def overall(self) -> Counts:
        return total(self.by_lesson.values())

    @property
    def bonds(self) -> Counter[Equation]:
        found: Counter[Equation] = Counter()
        for hand, times in self.hands.items():
            found[bond_of(*hand)] += times
        return found

    def add_answer(self, answer: Answer, lesson: int, is_race: bool) -> None:
        # A year's report spends much of its time here, so it calls nothing.
        potion = answer.potion
        if answer.won:
            self.points += potion.points
            self.brewed += 1
        else:
            self.late += 1
        of_lesson, of_potion = self.by_lesson[lesson], self.by_potion[potion.number, potion.op, potion.count]
        if answer.after_glow:
            of_lesson.after_glow += 1
            of_potion.after_glow += 1
            return
        (of_lesson.fast_times_ms if is_race else of_lesson.slow_times_ms).append(answer.took_ms)
        (of_potion.fast_times_ms if is_race else of_potion.slow_times_ms).append(answer.took_ms)
        self.hands[potion.op, answer.values, potion.given] += 1

    def add_slip(self, slip: Slip, lesson: int) -> None:
        potion = slip.potion
        of_potion = [self.by_potion[potion.number, potion.op, potion.count]] if potion else []
        for counts in (self.by_lesson[lesson], *of_potion):
            if slip.kind:
                counts.wrong_by_kind[slip.kind] += 1
            else:
                counts.missed += 1


Tally = dict[Who, Results]


def by_number(results: Iterable[Results]) -> dict[int, Counts]:
    return _grouped(results, lambda number, op, count: number)


def by_shape(results: Iterable[Results]) -> dict[Shape, Counts]:
    return _grouped(results, lambda number, op, count: (op, count))


async def read_tally(
    store: Store, room_id: int, rounds: Sequence[TableRound], children: Collection[int]
) -> Tally:
    """Seats that hold anyone but `children` are left out."""
    tally: Tally = defaultdict(Results)

    def count(played: TableRound, attempts: Attempts) -> None:
        counted = {who: tally[who] for who in attempts.seated if all(id in children for id in who)}
        for answer in attempts.answers:
            if results := counted.get(answer.who):
                results.add_answer(answer, played.lesson, attempts.is_race)
        for slip in attempts.slips:
            if results := counted.get(slip.who):
                results.add_slip(slip, played.lesson)

    await read_attempts(store, room_id, rounds, count)
    return dict(tally)


def _grouped(results: Iterable[Results], group_of: Callable[[int, str, int], Group]) -> dict[Group, Counts]:
    groups = defaultdict(list)
    for each in results:
        for key, counts in each.by_potion.items():
            groups[group_of(*key)].append(counts)
    return {key: total(groups[key]) for key in sorted(groups)}
