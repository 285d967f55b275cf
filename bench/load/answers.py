"""A child at their tasks: the warm-up's, and corks."""

import asyncio
import random
from itertools import combinations, count

from bench.load.messages import now_ms, task_of

ANSWER_EVERY_S, CORK_TAKES_S = 6, 3
RIGHT_SHARE = 0.85


class Answerer:
    def __init__(self, tablet, pace):
        self.task = None
        self._tablet = tablet
        self._pace = pace
        self._given = asyncio.Event()
        self._move_ids = count()

    def give(self, payload):
        task = task_of(payload)
        self.task = task if task.n and not task.paused else None
        self._given.set()

    async def warm_up(self):
        """To a timetable, so that a slow server is not spared any answers."""
        every_ms = ANSWER_EVERY_S * 1000 / self._pace
        due = now_ms() + random.uniform(0, every_ms)
        while True:
            await asyncio.sleep((due - now_ms()) / 1000)
            due += (took_ms := random.uniform(0.5, 1.5) * every_ms)
            self._answer(took_ms)

    async def cork(self):
        while True:
            while not self.task:
                self._given.clear()
                await self._given.wait()
            await asyncio.sleep(took_s := random.uniform(0.5, 1.5) * CORK_TAKES_S / self._pace)
            self._answer(took_s * 1000)

    def _answer(self, took_ms):
        task, is_right = self.task, random.random() < RIGHT_SHARE
        if task and self._tablet.is_free:
            hands = combinations(task.cards, task.potion.count)
            cards = [
                card.id for card in next(hand for hand in hands if _brews(task.potion, hand) == is_right)
            ]
            id = f"task-{next(self._move_ids):06}"
            self._tablet.move({"type": "answer", "id": id, "n": task.n, "cards": cards, "took_ms": took_ms})


def _brews(potion, hand):
    values = [card.value for card in hand] + ([] if potion.given is None else [potion.given])
    return potion.number == (sum(values) if potion.op == "add" else max(values) - min(values))
