"""Gives children what their history has earned, where a release that kept no earnings stored their desks."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

from potion_engine.book import filled
from potion_engine.desk import Desk
from potion_engine.earning import Earnings
from potion_server.learning.evidence import Answered, earnings_of, in_pieces, learnt_rounds, race_answers
from potion_server.room.roster import Roster
from potion_server.storage.store import Store


def unpaid(desks: Mapping[int, Desk], roster: Roster) -> list[int]:
    """Those with no desk are among them, since a pair's second child had none."""
    with_nothing = [id for id in roster.players if id not in desks or desks[id].earnings == Earnings()]
    have_played = (desks[id].knowledge.lesson or desks[id].done for id in with_nothing if id in desks)
    return with_nothing if any(have_played) else []


async def paid(
    players: Collection[int], desks: Mapping[int, Desk], roster: Roster, store: Store
) -> dict[int, Desk]:
    """It reads a little at a time, so as not to hold up other classes."""
    raced: dict[int, list[Answered]] = defaultdict(list)
    for piece in in_pieces(await store.read(partial(learnt_rounds, room_id=roster.id))):
        for child, answer in await store.read(partial(race_answers, room_id=roster.id, piece=piece)):
            raced[child].append(answer)
    earned = {
        id: await store.read(partial(earnings_of, room_id=roster.id, player=id, raced=raced[id]))
        for id in players
    }
    return {
        id: _with(desks.get(id, Desk()), each) for id, each in earned.items() if id in desks or each.recent
    }


def _with(desk: Desk, earnings: Earnings) -> Desk:
    seen = desk.knowledge.earlier | desk.knowledge.today
    return replace(desk, earnings=earnings, book=filled(desk.book, desk.knowledge, seen))
