"""What giving a class list would do to the class, for the teacher to check."""

from collections.abc import Sequence
from dataclasses import replace

from potion_server.protocol.class_lists import ListedName, PreviewChild, PreviewRow
from potion_server.room.changes.list_keys import ListKey
from potion_server.room.changes.list_matching import match
from potion_server.storage.rooms import Player
from potion_server.words.names import MAX_NAME_LENGTH


def compare(
    names: Sequence[ListedName], children: Sequence[Player]
) -> tuple[list[PreviewRow], list[PreviewChild]]:
    """In `names`, those that were left out come last."""
    kept = [name for name in names if not name.left_out]
    found = match(kept, children)
    placed = {child.id for child in found.sure.values()}
    others = [child for child in children if child.id not in placed]
    # If she ticks a row that was left out, it may be a child whom she ticked last time too.
    spare = match(names[len(kept) :], [child for child in others if child.id not in found.maybe])
    sure = found.sure | {len(kept) + index: child for index, child in spare.sure.items()}

    unlisted = {child.name for child in others if not child.removed and child.id not in found.maybe}
    rows = []
    for index, name in enumerate(names):
        child = sure.get(index)
        if name.family and name.shown == name.given and name.shown in unlisted and not name.left_out:
            name = replace(name, shown=f"{name.given[: MAX_NAME_LENGTH - 3]} {name.family[0]}.")
        shown = child.name if child and _is_renamed(child) else name.shown
        rows.append(PreviewRow(shown, str(ListKey.of_row(name)), child.id if child else None, name.left_out))
    return rows, [
        PreviewChild(
            child.id,
            child.name,
            child.picture,
            child.removed,
            _is_renamed(child),
            maybe=[index for index in found.maybe.get(child.id, ()) if index not in sure],
        )
        for child in children
    ]


def _is_renamed(child: Player) -> bool:
    return child.name not in ("", ListKey.of_child(child).shown)
