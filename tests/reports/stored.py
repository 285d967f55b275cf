"""Writes results straight into a running server's database, for those that would be slow to play."""

from dataclasses import replace
from datetime import datetime
from functools import partial, reduce
from itertools import count

from harness.client import Room
from harness.term import store_term
from potion_engine import events as ev
from potion_engine.cards import Card, Potion
from potion_engine.desk import Desk, taught
from potion_engine.facts import read_facts
from potion_engine.learner import Attempt
from potion_engine.recipes import recipe_of
from potion_engine.rules import Rules
from potion_server.storage.desks import DeskWork, DeskWrite, FirstTry, load_desks, save_desk_work
from potion_server.storage.rounds import Entry, RoundRecord, Step, StepWrite, save_steps

_potion_ids = count(1)


def potion(number, cards=2, **recipe):
    return Potion(next(_potion_ids), number, cards, "green", number, **recipe)


def cards(*values):
    return tuple(Card(id, value, "blue") for id, value in enumerate(values, start=1))


def brewed(player, *values, took_ms=3000, after_glow=False, kind=ev.Brewed, **recipe):
    """`recipe` is the potion's `op` and `given`."""
    posed = potion(0, len(values), **recipe)
    number = recipe_of(posed).make(values)
    return kind(player, replace(posed, number=number, points=number), cards(*values), 0, took_ms, after_glow)


def late(answer, player, took_ms):
    return ev.CameLate(player, answer.potion, answer.cards, 0, took_ms)


def erred(player, number, *values, reason="sum", **recipe):
    return ev.Erred(player, number, potion(number, len(values), **recipe), cards(*values), reason, mutes=True)


def missed(player, *values):
    return ev.Missed(player, potion(sum(values), len(values)), cards(*values))


def whole_round(events, game="fast"):
    """With its start, and a seat for each player in it who has none."""
    seated = {event.player for event in events if isinstance(event, ev.Joined)}
    players = {event.player for event in events if hasattr(event, "player")}
    return [ev.Started(Rules(game), (), ()), *map(ev.Joined, sorted(players - seated)), *events]


async def store_round(room, events, lesson=1, table=1, started_at=None, game="fast"):
    """Returns the round's id."""
    services = room.client.services
    loaded = await services.registry.find(room.code)
    started_at = started_at or services.clock.unix_ms()
    record = RoundRecord(loaded.clock.next_version(), lesson, game, "to-10", started_at)
    entries = [Entry(record.id, seq, 0, event) for seq, event in enumerate(whole_round(events, game))]
    writes = [
        StepWrite(loaded.record.id, loaded.record.epoch, table, record.id, step)
        for step in (Step(entries, begun=record), Step(cleared=True))
    ]
    await services.store.write(partial(save_steps, writes=writes))
    return record.id


async def store_tasks(room, child, right="", wrong="", lesson=1, at=None):
    """First tries at these facts, such as "3+4 7-3". The desk learns from them, the right ones first."""
    services = room.client.services
    loaded = await services.registry.find(room.code)
    desk = (await services.store.read(partial(load_desks, room_id=loaded.record.id))).get(child, Desk())
    tries = [
        FirstTry(
            child,
            loaded.clock.next_version(),
            at or services.clock.unix_ms(),
            Attempt(fact, is_right, 2000, lesson),
        )
        for is_right, facts in ((True, right), (False, wrong))
        for fact in read_facts(facts)
    ]
    work = DeskWork({child: reduce(taught, (each.attempt for each in tries), desk)}, tries)
    await services.store.write(
        partial(save_desk_work, writes=[DeskWrite(loaded.record.id, loaded.record.epoch, work)])
    )
    loaded.tutor.desks = {**loaded.tutor.desks, **work.desks}


async def room_with_a_term(server, lessons, children, **options):
    """Simulated, and as of the server's clock."""
    today = datetime.fromtimestamp(server.clock.unix_ms() / 1000)
    term = partial(store_term, lessons=lessons, children=children, today=today, **options)
    return Room(server, (await server.services.store.write(term)).code)


async def listed_room(server, *names, **settings):
    """Its children have the ids 1, 2 and so on."""
    room = await server.room(**settings)
    await room.api("POST", "/roster", {"names": names})
    return room
