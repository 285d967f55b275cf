"""Children who ask to sit together, or to share one seat."""

from dataclasses import replace

from potion_server.room.changes.seating import evened_in_lobby
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.words.refusal import Refusal


def sit_beside(roster: Roster, player_id: int, picture: str | None) -> Roster:
    player = _between_rounds(roster, player_id)
    if player.same_tablet:
        return roster
    friend = next((p for p in roster.players.values() if p.picture == picture and p.id != player_id), None)
    if picture and friend is None:
        raise Refusal("no_such_player", 404)
    return evened_in_lobby(roster.with_players(replace(player, beside=friend.id if friend else None)))


def pair(roster: Roster, player_id: int, picture: str | None) -> Roster:
    """Lets the child with this picture share the seat, or with None ends the sharing."""
    player, owner = _between_rounds(roster, player_id), roster.owner_of(picture)
    changed = [replace(player, partner=None)]
    if former := roster.players.get(player.partner or 0):
        if former.picture == picture:
            return roster
        changed.append(replace(former, lesson=0))
    if picture:
        if roster.locked:
            raise Refusal("locked", 403)
        if roster.picture_state(picture) == "taken":
            raise Refusal("picture_taken", 409)
        partner = replace(owner or roster.new_player(picture=picture), lesson=roster.lesson, table=None)
        changed += [partner, replace(player, partner=partner.id)]
    return roster.with_players(*changed)


def _between_rounds(roster: Roster, player_id: int) -> Player:
    player = roster.player(player_id)
    if roster.is_in_play(player.seated_at):
        raise Refusal("round_in_play", 409)
    return player
