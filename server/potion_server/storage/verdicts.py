"""The verdicts that a seat must be able to give again."""

from contextlib import suppress
from hashlib import blake2b

from sqlalchemy import Connection, Select, delete, select

from potion_engine.moves import Verdict
from potion_server.runtime.limits import VERDICTS_REMEMBERED
from potion_server.storage.schema import verdicts
from potion_server.storage.store import DiskTrouble, Store

ROWS_AT_ONCE = 500
_DIGEST_BYTES = 8
_ENTRY_BYTES = _DIGEST_BYTES + 1


class RecentVerdicts:
    """One seat's latest, in nine bytes each: a digest of the move's id, and a number for its verdict."""

    __slots__ = ("_entries", "_kinds", "forgotten")

    def __init__(self) -> None:
        self._entries = bytearray()
        self._kinds: list[Verdict] = []  # the few different ones
        self.forgotten = 0  # since the stored ones were last trimmed

    def get(self, move_id: str) -> Verdict | None:
        at = self._entries.rfind(_digest(move_id))
        return None if at < 0 else self._kinds[self._entries[at + _DIGEST_BYTES]]

    def add(self, move_id: str, verdict: Verdict) -> None:
        if verdict not in self._kinds:
            self._kinds.append(verdict)
        self._entries += _digest(move_id)
        self._entries.append(self._kinds.index(verdict))
        if len(self._entries) > VERDICTS_REMEMBERED * _ENTRY_BYTES:
            del self._entries[:_ENTRY_BYTES]
            self.forgotten += 1


def load_verdicts(connection: Connection, room_id: int, player: int) -> RecentVerdicts:
    recent = RecentVerdicts()
    # One more than is kept, so that `forgotten` tells whether there are any to trim.
    latest = _latest_first(room_id, player).add_columns(verdicts.c.move, verdicts.c.result, verdicts.c.reason)
    for _, move, result, reason in reversed(connection.execute(latest.limit(VERDICTS_REMEMBERED + 1)).all()):
        recent.add(move, Verdict(result, reason))
    return recent


async def trim_verdicts(store: Store, room_id: int, player: int) -> None:
    """Deletes those too old to be asked for again. If the disk will not have it, they wait for next time."""
    too_old = _latest_first(room_id, player).offset(VERDICTS_REMEMBERED).limit(ROWS_AT_ONCE)

    def delete_some(connection: Connection) -> int:
        return connection.execute(delete(verdicts).where(verdicts.c.id.in_(too_old))).rowcount

    with suppress(DiskTrouble):
        while await store.write_between_commits(delete_some) == ROWS_AT_ONCE:
            pass


def _latest_first(room_id: int, player: int) -> Select[int]:
    own = select(verdicts.c.id).where(verdicts.c.room_id == room_id, verdicts.c.player == player)
    return own.order_by(verdicts.c.id.desc())


def _digest(move_id: str) -> bytes:
    return blake2b(move_id.encode(), digest_size=_DIGEST_BYTES).digest()
