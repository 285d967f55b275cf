"""What one child or pair did in one lesson, in a form that is quick to read back by the thousand."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from potion_engine.cards import CARD_COUNTS, Potion
from potion_engine.recipes import RECIPES, Values, bond_of
from potion_server.learning.attempts import Attempts, Who
from potion_server.learning.counts import WRONG_KINDS, Counts, Outcome
from potion_server.protocol.report import LessonFigures
from potion_server.storage.desks import StoredTry


class Posed(NamedTuple):
    """What a potion asks, such as 9 − ▢ = 5."""

    number: int
    op: str
    cards: int
    given: int | None


class Found(NamedTuple):
    """A bond, with its fields in the order that a report lists bonds by."""

    result: int
    sign: str
    length: int
    terms: Values


class Happening(NamedTuple):
    """One kind of attempt. A year has a few thousand, so a lesson's are stored as words that name them."""

    outcome: Outcome
    posed: Posed | None
    bond: Found | None


class Played(Struct, array_like=True, gc=False):
    """`happened` has a word for each attempt in a round, and `times_ms` its time. Tasks go by their fact."""

    figures: LessonFigures  # its `lesson` is 0, since the row that holds it can be given another
    points: int
    brewed: int
    late: int
    happened: str
    times_ms: list[Annotated[int, Meta(ge=-(2**53), le=2**53)]]
    tasks_right: str
    tasks_wrong: str


@dataclass(slots=True)
class _Notes:
    points: int = 0
    brewed: int = 0
    late: int = 0
    counts: Counts = field(default_factory=Counts)
    words: list[str] = field(default_factory=list)
    times_ms: list[int] = field(default_factory=list)
    tasks: dict[bool, list[str]] = field(default_factory=lambda: {True: [], False: []})

    def note(self, outcome: Outcome, potion: Potion | None, values: Values = (), took_ms: int = 0) -> None:
        posed = (potion.number, potion.op, potion.count, potion.given) if potion else ()
        self.words.append(
            ",".join("" if part is None else str(part) for part in (outcome, *posed, *sorted(values)))
        )
        self.times_ms.append(took_ms)
        self.counts.add(outcome, [took_ms])

    def played(self) -> Played:
        right, wrong = self.tasks[True], self.tasks[False]
        figures = LessonFigures(
            lesson=0, tasks=len(right) + len(wrong), tasks_right=len(right), **self.counts.figures
        )
        words, right_tasks, wrong_tasks = map(" ".join, (self.words, right, wrong))
        return Played(
            figures, self.points, self.brewed, self.late, words, self.times_ms, right_tasks, wrong_tasks
        )


def played_in(rounds: Iterable[Attempts], tries: Iterable[StoredTry]) -> dict[Who, Played]:
    """For each child or pair who had a seat or tried a task."""
    notes: dict[Who, _Notes] = defaultdict(_Notes)
    for attempts in rounds:
        seated = {who: notes[who] for who in attempts.seated}
        for answer in attempts.answers:
            own = seated[answer.who]
            own.points += answer.potion.points if answer.won else 0
            own.brewed += answer.won
            own.late += not answer.won
            if answer.after_glow:
                own.note("glow", answer.potion)
            else:
                own.note("fast" if attempts.is_race else "slow", answer.potion, answer.values, answer.took_ms)
        for slip in attempts.slips:
            seated[slip.who].note(slip.kind or "missed", slip.potion)
    for each in tries:
        notes[each.player,].tasks[each.right].append(each.fact)
    return {who: own.played() for who, own in notes.items()}


def is_sound(played: Played) -> bool:
    """Whether what its types cannot promise holds too."""
    figures = played.figures
    return (
        figures.wrong_by_kind.keys() == _WRONG_KINDS
        and len(played.times_ms) == (played.happened.count(" ") + 1 if played.happened else 0)
        and 0 <= figures.right <= figures.attempts <= len(played.times_ms)
        and 0 <= figures.tasks_right <= figures.tasks <= len(played.tasks_right) + len(played.tasks_wrong)
    )


_WRONG_KINDS = set(WRONG_KINDS)
_OUTCOME: msgspec.json.Decoder[Outcome] = msgspec.json.Decoder(Outcome)


@lru_cache(maxsize=8192)
def happening_in(word: str) -> Happening | None:
    """None if the word is malformed."""
    try:
        return _read(word)
    except ValueError:
        return None


def _read(word: str) -> Happening:
    """From such as "fast,7,add,2,,3,4": the outcome, what was posed, and a right answer's cards."""
    name, *rest = word.split(",")
    outcome = _OUTCOME.decode(f'"{name}"')
    if not rest:
        return Happening(outcome, None, None)
    number, op, cards, given, *values = rest
    posed = Posed(int(number), op, int(cards), int(given) if given else None)
    if op not in RECIPES or posed.cards not in CARD_COUNTS:
        raise ValueError("no such recipe")
    if not values:
        return Happening(outcome, posed, None)
    bond = bond_of(op, tuple(map(int, values)), posed.given)
    return Happening(outcome, posed, Found(bond.result, bond.sign, len(bond.terms), bond.terms))
