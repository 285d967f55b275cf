"""A child's recipe book: a shelf for each step, and a bottle for each fact that has ever been secure."""

from collections.abc import Iterable
from dataclasses import dataclass

from potion_engine.learner import SECURE, Knowledge
from potion_engine.path import PATH, Step

# A step with more facts than this follows a rule. No child is asked them all, so any few finish its shelf.
LONGEST_SHELF, BOTTLES_FOR_A_RULE = 36, 24

_STEP_OF = {str(fact): step for step in PATH for fact in step.facts}


@dataclass(frozen=True, slots=True)
class Book:
    """Both only grow, in the order that they were earned. A bottle stays full when its fact is lost."""

    bottles: tuple[str, ...] = ()
    finished: tuple[str, ...] = ()


def bottles_needed(step: Step) -> int:
    return len(step.facts) if len(step.facts) <= LONGEST_SHELF else BOTTLES_FOR_A_RULE


def bottles_on(book: Book, step: Step) -> list[str]:
    return [name for name in book.bottles if _STEP_OF.get(name) is step]


def filled(book: Book, knowledge: Knowledge, names: Iterable[str]) -> Book:
    """With a bottle for each of these facts that is secure."""
    for name in names:
        step = _STEP_OF.get(name)
        if step and (knowledge.marks(name) or 0) >= SECURE and name not in book.bottles:
            book = Book((*book.bottles, name), book.finished)
            if step.id not in book.finished and len(bottles_on(book, step)) >= bottles_needed(step):
                book = Book(book.bottles, (*book.finished, step.id))
    return book
