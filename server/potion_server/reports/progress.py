"""Each child's step, facts and growth, and the groups that they fall into."""

from sqlalchemy import Connection

from potion_engine.learner import standing_of_facts
from potion_server.learning.growth import class_growth, read_moments, read_places
from potion_server.learning.lessons import load_lessons
from potion_server.learning.needs import groups_among, next_facts
from potion_server.protocol.progress import ChildProgress, GrowthPoint, Progress, StepGroup
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player


def present_children(roster: Roster) -> dict[int, Player]:
    return {id: child for id, child in roster.children.items() if not child.removed}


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
