"""The sentences on top of a report, which say what to teach next."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from potion_engine.cards import ADD, TAKE
from potion_server.learning.attempts import Who
from potion_server.learning.tally import Counts, Results, by_number, by_shape, total
from potion_server.protocol.report import Finding
from potion_server.words.texts import say

FEWEST_ATTEMPTS = 5
MOST_FINDINGS = 4
MOST_NAMED = 4
SECURE_SHARE = 0.9
STRUGGLING_SHARE = 0.5
# How large a share of answers, or how wide a gap between two shares, is worth a teacher's time.
NOTABLE_SHARE = 0.2


class _Point(NamedTuple):
    kind: str
    attempts: int
    values: dict[str, object]
    wording: str = ""  # where one kind has several sentences


def findings(tally: Mapping[Who, Results], names: Mapping[Who, str], language: str) -> list[Finding]:
    """The most useful first."""
    overall = {who: results.overall for who, results in tally.items()}
    whole = total(overall.values())
    numbers = {n: counts for n, counts in by_number(tally.values()).items() if _is_enough(counts)}
    shapes = by_shape(tally.values())
    pairs, missing, threes = (shapes.get((ADD, count), Counts()) for count in (2, 1, 3))
    taking = total(counts for (op, _), counts in shapes.items() if op == TAKE)
    # 9 − ▢ = 5 counts only as taking away, or one trouble would be told as two.
    weak_recipes = [
        *_behind_pairs("taking", taking, pairs),
        *_behind_pairs("missing_numbers", missing, pairs),
    ]
    points = [
        *weak_recipes,
        *_hardest(numbers),
        *_commonest_mistake(whole, taking),
        *_struggling({who: counts for who, counts in overall.items() if _is_enough(counts)}, names, language),
        *_overlooked(whole),
        *_behind_pairs("three_cards", threes, pairs),
        *_needed_glow(whole),
        *(() if weak_recipes else _going_well(whole, numbers)),
    ]
    if not points and _is_enough(whole):
        points.append(_Point("so_far", whole.attempts, {"right": whole.right}))
    return [
        Finding(kind, attempts, say(language, f"report.finding.{wording or kind}", count=attempts, **values))
        for kind, attempts, values, wording in points[:MOST_FINDINGS]
    ]


def _is_enough(counts: Counts) -> bool:
    return counts.attempts >= FEWEST_ATTEMPTS


def _share_right(counts: Counts) -> float:
    return counts.right / counts.attempts


def _weakest_first(counts: Counts) -> tuple[float, int]:
    return _share_right(counts), -counts.attempts


def _hardest(numbers: Mapping[int, Counts]) -> Iterator[_Point]:
    if missed := [number for number, counts in numbers.items() if counts.misses]:
        number = min(missed, key=lambda each: _weakest_first(numbers[each]))
        counts = numbers[number]
        # With nothing to compare it to, a number that goes well is not "the hardest".
        if len(numbers) > 1 or _share_right(counts) < SECURE_SHARE:
            yield _Point("hardest", counts.attempts, {"number": number, "right": counts.right})


def _commonest_mistake(whole: Counts, taking: Counts) -> Iterator[_Point]:
    kind, times = max(whole.wrong_by_kind.items(), key=lambda entry: entry[1])
    if whole.wrong >= FEWEST_ATTEMPTS and kind != "other":
        counting_back = kind == "one_off" and taking.wrong_by_kind[kind] > times / 2
        yield _Point(
            f"mistake_{kind}", whole.wrong, {"times": times}, "counting_back" if counting_back else ""
        )


def _struggling(overall: Mapping[Who, Counts], names: Mapping[Who, str], language: str) -> Iterator[_Point]:
    weak = [who for who, counts in overall.items() if _share_right(counts) <= STRUGGLING_SHARE]
    named = sorted(weak, key=lambda who: (_weakest_first(overall[who]), who))[:MOST_NAMED]
    if named:
        children = ", ".join(
            say(language, "report.child_score", name=names[who], right=c.right, count=c.attempts)
            for who in named
            for c in [overall[who]]
        )
        kind = "struggling" if len(weak) == len(named) else "struggling_most"
        yield _Point(kind, sum(overall[who].attempts for who in named), {"children": children})


def _overlooked(whole: Counts) -> Iterator[_Point]:
    chances = whole.missed + len(whole.slow_times_ms)
    if chances >= FEWEST_ATTEMPTS and whole.missed / chances >= NOTABLE_SHARE:
        yield _Point("overlooked", chances, {"times": whole.missed})


def _behind_pairs(kind: str, harder: Counts, pairs: Counts) -> Iterator[_Point]:
    """Whether a recipe goes notably worse than adding two cards."""
    if (
        _is_enough(pairs)
        and _is_enough(harder)
        and _share_right(pairs) - _share_right(harder) >= NOTABLE_SHARE
    ):
        values: dict[str, object] = {
            "right": harder.right,
            "two_right": pairs.right,
            "two_count": pairs.attempts,
        }
        yield _Point(kind, harder.attempts, values)


def _needed_glow(whole: Counts) -> Iterator[_Point]:
    answers = whole.right + whole.after_glow
    if answers >= FEWEST_ATTEMPTS and whole.after_glow / answers >= NOTABLE_SHARE:
        yield _Point("glow", answers, {"times": whole.after_glow})


def _going_well(whole: Counts, numbers: Mapping[int, Counts]) -> Iterator[_Point]:
    if not _is_enough(whole):
        return
    if whole.right / (whole.attempts + whole.after_glow) >= SECURE_SHARE:
        yield _Point("ready", whole.attempts, {"right": whole.right})
    elif len(numbers) > 1:
        number = max(numbers, key=lambda each: (_share_right(numbers[each]), numbers[each].attempts))
        best = numbers[number]
        if _share_right(best) >= SECURE_SHARE:
            yield _Point("secure", best.attempts, {"number": number, "right": best.right})
