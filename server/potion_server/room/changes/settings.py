"""A room's name, lock and settings, and its tables' own."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

import msgspec

from potion_server.protocol.requests import RoomChange
from potion_server.protocol.settings import TableSettings
from potion_server.room.changes.seating import evened
from potion_server.room.roster import Roster
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal


def change_room(roster: Roster, change: RoomChange) -> Roster:
    given = dict(change.settings or {})
    if change.own_deck is not None:
        if change.own_deck and not (roster.settings.deck or roster.kept_deck):
            raise Refusal("no_kept_deck", 409)
        given["deck"] = (
            msgspec.to_builtins(roster.settings.deck or roster.kept_deck) if change.own_deck else None
        )
    settings = roster.settings.changed(given)
    # A table's level stands in for the room's deck, so a deck for all tables takes its place.
    overruled = {*given, *(["level"] if given.get("deck") else [])} if change.everywhere else set()
    tables = {
        n: cast(TableSettings, {name: value for name, value in own.items() if name not in overruled})
        for n, own in roster.table_settings.items()
    }
    for own in tables.values():
        settings.at_table(own)
    is_kept = settings.deck is None and change.own_deck is not False
    changed = replace(
        roster,
        name=roster.name if change.name is None else clean_name(change.name),
        locked=roster.locked if change.locked is None else change.locked,
        settings=settings,
        table_settings=tables,
        kept_deck=(roster.settings.deck or roster.kept_deck) if is_kept else None,
    )
    if settings.table_size == roster.settings.table_size:
        return changed
    changed = replace(changed, hand_seated=False)
    return changed if roster.in_play else evened(changed.back_in_lobby(roster.tables))


def change_table(roster: Roster, table: int, own: Mapping[str, Any]) -> Roster:
    roster.check_table(table)
    roster.settings.at_table(own)
    return replace(roster, table_settings={**roster.table_settings, table: cast(TableSettings, own)})
