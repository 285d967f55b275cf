"""Each child's step and facts, from what is stored."""

from functools import partial

from sqlalchemy import Connection

from potion_engine.desk import Desk
from potion_engine.learner import standing_of_facts, step_of
from potion_server.learning.evidence import Unlearnt, in_pieces, learn_from, unlearnt_rounds
from potion_server.protocol.progress import ChildProgress, Progress
from potion_server.room.roster import Roster
from potion_server.storage.desks import load_desks
from potion_server.storage.store import Store


async def read_progress(roster: Roster, store: Store) -> Progress:
    """A round is learnt from when it ends, so what it has shown so far is added here."""

    def read(connection: Connection) -> tuple[dict[int, Desk], list[Unlearnt]]:
        return load_desks(connection, roster.id), unlearnt_rounds(connection, roster.id)

    children = {id: child for id, child in roster.children.items() if not child.removed}
    desks, unlearnt = await store.read(read)
    for piece in in_pieces(unlearnt):
        desks |= await store.read(
            partial(learn_from, room_id=roster.id, piece=piece, desks=desks, players=children)
        )
    listed = []
    for id, child in children.items():
        knowledge = desks.get(id, Desk()).knowledge
        facts = {str(fact): standing for fact, standing in standing_of_facts(knowledge).items()}
        listed.append(
            ChildProgress(id, child.name, child.step or step_of(knowledge), bool(child.step), facts)
        )
    return Progress(listed)
