"""One child's own work: what they know, and the task in front of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple

from potion_engine.brewing import Fault, fault_in
from potion_engine.cards import Card
from potion_engine.choosing import next_fact
from potion_engine.learner import Attempt, Knowledge, learn
from potion_engine.moves import BREWED, Verdict, refused, wrong
from potion_engine.tasks import Task, answer_of, make_task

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
    """It is stored by field name, like an event. `done` counts the tasks finished in `lesson`."""

    knowledge: Knowledge = field(default_factory=Knowledge)
    in_hand: SetTask | None = None
    lesson: int = 0
    done: int = 0

    def done_in(self, lesson: int) -> int:
        return self.done if lesson == self.lesson else 0


class Marked(NamedTuple):
    desk: Desk
    verdict: Verdict
    evidence: Attempt | None = None


def with_new_task(desk: Desk, purpose: Purpose, n: int, at: int, rng: Random) -> Desk:
    knowledge = desk.knowledge
    fact = next_fact(knowledge, purpose.lesson, rng, purpose.pinned, for_cork=purpose.why == "cork")
    task = make_task(fact, rng, plain=knowledge.tasks < PLAIN_TASKS)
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
    if is_alone and not in_hand.wrong_tries:
        longest_ms = min(at - in_hand.since, SLOWEST_MS)
        bounded_ms = max(QUICKEST_MS, longest_ms if took_ms is None else min(round(took_ms), longest_ms))
        evidence = Attempt(in_hand.task.fact, fault is None, bounded_ms, lesson)
        desk = replace(desk, knowledge=learn(desk.knowledge, evidence))
    if fault:
        tried = replace(in_hand, wrong_tries=in_hand.wrong_tries + 1, tapped=cards)
        return Marked(replace(desk, in_hand=tried), wrong(fault), evidence)
    return Marked(replace(desk, in_hand=None, lesson=lesson, done=desk.done_in(lesson) + 1), BREWED, evidence)
