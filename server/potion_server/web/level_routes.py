"""The routes that list the path's steps, and every level with what a teacher chooses it by."""

from collections.abc import Iterator

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from potion_engine.decks import LEVELS, Level
from potion_engine.fact_levels import NUMBER_LEVELS
from potion_engine.path import PATH
from potion_engine.recipes import Equation, bond_of, splits
from potion_server.protocol.answers import LevelList, ListedLevel, ListedStep, StepList
from potion_server.web.services import json_response, language_of
from potion_server.words.levels import level_name


async def steps(request: Request) -> Response:
    language = language_of(request)
    listed = [ListedStep(step.id, level_name(language, step.id), [*map(str, step.facts)]) for step in PATH]
    return json_response(StepList(listed))


async def levels(request: Request) -> Response:
    return json_response(LevelList([*_levels(language_of(request))]))


def _levels(language: str) -> Iterator[ListedLevel]:
    for id, plan in LEVELS.items():
        yield ListedLevel(id, "printed", level_name(language, id), None, _samples(plan), 3 in plan.counts)
    for step in PATH:
        samples = [fact.equation for fact in step.samples]
        yield ListedLevel(step.id, "step", level_name(language, step.id), step.year, samples, False)
    for id, level in NUMBER_LEVELS.items():
        samples = [fact.equation for fact in level.facts[-2:]]
        yield ListedLevel(id, "number", level_name(language, id), None, samples, False)


def _samples(plan: Level) -> list[Equation]:
    """A middling sum for each number of cards."""
    number = plan.numbers[len(plan.numbers) // 2]
    ways = [splits(plan.op, plan.values, number, count) for count in plan.counts]
    return [bond_of(plan.op, each[len(each) // 3]) for each in ways]


routes: list[BaseRoute] = [Route("/api/steps", steps), Route("/api/levels", levels)]
