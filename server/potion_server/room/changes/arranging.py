"""The tables that the teacher arranges, by moving children or by giving a table settings.

Each such table is the `home` of its children, and comes back with them.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any, cast

from potion_server.protocol.settings import TableSettings
from potion_server.room.changes import tablets
from potion_server.room.roster import Roster
from potion_server.words.refusal import Refusal


def move(roster: Roster, player_id: int, table: int) -> Roster:
    """Those who share the child's tablet or seat move too. A number that is not in use opens a new table."""
    holder = next((each for each in roster.players.values() if each.partner == player_id), None)
    player, *mates = tablets.with_mates(roster, holder or roster.player(player_id))
    if not 1 <= table <= max(roster.tables.keys() | roster.homes) + 1:
        raise Refusal("no_such_table", 404, table=table)
    if any(map(roster.is_in_play, [table, player.table, *(mate.table for mate in mates)])):
        raise Refusal("round_in_play", 409)
    if table not in roster.tables and table != player.home:
        roster = _with_number_freed(roster, table)
    changed = [table, player.table, *(mate.table for mate in mates)]
    if player.teacher:
        return roster.with_players(replace(player, table=table)).back_in_lobby(changed)
    roster = roster.with_players(
        replace(player, table=table, home=table, beside=player.beside if player.same_tablet else None),
        *(replace(mate, table=mate.table and table, home=table) for mate in mates),
    )
    left_behind = [child for child in roster.seated_children if child.table == player.table]
    roster = _at_home(_at_home(roster, table), player.table if len(left_behind) > 1 else None)
    # She moved the child among the tables that she saw, so none of them is evened out today.
    settled = (replace(child, placed=True, provisional=False) for child in roster.seated_children)
    return roster.with_players(*settled).back_in_lobby(changed)


def change_table(roster: Roster, table: int, own: Mapping[str, Any]) -> Roster:
    roster.check_table(table)
    roster.settings.at_table(own)
    roster = replace(roster, table_settings={**roster.table_settings, table: cast(TableSettings, own)})
    # A class's only table is everyone's, whoever comes.
    return _at_home(roster, table) if own and len(roster.tables_in_use) > 1 else roster


def with_settings_claimed(roster: Roster) -> Roster:
    """Settings that a table was given before it had children become those of the first who play there."""
    for table in roster.table_settings.keys() - roster.homes:
        roster = change_table(roster, table, roster.table_settings[table])
    return roster


def dissolved(roster: Roster, keeping: Mapping[int, TableSettings]) -> Roster:
    """Only these tables stay arranged."""
    freed = (
        replace(p, placed=False, home=p.home if p.home in keeping else None) for p in roster.children.values()
    )
    return replace(roster.with_players(*freed), table_settings=keeping)


def _at_home(roster: Roster, table: int | None) -> Roster:
    """A guest keeps the home that they have, unless this table's game was chosen for those at it."""
    at_it = (child for child in roster.seated_children if child.table == table)
    return roster.with_players(
        *(replace(child, home=table) for child in at_it if not child.home or roster.plays_its_own(table))
    )


def _with_number_freed(roster: Roster, table: int) -> Roster:
    """A table whose children are away takes another number, with its settings."""
    spare = next(n for n in count(table + 1) if n not in roster.tables and n not in roster.homes)
    away = (replace(child, home=spare) for child in roster.children.values() if child.home == table)
    settings = {spare if n == table else n: own for n, own in roster.table_settings.items()}
    return replace(roster.with_players(*away), table_settings=settings)
