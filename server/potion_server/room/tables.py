"""Seating children at tables. Players move only between rounds."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from potion_engine import seating
from potion_server.room.room import Players, Room, in_turn
from potion_server.storage.rooms import Player
from potion_server.table.table import Table
from potion_server.words.refusal import Refusal

# A child who has been offline for this long is left out when tables are made, and seated on return.
ABSENT_AFTER_MS = 120_000


def seated_children(players: Players) -> list[Player]:
    seated = (p for p in players.values() if p.table is not None and not p.removed and not p.teacher)
    return sorted(seated, key=lambda player: player.sat)


def with_newcomer(room: Room, players: Players, newcomer: Player) -> Players:
    """Before the first round tables are evened out as children come. Later, one joins the smallest."""
    if newcomer.table is not None:
        return {**players, newcomer.id: newcomer}
    sizes = Counter(player.table for player in seated_children(players))
    friend = players.get(newcomer.beside or 0)
    smallest = min(room.hosts, key=lambda table: sizes[table])
    table = min(room.hosts) if newcomer.teacher else (friend and friend.table) or smallest
    sat = 1 + max((player.sat for player in players.values()), default=0)
    return evened_in_lobby(room, {**players, newcomer.id: replace(newcomer, table=table, sat=sat)})


def evened_in_lobby(room: Room, players: Players) -> Players:
    if room.record.hand_seated or any(host.phase != "lobby" for host in room.hosts.values()):
        return players
    return evened(players, room.record.settings.table_size)


def evened(players: Players, size: seating.TableSize) -> Players:
    return _balanced(players, seating.table_sizes(len(seated_children(players)), size))


def without_the_absent(room: Room) -> Players:
    long_ago = room.world.clock.now_ms() - ABSENT_AFTER_MS
    return {
        id: seat.player
        if seat.connected or seat.away_since_ms > long_ago
        else replace(seat.player, table=None)
        for id, seat in room.seats.items()
    }


async def back_to_lobby(room: Room, tables: Sequence[int | None]) -> None:
    for number in tables:
        if number in room.hosts and room.hosts[number].phase == "over":
            await room.hosts[number].order(Table.clear)


@in_turn
async def reseat(room: Room, order: Sequence[int] | None = None) -> None:
    """Makes new tables of neighbours in `order`, or by lot without one."""
    if room.in_play:
        raise Refusal("round_in_play", 409)
    rng, size = room.world.rng, room.record.settings.table_size
    players = {
        id: p if p.same_tablet else replace(p, beside=None) for id, p in without_the_absent(room).items()
    }
    children = [child.id for child in seated_children(players)]
    rng.shuffle(children)
    sizes = seating.table_sizes(len(children), size)
    if order is not None:
        place = {player: index for index, player in enumerate(order)}
        children.sort(key=lambda child: place.get(child, (len(place) - 1) / 2))
        sizes = seating.alike_sizes(len(children), size)
    await back_to_lobby(room, list(room.hosts))
    players = _moved(players, seating.seat_in_order(children, sizes, rng))
    # Evening the tables out at the next start would undo like with like.
    await room.save(_balanced(players, sizes), hand_seated=order is not None)


@in_turn
async def move_child(room: Room, player_id: int, table: int) -> None:
    player = room.seat_of(player_id).player
    if not 1 <= table <= max(room.hosts) + 1:
        raise Refusal("no_such_table", 404, table=table)
    if any(room.hosts[number].in_play for number in {player.table, table} if number in room.hosts):
        raise Refusal("round_in_play", 409)
    players = room.players
    first = player.beside if player.same_tablet else player.id
    for other in room.players.values():
        if other.id in (player.id, first) or (other.same_tablet and other.beside == first):
            players[other.id] = replace(
                other, table=table, beside=other.beside if other.same_tablet else None
            )
    await back_to_lobby(room, [player.table, table])
    await room.save(players, hand_seated=True)


@in_turn
async def sit_beside(room: Room, player_id: int, picture: str | None) -> None:
    players, seat = room.players, room.seat_of(player_id)
    if seat.host and seat.host.in_play:
        raise Refusal("round_in_play", 409)
    if seat.player.same_tablet:
        return
    friend = next((p for p in players.values() if p.picture == picture and p.id != player_id), None)
    if picture and friend is None:
        raise Refusal("no_such_player", 404)
    players[player_id] = replace(seat.player, beside=friend.id if friend else None)
    await room.save(evened_in_lobby(room, players))


def _balanced(players: Players, sizes: Sequence[int]) -> Players:
    children = seated_children(players)
    friends = [(child.id, child.beside) for child in children if child.beside]
    return _moved(players, seating.balance({child.id: child.table for child in children}, friends, sizes))


def _moved(players: Players, plan: Mapping[int, int]) -> Players:
    """Follows the plan. A teacher who plays is in none, and goes to the first table if theirs is gone."""
    tables = set(plan.values()) or {1}
    stranded = {id: min(tables) for id, p in players.items() if p.teacher and p.table not in (None, *tables)}
    return {id: replace(p, table={**plan, **stranded}.get(id, p.table)) for id, p in players.items()}
