"""Classes at play on the real server."""

import asyncio
import math
import random
from collections import defaultdict
from itertools import combinations, count

from bench.load.answers import Answerer
from bench.load.crowd import Crowd, Tablet
from bench.load.messages import TABLE_SIZE, now_ms, spread_of
from harness.client import Room
from potion_server.protocol.pictures import PICTURES

CLASS_SIZE = 28
DEAL_EVERY_S, BREW_EVERY_S = 4, 10
# An empty table would go without a brew for its first half minute.
FIRST_CARDS = 7
LOOKS_A_BREW = 15
STARTS_PER_SECOND = 150
CLASSES_AT_ONCE = 8


class Classroom:
    def __init__(self, room):
        self.room = room
        self.tables = defaultdict(Table)
        # This machine's clock less the room's, as the quickest of all its views shows it.
        self.clock_offset_ms = math.inf


class Table:
    """The latest view, which its tablets share, and the children's pace."""

    def __init__(self):
        self.payload = self.heading = self.arrival = None
        self.tablets = []
        self._move_ids = count()

    async def play(self, brew_every_s):
        """Brews follow a random timetable. One that cannot be made is owed, and a hold brings one forward."""
        due = now_ms() + random.uniform(0, brew_every_s) * 1000
        while True:
            await asyncio.sleep(random.uniform(0.5, 1.5) * brew_every_s / LOOKS_A_BREW)
            tablet = random.choice(self.tablets)
            if tablet.answerer.task or not all(each.is_free for each in self.tablets):
                continue
            if self.heading.phase == "over":
                tablet.say({"type": "again"})
                await asyncio.sleep(1)
            elif (self.heading.held or now_ms() >= due) and (shout := self._right_shout()):
                tablet.move(shout)
                due += random.uniform(0.5, 1.5) * brew_every_s * 1000

    def _right_shout(self):
        spread = spread_of(self.payload)
        for potion in random.sample(spread.potions, len(spread.potions)):
            fitting = [card for card in spread.cards if card.value < potion.number]
            for cards in combinations(fitting, potion.count):
                if sum(card.value for card in cards) == potion.number:
                    return {
                        "type": "shout",
                        "id": f"move-{next(self._move_ids):06}",
                        "number": potion.number,
                        "potion": potion.id,
                        "cards": [card.id for card in cards],
                        "seen": self.heading.version,
                        "at": math.ceil(self.heading.at + now_ms() - self.arrival),
                    }
        return None


class ChildsTablet(Tablet):
    def __init__(self, crowd, classroom, picture):
        super().__init__(crowd, f"/ws/{classroom.room.code}")
        self.classroom = classroom
        self.shown = None
        self.answerer = Answerer(self, crowd.pace)
        self._picture = picture
        self._token = None

    def join_message(self):
        who = {"token": self._token} if self._token else {"picture": self._picture}
        return {"type": "join", "protocol": 1, **who}

    def was_set(self, task):
        self.answerer.give(task)

    def welcomed(self, heading):
        self._token = heading.token

    def saw(self, payload, heading, arrival):
        classroom, before, self.shown = self.classroom, self.shown, heading
        table = classroom.tables[heading.table]
        if table.heading is None or heading.version > table.heading.version:
            table.payload, table.heading, table.arrival = payload, heading, arrival
            classroom.clock_offset_ms = min(classroom.clock_offset_ms, arrival - heading.at)
        if before and before.round == heading.round:
            for cards_left in range(heading.cards_left, before.cards_left):
                self.crowd.tally.deals_seen.append((classroom, heading.round, cards_left, arrival))
        self.seated.set()
        return table.payload if payload == table.payload else payload


class School(Crowd):
    def __init__(self, client, scenario, pace):
        super().__init__(client.port)
        self.client = client
        self.scenario = scenario
        self.pace = pace
        self.classrooms = []
        self._deal_every_s, self._brew_every_s = DEAL_EVERY_S / pace, BREW_EVERY_S / pace

    async def open(self, tablets, codes=()):
        """`codes` are of classes that are stored already."""
        settings = {
            **self.scenario.settings,
            "level": "to-10",
            "table_size": TABLE_SIZE,
            "deal_every_ms": round(self._deal_every_s * 1000),
            "children_start": True,
        }
        for index, seated in enumerate(range(0, tablets, CLASS_SIZE)):
            if codes:
                room = Room(self.client, codes[index])
                await room.api("POST", "/lessons")
                await room.api("PATCH", "", {"settings": settings})
            else:
                room = await self.client.room(**settings)
            self.classrooms.append(classroom := Classroom(room))
            pictures = PICTURES[: min(CLASS_SIZE, tablets - seated)]
            self.tablets += [ChildsTablet(self, classroom, picture) for picture in pictures]
        await self.arrive()

    async def begin(self):
        for tablet in self.tablets:
            self.spawn(tablet.answerer.cork() if self.scenario.races else tablet.answerer.warm_up())
        if self.scenario.races:
            await self._start_races()

    async def _start_races(self):
        """Every table gets its first cards and is paused. Each then goes on at a random moment of its own."""
        turns = asyncio.Semaphore(CLASSES_AT_ONCE)

        async def lay_out(room):
            async with turns:
                await room.start(cards=FIRST_CARDS)
                await room.do("pause")

        await asyncio.gather(*(lay_out(classroom.room) for classroom in self.classrooms))
        async with asyncio.timeout(60):
            while any(tablet.shown.phase != "paused" for tablet in self.tablets):
                await asyncio.sleep(0.05)
        for tablet in self.tablets:
            tablet.classroom.tables[tablet.shown.table].tablets.append(tablet)
        tables = [
            (classroom.room, number, table)
            for classroom in self.classrooms
            for number, table in classroom.tables.items()
            if table.tablets
        ]
        if any(len(table.tablets) != TABLE_SIZE for _, _, table in tables):
            raise SystemExit(f"Not every table has {TABLE_SIZE} tablets. Mishaps: {dict(self.tally.mishaps)}")
        # A whole number of deals, so that no moment between two deals is favoured.
        spread_s = math.ceil(len(tables) / STARTS_PER_SECOND / self._deal_every_s) * self._deal_every_s

        async def go_on(room, number, table):
            await asyncio.sleep(random.uniform(0, spread_s))
            async with turns:
                await room.do("resume", number)
            self.spawn(table.play(self._brew_every_s))

        await asyncio.gather(*(go_on(*each) for each in tables))
