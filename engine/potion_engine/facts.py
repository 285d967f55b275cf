"""A fact, such as 3+4 or 7-3."""

from typing import NamedTuple

from potion_engine.cards import ADD, TAKE
from potion_engine.recipes import RECIPES, Equation, Values, bond_of

_SIGNS = {ADD: "+", TAKE: "-"}


class Fact(NamedTuple):
    """In adding, the smaller number is first."""

    op: str
    first: int
    second: int

    def __str__(self) -> str:
        return f"{self.first}{_SIGNS[self.op]}{self.second}"

    @property
    def terms(self) -> Values:
        return self.first, self.second

    @property
    def result(self) -> int:
        return RECIPES[self.op].make(self.terms)

    @property
    def equation(self) -> Equation:
        return Equation(self.terms, RECIPES[self.op].sign, self.result)


def fact_of(op: str, values: Values, given: int | None = None) -> Fact | None:
    """The fact that a right answer names. Three cards name none."""
    terms = bond_of(op, values, given).terms
    return Fact(op, *terms) if len(terms) == 2 and op in _SIGNS else None


def read_facts(written: str) -> tuple[Fact, ...]:
    """From such as "3+4 7-3"."""
    return tuple(_read(each) for each in written.split())


def _read(written: str) -> Fact:
    op = TAKE if _SIGNS[TAKE] in written else ADD
    first, second = written.split(_SIGNS[op])
    return Fact(op, int(first), int(second))
