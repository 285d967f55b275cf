"""This node's right to run rooms.

On SQLite the file's lock is that right. On PostgreSQL it is a row that the node renews, and that covers every
room which names the node as its owner. The database's clock judges it, so it runs on real time.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from potion_server.storage import nodes
from potion_server.storage.postgres import end_stalled_writers
from potion_server.storage.rooms import RoomRecord
from potion_server.storage.store import DiskTrouble, Store

LEASE_MS = 3000
RENEW_EVERY_S = 0.5
LOOK_AGAIN_S = 0.05

_log = logging.getLogger(__name__)


class SoleLease:
    holds = True

    def __init__(self) -> None:
        self.node = secrets.token_hex(8)

    async def begin(self, on_lapse: Callable[[], None]) -> None:
        pass

    async def follows_a_restart(self, record: RoomRecord) -> bool:
        """Whether the room's last owner stopped before this node started. Raises NotHere if it still runs."""
        return record.node != self.node

    async def give_up(self, record: RoomRecord) -> None:
        pass

    async def end(self) -> None:
        pass


class SharedLease(SoleLease):
    def __init__(self, store: Store, lease_ms: int) -> None:
        super().__init__()
        self.holds = False
        self._store = store
        self._lease_ms = lease_ms
        self._started_at = 0
        self._until = 0.0
        self._renewing: asyncio.Task[None] | None = None
        self._expiry: asyncio.TimerHandle | None = None

    async def begin(self, on_lapse: Callable[[], None]) -> None:
        self._on_lapse = on_lapse
        self._started_at = await self._renew()
        self._renewing = asyncio.create_task(self._keep_renewing(), name="lease")
        # A node that died before its next renewal would pass for an earlier one, and its rounds would pause.
        ask = partial(nodes.any_undecided, lease_ms=self._lease_ms, asker_started_at=self._started_at)
        while await self._store.read(ask):
            await asyncio.sleep(LOOK_AGAIN_S)

    async def follows_a_restart(self, record: RoomRecord) -> bool:
        if record.node is None or record.node == self.node:
            return False
        ask = partial(
            nodes.state_of, node=record.node, lease_ms=self._lease_ms, asker_started_at=self._started_at
        )
        owner = await self._store.read(ask)
        if owner == "alive":
            raise nodes.NotHere
        return owner == "earlier"

    async def give_up(self, record: RoomRecord) -> None:
        with suppress(DiskTrouble, nodes.NotHere):
            await self._store.write(
                partial(nodes.change_owner, room_id=record.id, epoch=record.epoch, node=None)
            )

    async def end(self) -> None:
        """Lets the other nodes take this one's rooms at once."""
        if self._renewing is None:
            return
        self._renewing.cancel()
        self._renewing, self.holds = None, False
        with suppress(DiskTrouble):
            await self._store.write_at_once(partial(nodes.resign, node=self.node))

    async def _keep_renewing(self) -> None:
        while True:
            await asyncio.sleep(RENEW_EVERY_S)
            try:
                await self._renew()
            except DiskTrouble:
                pass
            except Exception as error:
                # Were this task to end, the node would never serve again.
                _log.error("A renewal of the lease failed, and will be tried again (%r)", error)

    async def _renew(self) -> int:
        loop = asyncio.get_running_loop()
        # Counted from before the write, so that it runs out here no later than in the database.
        until = loop.time() + self._lease_ms / 1000
        renewed_at = await self._store.write_at_once(self._renew_and_free_locks)
        if self._expiry:
            self._expiry.cancel()
        # After a freeze this can run before the timer that was due meanwhile.
        if loop.time() >= self._until:
            self._lapse()
        if loop.time() < until:
            self._until, self._expiry, self.holds = until, loop.call_at(until, self._lapse), True
        return renewed_at

    def _renew_and_free_locks(self, connection: Connection) -> int:
        end_stalled_writers(connection)
        return nodes.renew(connection, self.node)

    def _lapse(self) -> None:
        if self.holds:
            _log.error("This node could not renew its lease, and lets its rooms go")
            self.holds = False
            self._on_lapse()
