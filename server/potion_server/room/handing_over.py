"""A class in memory passes from a removed teacher to the first, as the stored one already has."""

from dataclasses import replace

from potion_server.room.changes import children
from potion_server.room.room import Room, in_turn
from potion_server.storage.schema import FIRST_TEACHER
from potion_server.words.refusal import Refusal


@in_turn
async def hand_to_first_teacher(room: Room) -> None:
    roster = room.roster
    if roster.teacher == FIRST_TEACHER:
        return
    own_seats = [player.id for player in roster.players.values() if player.teacher or roster.practice]
    for seat in own_seats:
        roster = children.release(roster, seat)
    await room.save(replace(roster, teacher=FIRST_TEACHER))
    for seat in own_seats:
        room.attendance.evict(seat, Refusal("bad_token", 403))
