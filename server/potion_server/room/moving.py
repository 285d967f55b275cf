"""September: a child moves to another class, a class moves up a year, and a class is archived.

Each move takes the children out of play, and only then copies what they know. If the server dies in between,
they are among the removed or in the archive, and can be brought back.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial

from potion_engine.desk import moved
from potion_server.protocol.requests import ChildChange
from potion_server.room import commands
from potion_server.room.changes import children, moving
from potion_server.room.registry import Registry
from potion_server.room.room import Room, in_turn
from potion_server.room.roster import Roster
from potion_server.storage.moving import Carried, carry, enrolments, identity_of, was_a_partner
from potion_server.storage.rooms import Player
from potion_server.storage.store import Store
from potion_server.words.refusal import Refusal

# Makes a class's summaries complete, since they are all of a child's past that goes with them.
SumUp = Callable[[Roster, Store], Awaitable[None]]


async def move_child(
    source: Room, player: int, target: Room, picture: str | None, store: Store, sum_up: SumUp
) -> int:
    """Returns the child's id in `target`."""
    child = moving.traveller(source.roster, player, picture)
    moving.arrive(target.roster, child)  # a refusal must come before the child is disturbed
    await sum_up(source.roster, store)  # and so must a long wait, as after an upgrade
    before = source.roster.player(player)
    await source.change(moving.depart, player)
    try:
        await source.tutor.catch_up()
        await sum_up(source.roster, store)
        arrived = await _receive(target, child, source, player)
    except Exception:
        await source.change(children.change_child, player, ChildChange(removed=False))
        raise
    # One who is moved in and out again without playing, as by Undo, leaves nothing behind.
    is_passing = before.identity and not before.sat
    if is_passing and not await store.read(partial(was_a_partner, room_id=source.record.id, player=player)):
        await source.change(children.erase, player)
    return arrived


async def refuse_if_moved_on(room: Room, player: int, store: Store) -> None:
    """Bringing such a child back would leave them in two classes."""
    record, child = room.record, room.roster.player(player)
    if child.removed:
        identity = identity_of(record, child)
        for each in await store.read(partial(enrolments, teacher=record.teacher, identity=identity)):
            if each.is_present and each.code != record.code:
                raise Refusal("child_has_moved", 409, name=each.name or each.code)


async def move_up(old: Room, name: str, registry: Registry, store: Store, sum_up: SumUp) -> str:
    """The children go on in a new class, and the old one is archived. Returns the new one's code."""
    await sum_up(old.roster, store)  # any long wait comes while the class is still in its place
    if not await set_archived(old, True):
        raise Refusal("class_archived", 409)
    new = None
    try:
        await old.tutor.catch_up()
        await sum_up(old.roster, store)
        new = await registry.find(await registry.create(old.record.teacher, name, old.record.settings))
        assert new
        await _fill(new, old)
        return new.record.code
    except Exception:
        await set_archived(old, False)
        if new:
            await registry.erase(new)
        raise


@in_turn
async def set_archived(room: Room, archived: bool) -> bool:
    """Returns whether that changed anything."""
    if archived == room.record.archived:
        return False
    await commands.begin_lesson_if_due(room)
    if room.roster.in_play:
        raise Refusal("end_the_round_first", 409)
    await room.save(replace(room.roster, archived=archived, routine=None))
    for player in room.attendance.seats:
        room.attendance.turn_down(player)
        room.attendance.evict(player, Refusal("no_such_room", 404))
    return True


@in_turn
async def _receive(target: Room, child: Player, source: Room, player: int) -> int:
    await commands.begin_lesson_if_due(target)
    roster = moving.arrive(target.roster, child)
    arrived = moving.enrolled(roster, child.identity)
    assert arrived
    await _save_with_progress(target, roster, source, {player: arrived.id})
    return arrived.id


@in_turn
async def _fill(new: Room, old: Room) -> None:
    roster = moving.a_year_on(new.roster, old.roster)
    await _save_with_progress(new, roster, old, {id: id for id in roster.players})


async def _save_with_progress(target: Room, roster: Roster, source: Room, ids: Mapping[int, int]) -> None:
    """`ids` has each child's id in `target`, by their id in `source`."""
    carried = []
    for before, after in ids.items():
        desk, left_here = moved(source.tutor.desk_of(before)), target.tutor.desk_of(after)
        # Back with nothing new, as after Undo, a child has today's work again too.
        carried.append(Carried(before, after, left_here if moved(left_here) == desk else desk))
    await target.save(roster, partial(carry, source=source.record.id, target=roster.id, children=carried))
    target.tutor.desks = {**target.tutor.desks, **{each.target: each.desk for each in carried}}
