"""Children who share a tablet. They are never parted, from lesson to lesson, until one takes another."""

from collections.abc import Collection
from dataclasses import replace

from potion_engine.games import GAMES
from potion_engine.seating import groups_of
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player


def groups(roster: Roster) -> list[list[Player]]:
    links = [(p.id, p.beside) for p in roster.players.values() if p.same_tablet and p.beside]
    return (
        [[roster.players[id] for id in group] for group in groups_of(roster.children, links)] if links else []
    )


def seated_groups(roster: Roster) -> list[list[Player]]:
    """Those of each tablet who are at a table, where they are several, in the order that they sat down."""
    seated = ([child for child in group if child.seated_at] for group in groups(roster))
    return [sorted(group, key=lambda child: child.sat) for group in seated if len(group) > 1]


def with_mates(roster: Roster, player: Player) -> list[Player]:
    """The child, and then all who share their tablet."""
    group = next((group for group in groups(roster) if any(each.id == player.id for each in group)), [])
    return [player, *(mate for mate in group if mate.id != player.id)]


def resting(roster: Roster, offline: Collection[int]) -> frozenset[int]:
    """Those whom a race has no room for on a small screen. They may take another tablet unasked."""
    return frozenset(
        child.id
        for group in groups(roster)
        for racer in group
        if racer.seated_at
        and racer.id not in offline
        and GAMES[roster.settings_at(racer.seated_at).game].is_race
        for child in group
        if child.id in offline
    )


def leave(roster: Roster, player_id: int) -> Roster:
    """The others stay together, even if this child was all that linked them."""
    player, *mates = with_mates(roster, roster.player(player_id))
    if not mates:
        return roster
    return roster.with_players(
        *(replace(each, beside=None, same_tablet=False) for each in (player, mates[0])),
        *(replace(each, beside=mates[0].id, same_tablet=True) for each in mates[1:]),
    )


def circle_of(roster: Roster, player: Player) -> list[Player]:
    """The others with whom the child last shared a screen."""
    others = (each for each in roster.children.values() if each.id != player.id and not each.removed)
    return [each for each in others if each.circle == player.circle] if player.circle else []


def with_circle_noted(roster: Roster, player_id: int) -> Roster:
    """A friend who is away stays in the circle of a child who sits down, unlike one at another screen."""
    player, *mates = with_mates(roster, roster.player(player_id))
    if not mates:
        has_parted = not roster.claimed.isdisjoint(each.id for each in circle_of(roster, player))
        return roster.with_players(replace(player, circle=None)) if has_parted else roster
    if player.circle and all(mate.circle == player.circle for mate in mates):
        return roster
    circle = 1 + max(each.circle or 0 for each in roster.players.values())
    return roster.with_players(*(replace(each, circle=circle) for each in (player, *mates)))


def join(roster: Roster, player_id: int, beside: int | None) -> Roster:
    already = {each.id for each in with_mates(roster, roster.player(player_id))}
    if beside not in roster.children or beside in already:
        return roster
    roster = leave(roster, player_id)
    return roster.with_players(replace(roster.player(player_id), beside=beside, same_tablet=True))
