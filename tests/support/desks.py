"""Desks that would take a term to come by."""

from random import Random

from potion_engine.book import Book, filled
from potion_engine.desk import Desk, unwrapped
from potion_engine.earning import EACH_PRESENT, Earnings
from potion_engine.learner import SECURE, Knowledge
from potion_engine.strands import FACTS
from potion_server.storage.desks import DeskWork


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
