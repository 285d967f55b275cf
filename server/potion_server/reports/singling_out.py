"""What can be said of a child or pair beyond chance: that they are weak, have changed, or hardly played."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from statistics import median_high
from typing import NamedTuple

from potion_server.learning.attempts import Who
from potion_server.learning.chance import (
    Score,
    added,
    chance_of_at_least,
    chance_of_missing_so_often,
    is_unlikely,
)
from potion_server.learning.tally import Results, Tally
from potion_server.protocol.report import Trend

FEWEST_ATTEMPTS = 5
WEAK_SHARE = 0.5
# Tasks are chosen for each child so that they miss this many. That is the measure where there is no class.
USUAL_MISSES = 0.2
TREND_GAP = 0.1
# A child hardly played if the middle child gave this many times as many answers.
FAR_MORE = 4


class SingledOut(NamedTuple):
    weak_in_rounds: set[Who]
    weak_in_tasks: set[Who]
    weak_numbers: set[tuple[Who, int]]
    trends: dict[Who, Trend]


class HardlyPlayed(NamedTuple):
    answers: dict[int, int]  # by child
    usual: int


def singled_out(tally: Tally) -> SingledOut:
    rounds, tasks = ({who: getattr(r, kind) for who, r in tally.items()} for kind in ("races", "tasks"))
    looked_at = _count_enough(rounds) + _count_enough(tasks)
    numbers: dict[int, dict[Who, Score]] = defaultdict(dict)
    for who, results in tally.items():
        for number, score in results.on_number.items():
            numbers[number][who] = score
    cells = sum(map(_count_enough, numbers.values()))
    return SingledOut(
        _weak(rounds, looked_at),
        _weak(tasks, looked_at),
        {(who, number) for number, scores in numbers.items() for who in _weak(scores, cells)},
        {who: trend for who, results in tally.items() if (trend := _trend(results, 2 * len(tally)))},
    )


def hardly_played(tally: Tally, children: Collection[int], paired_now: Collection[int]) -> HardlyPlayed:
    """A pair's answers count for both. Their tasks are not kept, so they are measured by rounds alone."""
    in_rounds, in_all, paired = dict.fromkeys(children, 0), dict.fromkeys(children, 0), set(paired_now)
    for who, results in tally.items():
        paired.update(who if len(who) > 1 else ())
        answers = results.races.attempts + results.overall.after_glow
        for child in in_all.keys() & who:
            in_rounds[child] += answers
            in_all[child] += answers + results.tasks.attempts
    usual, usual_in_rounds = (
        median_high([*filter(None, each.values())] or [0]) for each in (in_all, in_rounds)
    )
    few = {
        child: answers
        for child, answers in in_all.items()
        if FAR_MORE * max(answers, 1) <= (usual_in_rounds if child in paired else usual)
    }
    return HardlyPlayed(few, usual)


def _count_enough(scores: Mapping[Who, Score]) -> int:
    return sum(score.attempts >= FEWEST_ATTEMPTS for score in scores.values())


def _weak(scores: Mapping[Who, Score], looked_at: int) -> set[Who]:
    whole = added(scores.values())

    def chance_of(own: Score) -> float:
        others = whole.without(own)
        if others.attempts < FEWEST_ATTEMPTS:
            return chance_of_at_least(own.misses, own.attempts, USUAL_MISSES)
        return chance_of_missing_so_often([(own, others)])

    return {
        who
        for who, own in scores.items()
        if own.attempts >= FEWEST_ATTEMPTS
        and own.share <= WEAK_SHARE
        and is_unlikely(chance_of(own), looked_at)
    }


def _trend(results: Results, looked_at: int) -> Trend | None:
    lessons = [(each.right, each.attempts) for each in results.lessons if each.attempts]
    if not (half := len(lessons) // 2):
        return None
    earlier, later = (Score(*map(sum, zip(*some, strict=True))) for some in (lessons[:half], lessons[-half:]))
    worse, better = sorted((earlier, later), key=lambda score: score.share)
    if better.share - worse.share >= TREND_GAP and is_unlikely(
        chance_of_missing_so_often([(worse, better)]), looked_at
    ):
        return Trend(*earlier, *later)
    return None
