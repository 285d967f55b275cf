"""Desks that would take a term, or a lucky draw, to come by."""

from dataclasses import replace
from random import Random

from potion_engine.book import Book, filled
from potion_engine.cards import Card, Potion
from potion_engine.desk import Desk, SetTask, unwrapped
from potion_engine.earning import EACH_PRESENT, Earnings
from potion_engine.learner import SECURE, Knowledge
from potion_engine.strands import FACTS
from potion_engine.tasks import Task
from potion_server.storage.desks import DeskWork

# Its first two cards make the longest wrong sum that a task can, and the most rods.
WIDEST_TASK = Task(
    FACTS["10+20"],
    Potion(1, 30, 2, "green", 30),
    tuple(Card(id, value, "blue") for id, value in enumerate((100, 100, 10, 20, 90), start=1)),
)


def desk_with(secure=0, begun=0, things=0, presents=0):
    """So many of the path's first facts are secure. Finished shelves' presents are among the things."""
    names = [*FACTS]
    marks = dict.fromkeys(names[: secure + begun], 1) | dict.fromkeys(names[:secure], SECURE)
    knowledge = Knowledge(lesson=1, earlier=marks, tasks=len(marks))
    book = filled(Book(), knowledge, marks)

    def earned(count):
        return Earnings(max(0, count - len(book.finished)) * EACH_PRESENT, recent=(True,))

    dressed = unwrapped(Desk(book=book, earnings=earned(things)), Random(things))
    return Desk(knowledge, book=book, earnings=earned(things + presents), wardrobe=dressed.wardrobe)


async def give_desks(server, code, desks):
    tutor = (await server.services.registry.find(code)).tutor
    await tutor.catch_up()
    await tutor._save(DeskWork(desks))
    await tutor.catch_up()


async def give_task(server, code, player, task):
    """In place of the one in hand. Returns its number."""
    room = await server.services.registry.find(code)
    await room.tutor.catch_up()
    desk, n = room.tutor.desk_of(player), room.clock.next_version()
    in_hand = SetTask(n, task, desk.in_hand.purpose, room.clock.now())
    await give_desks(server, code, {player: replace(desk, in_hand=in_hand)})
    return n
