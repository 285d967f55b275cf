"""The sentences on top of a report. None is said of what chance could well have caused."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from potion_engine.cards import ADD, TAKE
from potion_engine.facts import Fact
from potion_engine.recipes import RECIPES
from potion_server.learning.attempts import Who
from potion_server.learning.chance import (
    Score,
    added,
    chance_of_at_least,
    is_unlikely,
)
from potion_server.learning.counts import WRONG_KINDS, Counts, total
from potion_server.learning.played import Posed
from potion_server.learning.tally import Tally, score_of
from potion_server.protocol.report import Finding
from potion_server.reports.hard import HardThings, behind, is_easy
from potion_server.reports.singling_out import FEWEST_ATTEMPTS, HardlyPlayed, SingledOut
from potion_server.words.lists import listed
from potion_server.words.texts import say

Asked = TypeVar("Asked", Posed, Fact)

MOST_FINDINGS, MOST_NAMED, MOST_EXAMPLES = 4, 4, 3
# What goes well has this share right, and is beyond chance above the second.
SECURE_SHARE, GOOD_SHARE = 0.9, 0.8
# How large a share of answers is worth a teacher's time, if it is beyond chance above the second.
NOTABLE_SHARE, RARE_SHARE = 0.2, 0.1
_TWO_CARDS = (ADD, 2)
_NEVER_CROWDED_OUT = ("struggling", "struggling_most", "hardly_played")


class _Point(NamedTuple):
    kind: str
    attempts: int
    values: dict[str, object]
    wording: str = ""  # where one kind has several sentences
    players: Sequence[int] = ()
    numbers: Sequence[int] = ()


@dataclass(frozen=True)
class Evidence:
    tally: Tally
    whole: Counts
    numbers: Mapping[int, Counts]
    hard: HardThings
    singled: SingledOut
    idle: HardlyPlayed
    names: Mapping[Who, str]
    still_here: Collection[int]


def findings(evidence: Evidence, language: str) -> list[Finding]:
    """The most useful first."""
    tally, whole = evidence.tally, evidence.whole
    # 9 − ▢ = 5 counts only as taking away, or one trouble would be told as two.
    to_teach = [
        *_recipe("taking", tally, TAKE, (1, 2)),
        *_recipe("missing_numbers", tally, ADD, (1,)),
        *_hardest(evidence, language),
    ]
    points = [
        *to_teach,
        *_commonest_mistake(evidence),
        *_struggling(evidence, language),
        *_often("overlooked", whole.missed, whole.missed + len(whole.slow_times_ms)),
        *_recipe("three_cards", tally, ADD, (3,)),
        *_often("glow", whole.after_glow, whole.right + whole.after_glow),
        *(() if to_teach else _going_well(evidence, language)),
    ]
    points = [*(points or _so_far(tally)), *_hardly_played(evidence, language)]
    while len(points) > MOST_FINDINGS:
        points.remove([point for point in points if point.kind not in _NEVER_CROWDED_OUT][-1])
    return [
        Finding(
            point.kind,
            point.attempts,
            say(
                language,
                f"report.finding.{point.wording or point.kind}",
                count=point.attempts,
                **point.values,
            ),
            list(point.players),
            list(point.numbers),
        )
        for point in points
    ]


def _recipe(kind: str, tally: Tally, op: str, cards: Collection[int]) -> Iterator[_Point]:
    if found := behind(tally.values(), lambda shape: shape[0] == op and shape[1] in cards, _TWO_CARDS):
        own, usual = found
        yield _Point(
            kind, own.attempts, {"right": own.right, "two_right": usual.right, "two_count": usual.attempts}
        )


def _hardest(evidence: Evidence, language: str) -> Iterator[_Point]:
    in_rounds, in_tasks, facts = evidence.hard
    everyone, numbers = evidence.tally.values(), []
    if hard := in_rounds or in_tasks:
        numbers = sorted(hard.keys)
        if in_rounds:
            potions = sum((results.missed_potions for results in everyone), Counter[Posed]())
            examples = map(_written, _most_missed({p: n for p, n in potions.items() if p.number in numbers}))
        else:
            missed = Counter[Fact]()
            for results in everyone:
                missed.update(
                    {f: score.misses for f, score in results.by_fact.items() if f.result in numbers}
                )
            examples = map(_written, _most_missed(missed))
        values = {
            "number": listed(language, numbers),
            "examples": listed(language, examples),
            "right": hard.score.right,
        }
        yield _Point(
            "hardest", hard.score.attempts, values, "" if in_rounds else "hardest_in_tasks", (), numbers
        )
    # A hard fact makes its number hard, and has then been named already.
    if facts and any(fact.result not in numbers for fact in facts.keys):
        written = listed(language, map(_written, sorted(facts.keys)))
        yield _Point("hard_facts", facts.score.attempts, {"facts": written, "right": facts.score.right})


def _most_missed(misses: Mapping[Asked, int]) -> list[Asked]:
    most = sorted(misses, key=lambda asked: (-misses[asked], _written(asked)))[:MOST_EXAMPLES]
    return [asked for asked in most if 2 * misses[asked] >= misses[most[0]]]


def _written(asked: Posed | Fact) -> str:
    if isinstance(asked, Fact):
        return asked.equation.expression
    terms = [*([] if asked.given is None else [str(asked.given)]), *"?" * asked.cards]
    return f"{f' {RECIPES[asked.op].sign} '.join(terms)} = {asked.number}"


def _commonest_kind(counts: Counts) -> str | None:
    (kind, times), (_, next_most) = Counter(counts.wrong_by_kind).most_common(2)
    return (
        kind if is_unlikely(chance_of_at_least(times, times + next_most, 1 / 2), len(WRONG_KINDS)) else None
    )


def _commonest_mistake(evidence: Evidence) -> Iterator[_Point]:
    """It must hold without the weak children too. Two who guess can make half of a class's mistakes."""
    tally, whole, weak = evidence.tally, evidence.whole, evidence.singled.weak_in_rounds
    others = total(Counts(wrong_by_kind=tally[who].overall.wrong_by_kind) for who in tally.keys() - weak)
    kind = _commonest_kind(whole)
    if kind and kind != "other" and kind == _commonest_kind(others):
        times = whole.wrong_by_kind[kind]
        in_taking = sum(results.by_shape[TAKE, cards, kind] for results in tally.values() for cards in (1, 2))
        wording = "counting_back" if kind == "one_off" and in_taking > times / 2 else ""
        yield _Point(f"mistake_{kind}", whole.wrong, {"times": times}, wording)


