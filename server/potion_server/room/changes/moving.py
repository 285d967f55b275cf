"""Children who go from one class to another, and classes that go into the archive."""

from dataclasses import replace

from potion_server.protocol.pictures import PICTURES
from potion_server.room.changes import sharing, tablets
from potion_server.room.changes.seating import evened_in_lobby
from potion_server.room.roster import Roster
from potion_server.storage.moving import identity_of
from potion_server.storage.rooms import Player
from potion_server.words.refusal import Refusal


def traveller(roster: Roster, player_id: int, picture: str | None = None) -> Player:
    """All of the child that goes with them. Tables, tablets and partners belong to the class."""
    child = roster.player(player_id)
    if child.teacher:
        raise Refusal("no_such_player", 404)
    named = Player(0, child.name, picture or child.picture, identity=identity_of(roster, child))
    own = replace(named, language=child.language, faces=child.faces, calm=child.calm)
    return replace(own, listed=child.listed, list_key=child.list_key, step=child.step)


def enrolled(roster: Roster, identity: str | None) -> Player | None:
    return next((child for child in roster.children.values() if identity_of(roster, child) == identity), None)


def arrive(roster: Roster, child: Player) -> Roster:
    """A child who has been in this class before has their old number, and so their old results, again."""
    if roster.archived:
        raise Refusal("class_archived", 409)
    known, owner = enrolled(roster, child.identity), roster.owner_of(child.picture)
    if known and not known.removed:
        raise Refusal("already_in_class", 409)
    if roster.spare_picture() is None:
        raise Refusal("too_few_pictures", 409, limit=len(PICTURES))
    if owner and not owner.removed:
        raise Refusal("picture_taken", 409)
    if known:
        return roster.with_players(replace(child, id=known.id, sat=known.sat, identity=known.identity))
    return roster.with_players(replace(child, id=roster.new_player().id))


def depart(roster: Roster, player_id: int) -> Roster:
    """The child stays among the removed, so that the class's results stay whole."""
    child = roster.player(player_id)
    if child.removed:
        raise Refusal("child_is_removed", 409)
    seats = [child, *(each for each in roster.players.values() if each.partner == player_id)]
    if any(roster.is_in_play(each.seated_at) for each in seats):
        raise Refusal("end_the_round_first", 409)
    roster = sharing.out_of_pairs(tablets.leave(roster, player_id), player_id)
    gone = replace(roster.player(player_id), removed=True, provisional=False).risen()
    return evened_in_lobby(roster.with_players(gone))


def a_year_on(new: Roster, old: Roster) -> Roster:
    """`new` is an empty class. The children keep their ids, and all that the teacher arranged for them."""
    staying = [child for child in old.children.values() if not child.removed]
    moved = (replace(traveller(old, c.id), id=c.id, home=c.home, circle=c.circle) for c in staying)
    return replace(new.with_players(*moved), table_settings=old.table_settings, kept_deck=old.kept_deck)
