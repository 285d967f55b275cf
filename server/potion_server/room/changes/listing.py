"""Bringing a class list into the class."""

from collections.abc import Iterable
from dataclasses import replace

from potion_server.protocol.pictures import PICTURES
from potion_server.room.roster import Roster
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal


def add_listed(roster: Roster, names: Iterable[str]) -> Roster:
    """Adds those whom the class lacks, so that the same list can be given again."""
    # A namesake who is in the class is matched before one who was removed.
    unmatched = sorted(roster.children.values(), key=lambda child: child.removed)
    for name in filter(None, map(clean_name, names)):
        if player := next((player for player in unmatched if player.name == name), None):
            unmatched.remove(player)
            if player.removed:
                player = replace(player, removed=False, table=None)
        elif len(roster.players) >= len(PICTURES):
            raise Refusal("too_few_pictures", 409, limit=len(PICTURES))
        roster = roster.with_players(replace(player or roster.new_player(name), listed=True))
    return roster