def _struggling(evidence: Evidence, language: str) -> Iterator[_Point]:
    tally, singled = evidence.tally, evidence.singled
    weak = {who: tally[who].races for who in singled.weak_in_rounds}
    weak |= {who: tally[who].tasks for who in singled.weak_in_tasks}
    weak = {who: score for who, score in weak.items() if any(id in evidence.still_here for id in who)}
    if not weak:
        return
    ordered = sorted(weak, key=lambda who: (weak[who].share, who))
    named = [who for who in ordered if weak[who].share <= weak[ordered[:MOST_NAMED][-1]].share]
    children = ", ".join(
        say(
            language,
            "report.child_tasks" if who in singled.weak_in_tasks else "report.child_score",
            name=evidence.names[who],
            right=weak[who].right,
            count=weak[who].attempts,
        )
        for who in named
    )
    kind, attempts = (
        "struggling" if named == ordered else "struggling_most",
        sum(weak[who].attempts for who in named),
    )
    yield _Point(kind, attempts, {"children": children}, players=[id for who in named for id in who])


def _hardly_played(evidence: Evidence, language: str) -> Iterator[_Point]:
    answers, usual = evidence.idle
    if named := sorted(answers, key=lambda child: (answers[child], evidence.names[child,])):
        children = ", ".join(
            say(language, "report.child_answers", name=evidence.names[child,], count=answers[child])
            for child in named
        )
        yield _Point(
            "hardly_played", sum(answers.values()), {"children": children, "usual": usual}, players=named
        )


def _often(kind: str, times: int, chances: int) -> Iterator[_Point]:
    is_notable = times >= max(FEWEST_ATTEMPTS, NOTABLE_SHARE * chances)
    if is_notable and is_unlikely(chance_of_at_least(times, chances, RARE_SHARE)):
        yield _Point(kind, chances, {"times": times})


def _going_well(evidence: Evidence, language: str) -> Iterator[_Point]:
    whole = score_of(evidence.whole)
    if _is_secure(Score(whole.right, whole.attempts + evidence.whole.after_glow), 1):
        yield _Point("ready", whole.attempts, {"right": whole.right})
        return
    scores = {number: score_of(counts) for number, counts in evidence.numbers.items()}
    high = {number: score.share for number, score in scores.items() if _is_secure(score, len(scores))}
    best = [number for number, share in high.items() if share == max(high.values())]
    if best and is_easy(evidence.tally.values(), best):
        right, attempts = added(scores[number] for number in best)
        yield _Point("secure", attempts, {"number": listed(language, best), "right": right}, numbers=best)


def _is_secure(score: Score, looked_at: int) -> bool:
    is_high = score.attempts > 0 and score.share >= SECURE_SHARE
    return is_high and is_unlikely(chance_of_at_least(*score, GOOD_SHARE), looked_at)


def _so_far(tally: Tally) -> Iterator[_Point]:
    rounds, tasks = (added(getattr(each, kind) for each in tally.values()) for kind in ("races", "tasks"))
    if rounds.attempts >= FEWEST_ATTEMPTS:
        yield _Point("so_far", rounds.attempts, {"right": rounds.right})
    elif tasks.attempts >= FEWEST_ATTEMPTS:
        yield _Point("so_far", tasks.attempts, {"right": tasks.right}, "tasks_so_far")
