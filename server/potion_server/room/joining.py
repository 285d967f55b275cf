"""How a tablet gets a seat."""

from typing import Literal

from msgspec.structs import replace

from potion_server.protocol import wire
from potion_server.protocol.pictures import PICTURES
from potion_server.room.lessons import begin_lesson_if_idle
from potion_server.room.room import Players, Room, SeatRequest, in_turn
from potion_server.room.tables import with_newcomer
from potion_server.runtime.credentials import digest, new_secret
from potion_server.runtime.limits import MAX_SEATS
from potion_server.storage.rooms import Player
from potion_server.table.link import Link
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal


def owner_of(room: Room, picture: str | None) -> Player | None:
    return next((seat.player for seat in room.seats.values() if seat.player.picture == picture), None)


def holder_of(room: Room, token: str) -> Player | None:
    wanted = digest(token)
    return next((seat.player for seat in room.seats.values() if seat.player.token_digest == wanted), None)


def picture_state(room: Room, picture: str) -> Literal["free", "waiting", "taken"]:
    owner = owner_of(room, picture)
    if owner is None:
        return "free"
    return "taken" if owner.removed or owner.teacher or room.is_claimed(owner) else "waiting"


def new_player(room: Room, players: Players, name: str = "", picture: str | None = None) -> Player:
    if len(players) >= MAX_SEATS:
        raise Refusal("room_full", 409, limit=MAX_SEATS)
    used = {player.picture for player in players.values()}
    spare = next((each for each in PICTURES if each not in used), PICTURES[len(players) % len(PICTURES)])
    return Player(max([room.record.next_player, *(id + 1 for id in players)]), name, picture or spare)


@in_turn
async def door(room: Room) -> dict[str, object]:
    """What a tablet needs before it joins. Anyone with the code can ask, so it holds no names."""
    await begin_lesson_if_idle(room)
    return {
        "lesson": room.record.lesson,
        "locked": room.record.locked,
        "listed": any(seat.player.listed for seat in room.seats.values()),
        "game": room.record.settings.game,
        "options": room.record.settings.options,
        "pictures": [{"picture": picture, "state": picture_state(room, picture)} for picture in PICTURES],
    }


@in_turn
async def join(room: Room, link: Link, message: wire.Join) -> None:
    await begin_lesson_if_idle(room)
    if message.token:
        player = holder_of(room, message.token)
        if player is None:
            raise Refusal("bad_token", 403)
        if message.lesson not in (None, room.record.lesson):
            raise Refusal("new_lesson", 409)
        holder = room.seats[player.id].link
        if holder and holder.serial > link.serial:
            # This join was stuck in the Wi-Fi, and its tablet has dialled again since.
            raise Refusal("replaced")
        await _seat(room, link, player, message.token)
        return

    name = clean_name(message.name or "")
    _check_picture(message.picture)
    player = owner_of(room, message.picture)
    if player is None:
        if room.record.locked:
            raise Refusal("locked", 403)
        player = new_player(room, room.players, name, message.picture)
    elif not player.removed and (room.record.locked or picture_state(room, player.picture) == "taken"):
        _ask_the_teacher(room, link, player)
        return
    elif name and not player.listed:
        player = replace(player, name=name)
    if message.beside in room.seats and message.beside != player.id:
        player = replace(player, beside=message.beside, same_tablet=True)
    await _seat(room, link, player, new_secret())


@in_turn
async def answer_request(room: Room, request_id: int, approve: bool) -> None:
    request = room.requests.get(request_id)
    if request is None or request.player not in room.seats:
        raise Refusal("no_such_request", 404)
    if approve:
        await _seat(room, request.link, room.seats[request.player].player, new_secret())
    else:
        request.link.close(Refusal("not_approved", 403))
    room.requests.pop(request_id, None)


@in_turn
async def pair(room: Room, player_id: int, picture: str | None) -> None:
    """Lets the child with this picture share the seat, or with None ends the sharing."""
    seat, players = room.seat_of(player_id), room.players
    if seat.host and seat.host.in_play:
        raise Refusal("round_in_play", 409)
    _check_picture(picture)
    if seat.partner:
        if seat.partner.picture == picture:
            return
        players[seat.partner.id] = replace(seat.partner, lesson=0)
    partner = None
    if picture:
        if room.record.locked:
            raise Refusal("locked", 403)
        if picture_state(room, picture) == "taken":
            raise Refusal("picture_taken", 409)
        partner = owner_of(room, picture) or new_player(room, players, picture=picture)
        players[partner.id] = replace(partner, lesson=room.record.lesson, table=None)
    players[player_id] = replace(seat.player, partner=partner.id if partner else None)
    await room.save(players)


@in_turn
async def reserve_seat(room: Room, teacher: bool) -> tuple[int, str]:
    """The id and a new token of the seat that is played on the teacher's own device."""
    players, token = room.players, new_secret()
    player = next((p for p in players.values() if p.teacher == teacher), None) or new_player(room, players)
    player = replace(
        player, teacher=teacher, removed=False, token_digest=digest(token), lesson=room.record.lesson
    )
    await room.save(with_newcomer(room, players, player))
    room.evict(room.seats[player.id], Refusal("bad_token", 403))
    return player.id, token


def _check_picture(picture: str | None) -> None:
    if picture is not None and picture not in PICTURES:
        raise Refusal("no_such_picture", 404)


def _ask_the_teacher(room: Room, link: Link, player: Player) -> None:
    # One request for each seat, so that they cannot pile up.
    for request in list(room.requests.values()):
        if request.player == player.id:
            room.detach(request.link)
            request.link.close(Refusal("not_approved", 403))
    if not link.closed:
        room.requests[room.clock.next_version()] = SeatRequest(player.id, link)
        link.send({"type": "waiting"})


async def _seat(room: Room, link: Link, player: Player, token: str) -> None:
    if player.removed:
        raise Refusal("removed", 403)
    # A child who comes on a tablet of their own stops being half of a pair.
    players = {
        id: replace(p, partner=None) if p.partner == player.id else p for id, p in room.players.items()
    }
    claimed = replace(player, token_digest=digest(token), lesson=room.record.lesson)
    players = with_newcomer(room, players, claimed)
    # Coming back changes nothing stored, so it works even while the disk does not.
    if players != room.players:
        await room.save(players, address=room.record.address or room.world.network.base_url)
    if room.closed:
        raise room.closed
    if link.closed:
        return
    seat = room.seats[player.id]
    link.send({"type": "welcome", "player": player.id, "token": token, "lesson": room.record.lesson})
    room.attach(seat, link)
