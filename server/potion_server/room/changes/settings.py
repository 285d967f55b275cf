"""A room's name, lock and settings, and its tables' own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from potion_server.protocol.requests import RoomChange
from potion_server.protocol.settings import TableSettings
from potion_server.room.changes.seating import evened
from potion_server.room.roster import Roster
from potion_server.words.names import clean_name


def change_room(roster: Roster, change: RoomChange) -> Roster:
    settings = roster.settings.changed(change.settings or {})
    for own in roster.table_settings.values():
        settings.at_table(own)
    changed = replace(
        roster,
        name=roster.name if change.name is None else clean_name(change.name),
        locked=roster.locked if change.locked is None else change.locked,
        settings=settings,
    )
    if settings.table_size == roster.settings.table_size:
        return changed
    changed = replace(changed, hand_seated=False)
    return changed if roster.in_play else evened(changed.back_in_lobby(roster.tables))


def change_table(roster: Roster, table: int, own: Mapping[str, Any]) -> Roster:
    roster.check_table(table)
    roster.settings.at_table(own)
    return replace(roster, table_settings={**roster.table_settings, table: cast(TableSettings, own)})
