"""Seating children at tables. Players move only between rounds."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from random import Random

from potion_engine import seating
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.words.refusal import Refusal


def with_newcomer(roster: Roster, newcomer: Player) -> Roster:
    """Before the first round tables are evened out as children come. Later, one joins the smallest."""
    if newcomer.table is not None:
        return roster.with_players(newcomer)
    sizes = Counter(player.table for player in roster.seated_children)
    friend = roster.players.get(newcomer.beside or 0)
    smallest = min(roster.tables, key=lambda table: sizes[table])
    table = min(roster.tables) if newcomer.teacher else (friend and friend.table) or smallest
    sat = 1 + max((player.sat for player in roster.players.values()), default=0)
    return evened_in_lobby(roster.with_players(replace(newcomer, table=table, sat=sat)))


def evened_in_lobby(roster: Roster) -> Roster:
    return roster if roster.hand_seated or set(roster.tables.values()) != {"lobby"} else evened(roster)


def evened(roster: Roster) -> Roster:
    return _balanced(roster, seating.table_sizes(len(roster.seated_children), roster.settings.table_size))


def for_a_start(roster: Roster, absent: Collection[int]) -> Roster:
    """Before all tables start together."""
    return roster if roster.in_play or roster.hand_seated else evened(_without(roster, absent))


def reseat(
    roster: Roster, absent: Collection[int], rng: Random, order: Sequence[int] | None = None
) -> Roster:
    """Makes new tables of neighbours in `order`, or by lot without one."""
    if roster.in_play:
        raise Refusal("round_in_play", 409)
    roster, size = _without(roster, absent), roster.settings.table_size
    roster = roster.with_players(
        *(replace(p, beside=None) for p in roster.players.values() if not p.same_tablet)
    )
    children = [child.id for child in roster.seated_children]
    rng.shuffle(children)
    sizes = seating.table_sizes(len(children), size)
    if order is not None:
        place = {player: index for index, player in enumerate(order)}
        children.sort(key=lambda child: place.get(child, (len(place) - 1) / 2))
        sizes = seating.alike_sizes(len(children), size)
    roster = _balanced(_moved(roster, seating.seat_in_order(children, sizes, rng)), sizes)
    # Evening the tables out at the next start would undo like with like.
    return replace(roster.back_in_lobby(roster.tables), hand_seated=order is not None)


def move(roster: Roster, player_id: int, table: int) -> Roster:
    """Those who share the child's tablet move too. One past the last table opens a new one."""
    player = roster.player(player_id)
    if not 1 <= table <= max(roster.tables) + 1:
        raise Refusal("no_such_table", 404, table=table)
    if roster.is_in_play(player.table) or roster.is_in_play(table):
        raise Refusal("round_in_play", 409)
    first = player.beside if player.same_tablet else player.id
    moved = (
        replace(other, table=table, beside=other.beside if other.same_tablet else None)
        for other in roster.players.values()
        if other.id in (player.id, first) or (other.same_tablet and other.beside == first)
    )
    return replace(roster.with_players(*moved).back_in_lobby([player.table, table]), hand_seated=True)


def _without(roster: Roster, absent: Collection[int]) -> Roster:
    return roster.with_players(*(replace(roster.players[id], table=None) for id in absent))


def _balanced(roster: Roster, sizes: Sequence[int]) -> Roster:
    children = roster.seated_children
    friends = [(child.id, child.beside) for child in children if child.beside]
    return _moved(roster, seating.balance({child.id: child.table for child in children}, friends, sizes))


def _moved(roster: Roster, plan: Mapping[int, int]) -> Roster:
    """Follows the plan. A teacher who plays is in none, and goes to the first table if theirs is gone."""
    players, tables = roster.players, set(plan.values()) or {1}
    stranded = {id: min(tables) for id, p in players.items() if p.teacher and p.table not in (None, *tables)}
    moves = {**plan, **stranded}.items()
    return roster.with_players(
        *(replace(players[id], table=to) for id, to in moves if players[id].table != to)
    )
