"""Erasing a child, who may have been in several classes."""

from functools import partial

from potion_server.protocol.keeping import ChildErased, OtherClass
from potion_server.room.changes import children
from potion_server.room.commands import check_lesson
from potion_server.room.registry import Registry
from potion_server.room.room import Room
from potion_server.storage.erasing import Erased
from potion_server.storage.moving import enrolments, identity_of
from potion_server.storage.store import Store


async def erase_child(room: Room, player: int, registry: Registry, store: Store) -> ChildErased:
    """From their earlier classes too. But tidying an old class must not cost a child their new one."""
    record, identity = room.record, identity_of(room.record, room.roster.player(player))
    found = await store.read(partial(enrolments, teacher=record.teacher, identity=identity))
    others = [each for each in found if each.code != record.code]
    still_in = [OtherClass(each.code, each.name) for each in others if each.is_present]
    earlier = [
        (await registry.find_other(each.code, record.teacher), each.player) for each in others if not still_in
    ]

    async def delete() -> None:
        # This class last: if any fails, the child is still here to be erased again.
        for other, id in earlier:
            await check_lesson(other)
            await other.change(children.erase, id)
        await room.change(children.erase, player)

    erased = Erased(record.code, player, None if still_in else identity)
    return ChildErased(await registry.eraser.erase(delete, erased), still_in)
