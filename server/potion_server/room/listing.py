"""A class list, given to a room."""

from collections.abc import Sequence

from potion_server.protocol.class_lists import CheckedList, ListSaved
from potion_server.room.changes import listing
from potion_server.room.room import Room, in_turn
from potion_server.room.roster import Roster


@in_turn
async def add_listed(room: Room, names: Sequence[str]) -> int:
    """Returns how many were added, or brought back."""
    before = room.roster
    after = listing.add_listed(before, names)
    await room.save(after)
    return _difference(before, after).added


@in_turn
async def save_checked(room: Room, checked: CheckedList) -> ListSaved:
    before = room.roster
    after = listing.save_checked(before, checked)
    await room.save(after)
    return _difference(before, after)


def _difference(before: Roster, after: Roster) -> ListSaved:
    """A child who is brought back counts as added."""
    old, new = ({id: p.name for id, p in each.players.items() if not p.removed} for each in (before, after))
    return ListSaved(
        added=len(new.keys() - old.keys()),
        renamed=sum(old[id] != new[id] for id in old.keys() & new.keys()),
        removed=len(old.keys() - new.keys()),
    )
