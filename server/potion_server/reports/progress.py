"""Each child's step, facts and growth, and the groups that they fall into."""

from functools import partial

from sqlalchemy import Connection

from potion_engine.learner import standing_of_facts
from potion_server.learning.growth import class_growth, read_moments, read_places
from potion_server.learning.lessons import load_lessons
from potion_server.learning.needs import groups_among, next_facts
from potion_server.learning.summing import MOST_IN_A_THREAD
from potion_server.protocol.progress import ChildProgress, GrowthPoint, Progress, StepGroup
from potion_server.reports.summing import sum_up_for_reading
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.storage.store import Store


def present_children(roster: Roster) -> dict[int, Player]:
    return {id: child for id, child in roster.children.items() if not child.removed}


async def read_progress(roster: Roster, store: Store) -> Progress:
    """It does not wait for many lessons to be summed up. The room's bookkeeper is at those."""
    await sum_up_for_reading(roster, store, MOST_IN_A_THREAD)
    async with store.long_read:
        return await store.read(partial(build_progress, roster=roster))


def build_progress(connection: Connection, roster: Roster) -> Progress:
    children, lessons = present_children(roster), load_lessons(connection, roster)
    places = read_places(connection, roster.id, children)
    moments = {id: read_moments(connection, roster.id, id, place, lessons) for id, place in places.items()}
    players = [
        ChildProgress(
            id=id,
            name=children[id].name,
            step=place.step,
            pinned=bool(place.pinned),
            facts={str(fact): standing for fact, standing in standing_of_facts(place.knowledge).items()},
            picture=children[id].picture,
            placed=place.is_placed,
            working_on=place.working_on,
            next_facts=[*map(str, next_facts(place))],
            growth=[GrowthPoint(moment.at, moment.known.secure) for moment in moments[id]],
        )
        for id, place in places.items()
    ]
    return Progress(
        players,
        groups=[StepGroup(step, ids, [*map(str, facts)]) for step, ids, facts in groups_among(places)],
        growth=[GrowthPoint(*point) for point in class_growth(moments.values())],
        summing_up=any(lesson.is_over and not lesson.summary for lesson in lessons),
    )
