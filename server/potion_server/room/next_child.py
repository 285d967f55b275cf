"""Whom a tablet in the corner should call: the children who have not practised today."""

from potion_engine.desk import Desk
from potion_server.room.attendance import Attendance
from potion_server.room.changes.joining import needs_approval
from potion_server.room.room import Room
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player

# Longer than a school day and shorter than a night, so that no time zone is needed.
TODAY_MS = 12 * 60 * 60 * 1000
PRACTISED_SUMS = 5


def due(room: Room) -> list[Player]:
    """Whoever has gone longest without a right sum is first."""
    roster, now, desk_of = room.roster, room.clock.unix_ms(), room.tutor.desk_of
    children = [
        child
        for child in roster.players.values()
        if not _has_practised(desk_of(child.id), now) and may_be_called(roster, room.attendance, child)
    ]
    return sorted(children, key=lambda child: desk_of(child.id).worked_at)


def may_be_called(roster: Roster, attendance: Attendance, child: Player) -> bool:
    """A child whose tablet was put away earlier in the lesson needs no teacher to let them in."""
    if child.removed or child.teacher or roster.locked:
        return False
    is_in_a_pair = any(each.partner == child.id for each in roster.players.values())
    is_away = child.id in attendance.absent or not attendance.seats[child.id].was_held
    is_free = is_away and not roster.is_in_play(child.seated_at) and not is_in_a_pair
    return is_free or not needs_approval(roster, child)


def _has_practised(desk: Desk, now: int) -> bool:
    return now - desk.worked_at < TODAY_MS and desk.sums_in(desk.lesson) >= PRACTISED_SUMS
