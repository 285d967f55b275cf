"""Counts attempts for each child or pair: by target number, by lesson and by a potion's card count."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter

from sqlalchemy import Connection

from potion_server.reports.attempts import Answer, Attempts, Card, Mistake, Potion, load_attempts
from potion_server.reports.history import TableRound
from potion_server.storage.store import Store

# One child's id, or a pair's two in order.
Who = tuple[int, ...]

WRONG_KINDS = ("one_off", "count", "colour", "other")
# A few milliseconds of counting, so that live tables never wait long for the GIL.
ROUNDS_AT_ONCE = 25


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
    # By a potion's number and card count.
    by_potion: defaultdict[tuple[int, int], Counts] = field(default_factory=lambda: defaultdict(Counts))
    # The cards of unaided answers, in the order tapped.
    hands: Counter[tuple[Card, ...]] = field(default_factory=Counter)

    @property
    def overall(self) -> Counts:
        return total(self.by_lesson.values())

    @property
    def bonds(self) -> Counter[tuple[int, ...]]:
        found: Counter[tuple[int, ...]] = Counter()
        for cards, times in self.hands.items():
            found[tuple(sorted(card.value for card in cards))] += times
        return found

    def add_answers(self, answers: Iterable[Answer], played: TableRound) -> None:
        # A year's report spends most of its time in this loop, so it calls nothing.
        in_lesson, is_fast = self.by_lesson[played.lesson], played.game == "fast"
        lesson_times = in_lesson.fast_times_ms if is_fast else in_lesson.slow_times_ms
        for answer in answers:
            counts = self.by_potion[answer.potion.number, answer.potion.count]
            if answer.after_glow:
                counts.after_glow += 1
                in_lesson.after_glow += 1
            else:
                (counts.fast_times_ms if is_fast else counts.slow_times_ms).append(answer.took_ms)
                lesson_times.append(answer.took_ms)
                self.hands[answer.cards] += 1

    def add_mistake(self, mistake: Mistake, played: TableRound) -> None:
        kind = _kind_of(mistake)
        for counts in self._counts_for(mistake.potion, played):
            counts.wrong_by_kind[kind] += 1

    def add_oversight(self, potion: Potion, played: TableRound) -> None:
        for counts in self._counts_for(potion, played):
            counts.missed += 1

    def _counts_for(self, potion: Potion | None, played: TableRound) -> tuple[Counts, ...]:
        in_lesson = self.by_lesson[played.lesson]
        return (in_lesson, self.by_potion[potion.number, potion.count]) if potion else (in_lesson,)


Tally = dict[Who, Results]


def by_number(results: Iterable[Results]) -> dict[int, Counts]:
    return _grouped(results, 0)


def by_card_count(results: Iterable[Results]) -> dict[int, Counts]:
    return _grouped(results, 1)


async def read_tally(
    store: Store, room_id: int, rounds: Sequence[TableRound], children: Collection[int]
) -> Tally:
    """Seats that hold anyone but `children` are left out."""
    tally: Tally = defaultdict(Results)

    def count(connection: Connection, piece: Sequence[TableRound]) -> None:
        by_id = {played.id: played for played in piece}
        for round_id, attempts in load_attempts(connection, room_id, list(by_id)):
            _add_round(tally, by_id[round_id], attempts, children)

    for first in range(0, len(rounds), ROUNDS_AT_ONCE):
        await store.read(partial(count, piece=rounds[first : first + ROUNDS_AT_ONCE]))
    return dict(tally)


def who_is(player: int, partner: int | None) -> Who:
    return (player,) if partner is None else tuple(sorted((player, partner)))


def _add_round(tally: Tally, played: TableRound, attempts: Attempts, children: Collection[int]) -> None:
    seats = {seat.player: who_is(seat.player, seat.partner) for seat in attempts.seated}
    counted = {player: tally[who] for player, who in seats.items() if all(id in children for id in who)}
    credited: dict[int, dict[int, Answer]] = defaultdict(dict)  # by seat and potion
    for answer in attempts.brewed:
        if results := counted.get(answer.player):
            credited[answer.player][answer.potion.id] = answer
            results.points += answer.potion.points
            results.brewed += 1
    for answer in sorted(attempts.late, key=attrgetter("stamp")):
        if (results := counted.get(answer.player)) and answer.potion.id not in credited[answer.player]:
            credited[answer.player][answer.potion.id] = answer
            results.late += 1
    for player, answers in credited.items():
        counted[player].add_answers(answers.values(), played)
    for mistake in attempts.wrong:
        if results := counted.get(mistake.player):
            results.add_mistake(mistake, played)
    for oversight in attempts.missed:
        if results := counted.get(oversight.player):
            results.add_oversight(oversight.potion, played)


def _kind_of(mistake: Mistake) -> str:
    if mistake.reason == "sum" and mistake.potion:
        off_by = sum(card.value for card in mistake.cards) - mistake.potion.number
        return "one_off" if abs(off_by) == 1 else "other"
    return mistake.reason if mistake.reason in WRONG_KINDS else "other"


def _grouped(results: Iterable[Results], key_part: int) -> dict[int, Counts]:
    groups = defaultdict(list)
    for each in results:
        for key, counts in each.by_potion.items():
            groups[key[key_part]].append(counts)
    return {key: total(groups[key]) for key in sorted(groups)}
