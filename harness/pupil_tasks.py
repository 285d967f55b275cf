"""A simulated child doing tasks with the real learner, and no server."""

from typing import NamedTuple

from potion_engine.choosing import next_fact
from potion_engine.facts import Fact
from potion_engine.learner import Attempt, learn
from potion_engine.tasks import answer_of, make_task


class Tried(NamedTuple):
    fact: Fact
    was_known: bool
    right: bool


def do_tasks(pupil, knowledge, lesson, tasks, rng, choose=next_fact):
    """What the learner makes of them afterwards, and each first try."""
    tried = []
    for _ in range(tasks):
        task = make_task(choose(knowledge, lesson, rng), rng)
        was_known = pupil.knows(task.fact)
        cards, took_ms = pupil.answer(task, rng)
        right = set(cards) == set(answer_of(task))
        knowledge = learn(knowledge, Attempt(task.fact, right, took_ms, lesson))
        tried.append(Tried(task.fact, was_known, right))
    return knowledge, tried
