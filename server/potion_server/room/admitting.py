"""Giving a tablet its seat: first in the roster, and once that is stored, on its link."""

from dataclasses import replace

from potion_server.protocol.from_tablet import Join
from potion_server.protocol.to_tablet import Door, DoorPicture, DueChild, Welcome
from potion_server.room import next_child
from potion_server.room.attendance import SeatRequest
from potion_server.room.changes import children, joining, tablets
from potion_server.room.commands import begin_lesson_if_due
from potion_server.room.room import Room, in_turn
from potion_server.runtime.credentials import new_secret
from potion_server.runtime.network import Network
from potion_server.storage.rooms import Player
from potion_server.table.link import Link
from potion_server.words.refusal import Refusal


@in_turn
async def door(
    room: Room, with_names: bool = False, is_teachers: bool = False, with_due: bool = False
) -> Door:
    """`is_teachers` is for the teacher's own screen, which has the names even with no page watching."""
    _refuse_if_archived(room)
    await begin_lesson_if_due(room)
    roster = room.roster
    tells_names = with_names and (is_teachers or bool(room.watchers))
    names = joining.awaited_names(roster) if tells_names else {}
    circles = {
        child.picture: tuple(each.picture for each in tablets.circle_of(roster, child))
        for child in roster.children.values()
        if not child.removed
    }
    due = next_child.due(room) if with_due else []
    return Door(
        lesson=roster.lesson,
        locked=roster.locked,
        listed=any(player.listed for player in roster.players.values()),
        game=roster.settings.game,
        options=roster.settings.options,
        pictures=[
            DoorPicture(each, state, names.get(each), circles.get(each, ()))
            for each, state in roster.picture_states().items()
        ],
        due=[DueChild(c.picture, c.name if tells_names else None, c.language) for c in due],
    )


@in_turn
async def join(room: Room, link: Link, message: Join, network: Network) -> None:
    _refuse_if_archived(room)
    await begin_lesson_if_due(room)
    roster = room.roster
    if message.token:
        player = joining.returning(roster, message.token, message.lesson)
        holder = room.attendance.seats[player.id].link
        if holder and holder.serial > link.serial:
            # This join was stuck in the Wi-Fi, and its tablet has dialled again since.
            raise Refusal("replaced")
        await _seat(room, link, player, message.token, message.beside, network)
        return
    player = joining.arriving(roster, message.name, message.picture)
    is_called = (
        message.next_child
        and player.id in roster.players
        and next_child.may_be_called(roster, room.attendance, player)
    )
    if joining.needs_approval(roster, player) and not is_called:
        room.attendance.ask_the_teacher(player.id, link, message.beside)
    else:
        await _seat(room, link, player, new_secret(), message.beside, network)


@in_turn
async def answer_request(room: Room, request_id: int, approve: bool, network: Network) -> None:
    request = room.attendance.requests.get(request_id)
    if request is None:
        raise Refusal("no_such_request", 404)
    if approve:
        await _grant(room, request_id, request, network)
    else:
        room.attendance.turn_down(request.player)


@in_turn
async def admit_waiting(room: Room, network: Network) -> None:
    """Seats those who asked the teacher, and need no longer."""
    for request_id, request in list(room.attendance.requests.items()):
        player = room.roster.player(request.player)
        if not player.removed and not joining.needs_approval(room.roster, player):
            await _grant(room, request_id, request, network)


@in_turn
async def leave(room: Room, player: int) -> None:
    """A tablet gives back a seat that is not its child's."""
    await room.save(children.give_back(room.roster, player))
    if player in room.attendance.seats:
        room.attendance.evict(player, Refusal("bad_token", 403))


@in_turn
async def reserve_seat(room: Room, teacher: bool) -> tuple[int, str]:
    """The id and a new token of the seat that is played on the teacher's own device."""
    player, token = joining.at_the_teachers_device(room.roster, teacher), new_secret()
    await room.save(joining.sit_down(room.roster, player, token))
    room.attendance.evict(player.id, Refusal("bad_token", 403))
    return player.id, token


def _refuse_if_archived(room: Room) -> None:
    """To a tablet it is as if there were no such class, so it asks for another code."""
    if room.record.archived:
        raise Refusal("no_such_room", 404)


async def _grant(room: Room, request_id: int, request: SeatRequest, network: Network) -> None:
    player = room.roster.player(request.player)
    await _seat(room, request.link, player, new_secret(), request.beside, network)
    room.attendance.requests.pop(request_id, None)


async def _seat(
    room: Room, link: Link, player: Player, token: str, beside: int | None, network: Network
) -> None:
    before = room.roster
    roster = joining.sit_down(before, player, token, beside, link.next_child)
    # Coming back changes nothing stored, so it works even while the disk does not.
    if roster.players != before.players:
        await room.save(replace(roster, address=roster.address or network.base_url))
    if room.closed:
        raise room.closed
    if not link.closed:
        link.send(Welcome(player.id, token, roster.lesson))
        room.attendance.attach(player.id, link)
