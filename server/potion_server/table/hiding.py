"""A table's view as one tablet, or the wall, may see it while the teacher hides rivals' scores."""

import msgspec
from msgspec.structs import replace

from potion_engine.seating import groups_of
from potion_server.protocol.table_view import TableView, WallTable
from potion_server.table.snapshot import Company


def for_tablet_of(viewer: int, view: TableView, company: Company) -> TableView:
    """Nobody has a rank. A rival's corks would tell their lead, so it shows only that there are some."""
    ours = _at_one_tablet(viewer, company)
    players = [
        replace(each, rank=1)
        if each.id in ours
        else replace(each, rank=1, score=0, won=(), corks=min(each.corks, 1))
        for each in view.players
    ]
    return replace(view, players=players)


def for_the_wall(view: TableView) -> WallTable:
    wall = msgspec.convert(view, WallTable, from_attributes=True)
    won = (potion for player in view.players for potion in player.won)
    wall.won = sorted(won, key=lambda potion: (potion.number, potion.op, potion.colour or ""))
    if view.options.hide_scores:
        wall.players = [replace(player, won=()) for player in wall.players]
    return wall


def _at_one_tablet(viewer: int, company: Company) -> list[int]:
    children = [member.player for member in company.members.values()]
    links = [(child.id, child.beside) for child in children if child.same_tablet and child.beside]
    groups = groups_of(company.members, links) if links else ()
    return next((list(group) for group in groups if viewer in group), [viewer])
