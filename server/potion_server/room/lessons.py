"""A class lasts from lesson to lesson. Each begins with every seat free for its own child to take."""

from msgspec.structs import replace

from potion_server.room.room import Room, in_turn
from potion_server.room.tables import back_to_lobby
from potion_server.words.refusal import Refusal

NEW_LESSON_AFTER_MS = 2 * 60 * 60 * 1000


async def begin_lesson_if_idle(room: Room) -> None:
    if not room.holders and room.world.clock.unix_ms() - room.record.active_at > NEW_LESSON_AFTER_MS:
        await _begin_lesson(room)


@in_turn
async def open_for_teacher(room: Room) -> None:
    await begin_lesson_if_idle(room)


@in_turn
async def new_lesson(room: Room) -> None:
    for host in room.hosts.values():
        if host.in_play:
            await host.order(lambda table, at: table.obey("end", at))
    await _begin_lesson(room)
    for seat in room.seats.values():
        room.evict(seat, Refusal("new_lesson", 409))


async def _begin_lesson(room: Room) -> None:
    """A round that was left unfinished keeps its table, for the teacher to resume or end."""
    await back_to_lobby(room, list(room.hosts))
    players = {
        id: seat.player
        if seat.host and seat.host.in_play
        else replace(seat.player, table=None, partner=None, beside=None, same_tablet=False)
        for id, seat in room.seats.items()
    }
    await room.save(players, lesson=room.record.lesson + 1, hand_seated=False)
