"""A room's name, lock, settings and own deck."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, cast

import msgspec

from potion_server.protocol.requests import RoomChange
from potion_server.protocol.settings import PACE, Settings, TableSettings
from potion_server.room.changes.arranging import dissolved
from potion_server.room.changes.seating import evened
from potion_server.room.roster import Roster
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal


def change_room(roster: Roster, change: RoomChange) -> Roster:
    given, own_deck = dict(change.settings or {}), roster.settings.deck or roster.kept_deck
    if change.own_deck is not None:
        if change.own_deck and own_deck is None:
            raise Refusal("no_kept_deck", 409)
        given["deck"] = msgspec.to_builtins(own_deck) if change.own_deck else None
    settings = roster.settings.changed(given)
    changed = replace(
        roster,
        name=roster.name if change.name is None else clean_name(change.name),
        locked=roster.locked if change.locked is None else change.locked,
        settings=settings,
        kept_deck=own_deck if settings.deck is None and change.own_deck is not False else None,
    )
    if settings.table_size == roster.settings.table_size:
        return replace(
            changed, table_settings=_tables_under(roster, settings, given if change.everywhere else {})
        )
    changed = dissolved(changed, keeping={})
    return changed if roster.in_play else evened(changed.back_in_lobby(roster.tables))


def _tables_under(roster: Roster, settings: Settings, for_all: Mapping[str, Any]) -> dict[int, TableSettings]:
    # A table's level stands in for the room's deck, so a deck for all tables takes its place.
    overruled = {*for_all, "level"} if for_all.get("deck") else {*for_all}
    if overruled & PACE:
        overruled |= PACE
    tables = {}
    for table, own in roster.table_settings.items():
        tables[table] = _less(own, overruled)
        try:
            settings.at_table(tables[table])
        except Refusal:
            if table in roster.tables:
                raise
            # The teacher cannot see a table whose children are away, so its colours must not refuse a deck.
            tables[table] = _less(tables[table], {"colour"})
    return tables


def _less(own: TableSettings, names: Collection[str]) -> TableSettings:
    return cast(TableSettings, {name: value for name, value in own.items() if name not in names})
