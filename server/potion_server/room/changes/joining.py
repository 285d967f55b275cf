"""Which seat a tablet means, and its taking that seat."""

from dataclasses import replace

from potion_server.room.changes import sharing, tablets
from potion_server.room.changes.seating import with_newcomer
from potion_server.room.roster import Roster
from potion_server.runtime.credentials import digest
from potion_server.storage.rooms import Player
from potion_server.words.names import clean_name
from potion_server.words.refusal import Refusal


def holder_of(roster: Roster, token: str) -> Player | None:
    wanted = digest(token)
    return next((player for player in roster.players.values() if player.token_digest == wanted), None)


def awaited_names(roster: Roster) -> dict[str, str]:
    """By picture, the names of the seats that any tablet may now take, and would then be told."""
    awaited = (
        child for child in roster.children.values() if child.name and not needs_approval(roster, child)
    )
    return {child.picture: child.name for child in awaited if not child.removed}


def returning(roster: Roster, token: str, lesson: int | None) -> Player:
    player = holder_of(roster, token)
    if player is None:
        raise Refusal("bad_token", 403)
    if lesson not in (None, roster.lesson):
        raise Refusal("new_lesson", 409)
    return player


def arriving(roster: Roster, name: str | None, picture: str | None) -> Player:
    """The child whom a tablet with no token stands for, as they will be once seated."""
    name, player = clean_name(name or ""), roster.owner_of(picture)
    if player is None:
        if roster.locked:
            raise Refusal("locked", 403)
        player = replace(roster.new_player(name, picture), provisional=True)
    elif name and not player.listed:
        player = replace(player, name=name)
    return player


def needs_approval(roster: Roster, player: Player) -> bool:
    """Whether the teacher must agree before a tablet with no token has this seat."""
    is_known = player.id in roster.players and not player.removed
    return is_known and (roster.locked or roster.picture_state(player.picture) == "taken")


def sit_down(
    roster: Roster, player: Player, token: str, beside: int | None = None, next_child: bool = False
) -> Roster:
    """`beside` is another child on the same tablet. A turn at the tablet in the corner parts no friends."""
    if player.removed:
        raise Refusal("removed", 403)
    # A child who comes on a tablet of their own stops being half of a pair.
    roster = sharing.out_of_pairs(roster.with_players(player), player.id)
    if player.token_digest != digest(token):
        roster = tablets.leave(roster, player.id)
    roster = tablets.join(roster, player.id, beside)
    if not next_child:
        roster = tablets.with_circle_noted(roster, player.id)
    claimed = replace(roster.player(player.id), token_digest=digest(token), lesson=roster.lesson)
    return with_newcomer(roster.with_players(claimed), claimed)


def at_the_teachers_device(roster: Roster, teacher: bool) -> Player:
    """The teacher's own seat in a class, or without `teacher` the one child of a demo."""
    known = next((player for player in roster.players.values() if player.teacher == teacher), None)
    return replace(known or roster.new_player(), teacher=teacher, removed=False)
