"""What the teacher can do to the children of a class."""

from collections.abc import Iterable
from dataclasses import replace

from potion_server.protocol.requests import ChildChange
from potion_server.room.changes.seating import evened_in_lobby, move
from potion_server.room.roster import Roster
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal


def change_child(roster: Roster, player_id: int, change: ChildChange) -> Roster:
    if change.table is not None:
        roster = move(roster, player_id, change.table)
    player = roster.player(player_id)
    if change.name is not None:
        player = replace(player, name=clean_name(change.name))
    if change.picture is not None and change.picture != player.picture:
        if roster.owner_of(change.picture):
            raise Refusal("picture_taken", 409)
        player = replace(player, picture=change.picture)
    if change.removed is not None and change.removed != player.removed:
        # Undoing it in the same round gives back the table, the score and any mute.
        table = player.table if roster.is_in_play(player.table) else None
        player = replace(player, removed=change.removed, table=table)
    return evened_in_lobby(roster.with_players(player))


def release_offline(roster: Roster, offline: Iterable[int]) -> Roster:
    """Lets any tablet take these seats by their pictures, with no approval. Their own can still come back."""
    return roster.with_players(*(replace(roster.player(id), lesson=0) for id in offline))


def release(roster: Roster, player_id: int) -> Roster:
    """Takes the seat from its tablet, for another to take by its picture."""
    return roster.with_players(replace(roster.player(player_id), lesson=0, token_digest=None))


def give_back(roster: Roster, player_id: int) -> Roster:
    """Undoes a tap on the wrong picture. A seat that the tap itself made goes with it."""
    player = roster.player(player_id)
    if roster.is_in_play(player.seated_at):
        raise Refusal("round_in_play", 409)
    if player.provisional and not player.listed:
        return erase(roster, player_id)
    return evened_in_lobby(release(roster.with_players(replace(player, table=None)), player_id))


def erase(roster: Roster, player_id: int) -> Roster:
    gone = roster.player(player_id)
    players = {
        id: replace(
            player,
            partner=None if player.partner == gone.id else player.partner,
            beside=None if player.beside == gone.id else player.beside,
            same_tablet=player.same_tablet and player.beside != gone.id,
        )
        for id, player in roster.players.items()
        if player is not gone
    }
    return evened_in_lobby(replace(roster, players=players))
