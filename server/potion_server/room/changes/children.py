"""What the teacher can do to the children of a class."""

from collections.abc import Iterable
from dataclasses import replace

from potion_engine.path import STEPS
from potion_server.protocol.requests import ChildChange
from potion_server.protocol.settings import AUTO, check_language
from potion_server.room.changes import sharing, tablets
from potion_server.room.changes.arranging import move
from potion_server.room.changes.list_keys import ListKey
from potion_server.room.changes.seating import evened_in_lobby
from potion_server.room.roster import Roster
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal


def change_child(roster: Roster, player_id: int, change: ChildChange) -> Roster:
    if change.table is not None:
        roster = move(roster, player_id, change.table)
    player = roster.player(player_id)
    if change.name is not None:
        # A child who was listed before there were keys is known to the next list by the name she had.
        key = str(ListKey.of_child(player)) if player.listed else None
        player = replace(player, name=clean_name(change.name), list_key=key)
    if change.picture is not None and change.picture != player.picture:
        if roster.owner_of(change.picture):
            raise Refusal("picture_taken", 409)
        player = replace(player, picture=change.picture)
    if change.step is not None:
        if change.step not in (AUTO, *STEPS):
            raise Refusal("bad_choice", setting="step", choices=", ".join([AUTO, *STEPS]))
        player = replace(player, step=None if change.step == AUTO else change.step)
    check_language(change.own_settings.get("language"))
    player = replace(player, **change.own_settings)
    if change.removed is not None:
        # Nobody moves, and the child keeps their table, so that Undo gives back the seat and the score.
        player = replace(player, removed=True) if change.removed else roster.brought_back(player)
    return roster.with_players(replace(player, provisional=False))


def release_offline(roster: Roster, offline: Iterable[int]) -> Roster:
    """Lets any tablet take these seats by their pictures, with no approval. Their own can still come back."""
    return roster.with_players(*(replace(roster.player(id), lesson=0) for id in offline))


def release(roster: Roster, player_id: int) -> Roster:
    """Takes the seat from its tablet, for another to take by its picture."""
    freed = replace(roster.player(player_id), lesson=0, token_digest=None)
    return sharing.out_of_pairs(roster, player_id).with_players(freed)


def give_back(roster: Roster, player_id: int) -> Roster:
    """Undoes a tap on the wrong picture. A seat that the tap itself made goes with it."""
    player = roster.player(player_id)
    # Or a new picture would be a way out of a mute, and a brew would lose its owner.
    if roster.is_in_play(player.seated_at) and player_id in roster.moved:
        raise Refusal("round_in_play", 409)
    roster = sharing.unpaired(roster, player_id)
    if roster.is_unused(player):
        return erase(roster, player_id)
    roster = tablets.leave(roster, player_id)
    return evened_in_lobby(release(roster.with_players(roster.player(player_id).risen()), player_id))


def erase(roster: Roster, player_id: int) -> Roster:
    return evened_in_lobby(tablets.leave(roster, player_id).without_player(player_id))
