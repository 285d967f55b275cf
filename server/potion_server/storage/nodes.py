"""Which node owns which room. All times here are PostgreSQL's, so nodes need not agree on the date."""

from typing import Literal

from sqlalchemy import BigInteger, Connection, bindparam, cast, delete, extract, func, insert, select, update

from potion_server.storage.schema import nodes, rooms
from potion_server.words.refusal import Refusal

FORGOTTEN_AFTER_MS = 24 * 60 * 60 * 1000
_NOW_MS = cast(extract("epoch", func.clock_timestamp()) * 1000, BigInteger)
_EPOCHS = select(rooms.c.id, rooms.c.epoch).where(rooms.c.id.in_(bindparam("ids"))).with_for_update(read=True)


class NotHere(Refusal):
    """Another node has the room. nginx passes a 503 on to the next node."""

    def __init__(self) -> None:
        super().__init__("not_here", 503)


def renew(connection: Connection, node: str) -> int:
    """Renews the node's lease on all its rooms, and returns the time."""
    renewal = update(nodes).where(nodes.c.id == node).values(seen_at=_NOW_MS)
    if seen_at := connection.execute(renewal.returning(nodes.c.seen_at)).scalar():
        return int(seen_at)
    connection.execute(delete(nodes).where(nodes.c.seen_at < _NOW_MS - FORGOTTEN_AFTER_MS))
    entry = insert(nodes).values(id=node, seen_at=_NOW_MS, stopped=False)
    return int(connection.execute(entry.returning(nodes.c.seen_at)).scalar_one())


def resign(connection: Connection, node: str) -> None:
    connection.execute(update(nodes).where(nodes.c.id == node).values(seen_at=_NOW_MS, stopped=True))


def state_of(
    connection: Connection, node: str, lease_ms: int, asker_started_at: int
) -> Literal["alive", "outlived", "earlier"]:
    """A node that is gone was either `outlived` by the asker, or ran only `earlier`, before it started."""
    query = select(nodes.c.seen_at, nodes.c.stopped, _NOW_MS.label("now")).where(nodes.c.id == node)
    row = connection.execute(query).first()
    if row and not row.stopped and row.now < row.seen_at + lease_ms:
        return "alive"
    return "outlived" if row and row.seen_at >= asker_started_at else "earlier"


def any_undecided(connection: Connection, lease_ms: int, asker_started_at: int) -> bool:
    """Whether some node's lease still runs, though it has not been renewed since the asker started."""
    running = ~nodes.c.stopped & (nodes.c.seen_at + lease_ms > _NOW_MS)
    query = select(nodes.c.id).where(running, nodes.c.seen_at < asker_started_at)
    return connection.execute(query).first() is not None


def any_room_in_use(connection: Connection, lease_ms: int) -> bool:
    living = select(nodes.c.id).where(~nodes.c.stopped, nodes.c.seen_at + lease_ms > _NOW_MS)
    return connection.execute(select(rooms.c.id).where(rooms.c.node.in_(living)).limit(1)).first() is not None


def change_owner(connection: Connection, room_id: int, epoch: int, node: str | None) -> None:
    """Raises the epoch, so that no write of the last owner's can follow."""
    at_epoch = update(rooms).where(rooms.c.id == room_id, rooms.c.epoch == epoch)
    if not connection.execute(at_epoch.values(node=node, epoch=epoch + 1)).rowcount:
        raise NotHere


def check_epochs(connection: Connection, held: set[tuple[int, int]]) -> None:
    """`held` has each room's id with the writer's epoch. The rows stay locked until the commit."""
    if set(map(tuple, connection.execute(_EPOCHS, {"ids": [id for id, _ in held]}).all())) != held:
        raise NotHere
