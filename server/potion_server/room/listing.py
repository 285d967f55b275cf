"""A class list, given to a room."""

from collections.abc import Sequence

from potion_server.room.changes import listing
from potion_server.room.room import Room, in_turn


@in_turn
async def add_listed(room: Room, names: Sequence[str]) -> int:
    """Returns how many were added, or brought back."""
    present = {id for id, player in room.roster.players.items() if not player.removed}
    await room.save(listing.add_listed(room.roster, names))
    return sum(not player.removed and id not in present for id, player in room.roster.players.items())
