"""Bringing a class list into the class."""

from collections.abc import Sequence
from dataclasses import replace

from potion_server.protocol.class_lists import CheckedList, ListedName
from potion_server.protocol.pictures import PICTURES
from potion_server.protocol.requests import ChildChange
from potion_server.room.changes.children import change_child
from potion_server.room.changes.list_keys import ListKey
from potion_server.room.changes.list_matching import guess, match
from potion_server.room.roster import Roster
from potion_server.runtime.limits import MAX_SEATS
from potion_server.storage.rooms import Player
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal

# Blank names count, so that the length is known before any work is done.
_MOST_NAMES = 5 * MAX_SEATS


def add_listed(roster: Roster, names: Sequence[str]) -> Roster:
    """Adds those whom the class lacks. It renames nobody, so a wrong guess gives nobody another's history."""
    _check_length(len(names), _MOST_NAMES)
    rows = [ListedName(name, name) for name in map(clean_name, names) if name]
    children = list(roster.children.values())
    _check_length(len(rows), len(PICTURES))
    found = match(rows, children)
    guessed = guess(rows, children, found)
    for index, row in enumerate(rows):
        child = found.sure.get(index) or guessed.get(index) or _new_child(roster, row.shown)
        roster = roster.with_players(_listed(roster, child, ListKey.of_child(child)))
    return roster


def save_checked(roster: Roster, checked: CheckedList) -> Roster:
    """Does what the teacher settled in the preview."""
    _check_length(max(len(checked.rows), len(checked.remove)), MAX_SEATS)
    named = [*(row.player for row in checked.rows if row.player is not None), *checked.remove]
    if len(set(named)) < len(named):
        raise Refusal("bad_body", cause="a child is named twice")
    if not roster.children.keys() >= set(named):
        raise Refusal("roster_changed", 409)
    # As after a second click, or a Save whose answer was lost.
    since = [child for id, child in roster.children.items() if id >= checked.next_player and id not in named]
    for id in checked.remove:  # first, since their pictures may be needed
        roster = change_child(roster, id, ChildChange(removed=True))
    for row in checked.rows:
        if not (name := clean_name(row.name)):
            continue
        key = ListKey.parse(row.key) if row.key else ListKey(name)
        if row.player is not None:
            child = roster.player(row.player)
        elif same := [child for child in since if ListKey.of_child(child) in (key, ListKey(name))]:
            since.remove(child := same[0])
        else:
            child = _new_child(roster, name)
        roster = roster.with_players(replace(_listed(roster, child, key.given_to(child)), name=name))
    return roster


def _check_length(length: int, limit: int) -> None:
    if length > limit:
        raise Refusal("too_few_pictures", 409, limit=len(PICTURES))


def _new_child(roster: Roster, name: str) -> Player:
    _check_length(sum(not player.removed for player in roster.players.values()) + 1, len(PICTURES))
    return roster.new_player(name)


def _listed(roster: Roster, child: Player, key: ListKey) -> Player:
    if child.removed:
        child = roster.brought_back(replace(child, listed=True, table=None))
    return replace(child, listed=True, provisional=False, list_key=str(key))
