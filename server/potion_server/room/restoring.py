"""Restoring a backup without stopping the server."""

import sqlite3
from functools import partial
from pathlib import Path

from potion_server.protocol.keeping import Restored
from potion_server.room.registry import Registry
from potion_server.storage.copies import Copies
from potion_server.storage.live_restoring import lay_over, make_ready
from potion_server.storage.scratch import no_room_to_work
from potion_server.storage.store import Store
from potion_server.words.refusal import Refusal


async def restore(backup: Path, scratch: Path, copies: Copies, registry: Registry, store: Store) -> Restored:
    """What was there is kept as a copy first, so that this can be undone."""
    ready = scratch / "ready.sqlite3"
    try:
        async with registry.whole_database, copies.lock:
            await store.beside_commits(partial(make_ready, backup, ready))
            async with registry.emptied():
                # Its work is on the rows that are there now.
                if await registry.eraser.is_pending():
                    raise Refusal("restore_while_erasing", 409)
                replaced = await store.beside_commits(partial(copies.make, "replaced"))
                classes = await store.between_commits(partial(lay_over, ready, copies.live))
    except (OSError, sqlite3.Error) as error:
        raise no_room_to_work(error) from None
    await registry.eraser.resume()
    return Restored(classes, replaced)
