"""What the teacher can do to the children of a class."""

from collections.abc import Sequence

from msgspec.structs import replace

from potion_server.protocol.pictures import PICTURES
from potion_server.room.joining import new_player, owner_of
from potion_server.room.room import Room, in_turn
from potion_server.room.tables import evened_in_lobby
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal


@in_turn
async def add_listed(room: Room, names: Sequence[str]) -> int:
    """Adds those whom the class lacks, so that the same list can be given again. Returns how many."""
    players = room.players
    # A namesake who is in the class is matched before one who was removed.
    unmatched = sorted((p for p in players.values() if not p.teacher), key=lambda player: player.removed)
    added = 0
    for name in filter(None, map(clean_name, names)):
        known = next((player for player in unmatched if player.name == name), None)
        if known:
            unmatched.remove(known)
            if known.removed:
                known = replace(known, removed=False, table=None)
                added += 1
        elif len(players) >= len(PICTURES):
            raise Refusal("too_few_pictures", 409, limit=len(PICTURES))
        else:
            added += 1
        player = known or new_player(room, players, name)
        players[player.id] = replace(player, listed=True)
    await room.save(players)
    return added


@in_turn
async def change_child(
    room: Room, player_id: int, name: str | None, picture: str | None, removed: bool | None
) -> None:
    seat = room.seat_of(player_id)
    player = seat.player
    if name is not None:
        player = replace(player, name=clean_name(name))
    if picture is not None and picture != player.picture:
        if picture not in PICTURES:
            raise Refusal("no_such_picture", 404)
        if owner_of(room, picture):
            raise Refusal("picture_taken", 409)
        player = replace(player, picture=picture)
    if removed is not None and removed != player.removed:
        # Undoing it in the same round gives back the table, the score and any mute.
        keeps_table = player.table in room.hosts and room.hosts[player.table].in_play
        player = replace(player, removed=removed, table=player.table if keeps_table else None)
    await room.save(evened_in_lobby(room, {**room.players, player_id: player}))
    if player.removed:
        room.evict(seat, Refusal("removed", 403))


@in_turn
async def release(room: Room, player_id: int | None) -> None:
    """Lets a tablet take one seat, or every offline seat, by its picture and with no approval."""
    players = room.players
    if player_id is None:
        offline = {
            id: replace(seat.player, lesson=0) for id, seat in room.seats.items() if not seat.connected
        }
        await room.save(players | offline, address=room.world.network.base_url)
        return
    seat = room.seat_of(player_id)
    await room.save(players | {player_id: replace(seat.player, lesson=0, token_digest=None)})
    room.evict(seat, Refusal("bad_token", 403))


@in_turn
async def erase_child(room: Room, player_id: int) -> None:
    seat = room.seat_of(player_id)
    players = {
        id: replace(
            player,
            partner=None if player.partner == player_id else player.partner,
            beside=None if player.beside == player_id else player.beside,
            same_tablet=player.same_tablet and player.beside != player_id,
        )
        for id, player in room.players.items()
        if id != player_id
    }
    await room.save(evened_in_lobby(room, players))
    room.evict(seat, Refusal("bad_token", 403))
    for request in list(room.requests.values()):
        if request.player == player_id:
            request.link.close(Refusal("not_approved", 403))


@in_turn
async def dismiss_notices(room: Room) -> None:
    room.old_browser = None
    if room.record.address:
        await room.save(address=room.world.network.base_url)
