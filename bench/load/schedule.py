"""When each deal was due, found after the run by replaying the stored rounds through the engine.

A view is stamped after its commit, so going by the views alone would hide the commit's time.
"""

from contextlib import closing
from functools import cache

from potion_engine import events as ev
from potion_engine import flow
from potion_engine.applying import apply, begin
from potion_server.storage.location import open_database
from potion_server.storage.rooms import find_room
from potion_server.storage.rounds import load_events


def time_the_deals(location, tallies):
    """Fills in each tally's `deal_ms`. The server must have stopped."""
    with closing(open_database(location)) as database, database.engine.connect() as connection:

        @cache
        def schedule(code, round_id):
            return due_times(load_events(connection, find_room(connection, code).id, round_id))

        for tally in tallies:
            for classroom, round_id, cards_left, arrival in tally.deals_seen:
                due = schedule(classroom.room.code, round_id)[cards_left]
                tally.deal_ms.append(arrival - classroom.clock_offset_ms - due)


def due_times(stored):
    """On the room's clock, by how many cards each deal left in the pile."""
    state, due = begin(stored[0].event, stored[0].at), {}
    for each in stored[1:]:
        if isinstance(each.event, ev.Dealt):
            wakes_at = flow.wakes_at(state)
            # A card dealt by hand comes before its time.
            due[len(state.card_pile) - 1] = each.at if wakes_at is None else min(wakes_at, each.at)
        state = apply(state, each.event, each.at)
    return due
