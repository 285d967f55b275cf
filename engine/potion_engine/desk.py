"""One child's own work: what they know, what they have earned, and the task in front of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple

from potion_engine.book import Book, filled
from potion_engine.brewing import Fault, fault_in
from potion_engine.cards import Card
from potion_engine.choosing import next_fact
from potion_engine.earning import Earnings, earn, earn_by_keeping_on
from potion_engine.learner import Attempt, Knowledge, learn
from potion_engine.moves import BREWED, Verdict, refused, wrong
from potion_engine.tasks import Task, answer_of, make_task
from potion_engine.wardrobe import Wardrobe, wearing, with_another
from potion_engine.week import Week

Why = Literal["warm_up", "cork"]

# A child's very first tasks have no given number, so that there is one thing to learn at a time.
PLAIN_TASKS = 3
GLOW_AFTER_WRONG = 2
QUICKEST_MS, SLOWEST_MS = 300, 60_000


class Purpose(NamedTuple):
    """What a task is for. When this changes, the child gets another."""

    why: Why
    lesson: int
    pinned: str | None = None
    cork: tuple[int, int] | None = None  # the round's id, and which of the child's corks in it
    calm: bool = False


@dataclass(frozen=True, slots=True)
class SetTask:
    n: int
    task: Task
    purpose: Purpose
    since: int
    wrong_tries: int = 0
    tapped: tuple[Card, ...] = ()  # in the latest wrong try

    @property
    def glow(self) -> tuple[int, ...]:
        return answer_of(self.task) if self.wrong_tries >= GLOW_AFTER_WRONG else ()

    @property
    def fault(self) -> Fault | None:
        return fault_in(self.task.potion, self.tapped, colour=False) if self.tapped else None


@dataclass(frozen=True, slots=True)
class Desk:
    """It is stored by field name, like an event.

    In `lesson`, `done` counts the tasks finished and `raced` the right sums of rounds that are over.
    """

    knowledge: Knowledge = field(default_factory=Knowledge)
    in_hand: SetTask | None = None
    lesson: int = 0
    done: int = 0
    raced: int = 0
    book: Book = field(default_factory=Book)
    earnings: Earnings = field(default_factory=Earnings)
    wardrobe: Wardrobe = field(default_factory=Wardrobe)
    # The whole class's, as it stood when this desk was last stored. So no child's leaving takes from it.
    week: Week = field(default_factory=Week)
    worked_at: int = 0  # when `done` or `raced` last rose, in Unix ms

    @property
    def presents(self) -> int:
        """Those that wait to be unwrapped."""
        waiting = self.earnings.presents + len(self.book.finished) - len(self.wardrobe.things)
        return min(waiting, self.wardrobe.room_left) if waiting > 0 else 0

    def done_in(self, lesson: int) -> int:
        return self.done if lesson == self.lesson else 0

    def sums_in(self, lesson: int) -> int:
        return self.done + self.raced if lesson == self.lesson else 0

    def has_more_sums_than(self, earlier: "Desk") -> bool:
        return self.sums_in(self.lesson) > earlier.sums_in(self.lesson)


class Marked(NamedTuple):
    desk: Desk
    verdict: Verdict
    evidence: Attempt | None = None


def with_new_task(desk: Desk, purpose: Purpose, n: int, at: int, rng: Random) -> Desk:
    knowledge = desk.knowledge
    fact = next_fact(knowledge, purpose.lesson, rng, purpose.pinned, for_cork=purpose.why == "cork")
    task = make_task(fact, rng, plain=knowledge.tasks < PLAIN_TASKS, calm=purpose.calm)
    return replace(desk, in_hand=SetTask(n, task, purpose, at))


def mark(
    desk: Desk, card_ids: Sequence[int], took_ms: float | None, at: int, is_alone: bool = True
) -> Marked:
    """Judges an answer to the task in hand. Only a first try is evidence, and only if it was made alone."""
    in_hand = desk.in_hand
    assert in_hand
    by_id = {card.id: card for card in in_hand.task.cards}
    cards = tuple(by_id[id] for id in dict.fromkeys(card_ids) if id in by_id)
    if not cards or len(cards) < len(card_ids):
        return Marked(desk, refused("bad_cards"))
    fault, lesson, evidence = fault_in(in_hand.task.potion, cards, colour=False), in_hand.purpose.lesson, None
    if not in_hand.wrong_tries:
        desk = credited(desk, fault is None, lesson)
    if is_alone and not in_hand.wrong_tries:
        longest_ms = min(at - in_hand.since, SLOWEST_MS)
        bounded_ms = max(QUICKEST_MS, longest_ms if took_ms is None else min(round(took_ms), longest_ms))
        evidence = Attempt(in_hand.task.fact, fault is None, bounded_ms, lesson)
        desk = taught(desk, evidence)
    if fault:
        tried = replace(in_hand, wrong_tries=in_hand.wrong_tries + 1, tapped=cards)
        return Marked(replace(desk, in_hand=tried), wrong(fault), evidence)
    if in_hand.wrong_tries:
        desk = replace(desk, earnings=earn_by_keeping_on(desk.earnings, lesson))
    desk = _in_lesson(desk, lesson)
    return Marked(replace(desk, in_hand=None, done=desk.done + 1), BREWED, evidence)


def taught(desk: Desk, attempt: Attempt) -> Desk:
    knowledge = learn(desk.knowledge, attempt)
    return replace(desk, knowledge=knowledge, book=filled(desk.book, knowledge, [str(attempt.fact)]))


def credited(desk: Desk, right: bool, lesson: int) -> Desk:
    """With an answer that the child gave unaided, alone or in a pair."""
    return replace(desk, earnings=earn(desk.earnings, right, lesson))


def with_race_sums(desk: Desk, count: int, lesson: int) -> Desk:
    if lesson < desk.lesson:
        return desk
    desk = _in_lesson(desk, lesson)
    return replace(desk, raced=desk.raced + count)


def unwrapped(desk: Desk, rng: Random) -> Desk:
    """With every waiting present opened, and the last of them put on."""
    wardrobe = desk.wardrobe
    for _ in range(desk.presents):
        wardrobe = with_another(wardrobe, rng)
    return replace(desk, wardrobe=wearing(wardrobe, wardrobe.things[-1])) if desk.presents else desk


def resumed(desk: Desk, at: int) -> Desk:
    """The time of the task in hand begins again, for a child who has been away from it."""
    return replace(desk, in_hand=replace(desk.in_hand, since=at)) if desk.in_hand else desk


def moved(desk: Desk) -> Desk:
    """For another class, whose lessons have other ids and whose week is its own."""
    knowledge = desk.knowledge
    return Desk(
        replace(knowledge, lesson=0, today={}, earlier=knowledge.earlier | knowledge.today),
        book=desk.book,
        earnings=replace(desk.earnings, lesson=0, counted=0),
        wardrobe=desk.wardrobe,
    )


def _in_lesson(desk: Desk, lesson: int) -> Desk:
    return desk if lesson == desk.lesson else replace(desk, lesson=lesson, done=0, raced=0)
