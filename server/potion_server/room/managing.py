"""The teacher's changes that go by who is connected, or that have something to answer."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from potion_engine.suiting import ability_as_pinned
from potion_server.learning.attempts import who_is
from potion_server.learning.ranking import rank_seats
from potion_server.room.changes import children, seating
from potion_server.room.room import Room, in_turn
from potion_server.runtime.network import Network
from potion_server.storage.store import Store
from potion_server.words.refusal import Refusal


@in_turn
async def release(room: Room, player: int | None, network: Network) -> None:
    """One seat, or with None every offline one."""
    if player is None:
        released = children.release_offline(room.roster, room.attendance.offline)
        await room.save(replace(released, address=network.base_url))
    else:
        await room.save(children.release(room.roster, player))
        room.attendance.evict(player, Refusal("bad_token", 403))


@in_turn
async def reseat(room: Room, rng: Random, order: Sequence[int] | None = None) -> None:
    await room.save(seating.reseat(room.roster, room.attendance.absent, rng, order))


def by_ability(room: Room) -> list[int]:
    """The seated children who are pinned or have done enough tasks to tell, the strongest first."""
    known = {
        child.id: found
        for child in room.roster.seated_children
        if (found := ability_as_pinned(room.tutor.desk_of(child.id).knowledge, child.step)) is not None
    }
    return sorted(known, key=lambda id: -known[id])


def with_unknown_last(room: Room, order: Sequence[int]) -> list[int]:
    """A child who has shown nothing counts as a beginner, and would hold any other table to that."""
    unknown = [child.id for child in room.roster.seated_children if child.id not in order]
    return [*order, *room.rng.sample(unknown, len(unknown))]


async def seat_like_with_like(room: Room, store: Store, rng: Random) -> None:
    """By the warm-up if most have done one, and else by recent rounds."""
    await room.tutor.catch_up()
    roster = room.roster
    if 2 * len(order := by_ability(room)) > len(roster.seated_children):
        await reseat(room, rng, with_unknown_last(room, order))
        return
    seats = {who_is(c.id, c.partner if roster.partner_of(c) else None): c.id for c in roster.seated_children}
    await reseat(room, rng, [seats[who] for who in await rank_seats(store, room.record.id, seats)])


@in_turn
async def dismiss_notices(room: Room, network: Network) -> None:
    room.old_browser = None
    if room.record.address:
        await room.save(replace(room.roster, address=network.base_url))
