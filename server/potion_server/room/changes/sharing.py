"""Children who ask to sit together, or to share one seat."""

from dataclasses import replace

from potion_server.room.changes import tablets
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
    if owner and owner is roster.partner_of(player):
        return roster
    roster = unpaired(roster, player_id)
    if picture is None:
        return roster
    if roster.locked:
        raise Refusal("locked", 403)
    if roster.picture_state(picture) == "taken":
        raise Refusal("picture_taken", 409)
    if owner:
        if roster.is_in_play(owner.seated_at):
            raise Refusal("round_in_play", 409)
        roster = tablets.leave(unpaired(out_of_pairs(roster, owner.id), owner.id), owner.id)
    partner = roster.owner_of(picture) or replace(roster.new_player(picture=picture), provisional=True)
    return roster.with_players(partner.risen(), replace(roster.player(player_id), partner=partner.id))


def unpaired(roster: Roster, player_id: int) -> Roster:
    """A partner who was made for the pair, and never played, goes with it."""
    player = roster.player(player_id)
    former = roster.players.get(player.partner or 0)
    if former is None:
        return roster
    if roster.is_unused(former) and not former.token_digest:
        return roster.without_player(former.id)
    return roster.with_players(replace(player, partner=None), replace(former, lesson=0))


def out_of_pairs(roster: Roster, partner: int) -> Roster:
    return roster.with_players(
        *(replace(p, partner=None) for p in roster.players.values() if p.partner == partner)
    )


def _between_rounds(roster: Roster, player_id: int) -> Player:
    player = roster.player(player_id)
    if roster.is_in_play(player.seated_at):
        raise Refusal("round_in_play", 409)
    return player
