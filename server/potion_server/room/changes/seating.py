"""Seating children at tables, around those that the teacher arranged. Players move only between rounds."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice
from random import Random

from potion_engine import seating
from potion_server.protocol.settings import TableSettings
from potion_server.room.changes import arranging, tablets
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.words.refusal import Refusal

_Plan = Mapping[int, int]
_Sizer = Callable[[int, seating.TableSize, int], list[int]]
_Dealer = Callable[[Sequence[int], Sequence[int]], _Plan]


def with_newcomer(roster: Roster, newcomer: Player) -> Roster:
    """Before the first round tables are evened out as children come. Later, nobody else moves."""
    if newcomer.table is not None:
        return _reunited(roster.with_players(newcomer))
    sat = 1 + max((player.sat for player in roster.players.values()), default=0)
    seated = replace(newcomer, table=_table_for(roster, newcomer), sat=sat)
    return evened_in_lobby(roster.with_players(seated))


def evened_in_lobby(roster: Roster) -> Roster:
    return evened(roster) if set(roster.tables.values()) == {"lobby"} else roster


def evened(roster: Roster) -> Roster:
    return _seated_afresh(roster, seating.table_sizes)


def _reunited(roster: Roster) -> Roster:
    """A child who took up a friend's tablet goes to the friend's table, once their own round is over."""
    for first, *others in tablets.seated_groups(roster):
        playing = next((child for child in others if roster.is_in_play(child.table)), first)
        table = first.table if roster.is_in_play(first.table) else playing.table
        strays = [child for child in (first, *others) if not roster.is_in_play(child.table)]
        roster = roster.with_players(*(replace(child, table=table) for child in strays))
    return roster


def for_a_start(roster: Roster, absent: Collection[int], table: int | None) -> Roster:
    """Tables are evened out only when all start together."""
    if table is not None or roster.in_play:
        return _reunited(roster)
    away = [id for id in absent if not roster.players[id].placed]
    return arranging.with_settings_claimed(evened(_without(roster, away)))


def reseat(
    roster: Roster,
    absent: Collection[int],
    rng: Random,
    order: Sequence[int] | None = None,
    keep_arranged: bool = False,
) -> Roster:
    """Makes new tables of neighbours in `order`, or by lot without one. One that plays its own game stays."""
    if roster.in_play:
        raise Refusal("round_in_play", 409)
    kept = {n: own for n, own in roster.table_settings.items() if roster.plays_its_own(n)}
    if keep_arranged:
        kept = {home: TableSettings() for home in roster.homes} | dict(roster.table_settings)
    roster = arranging.dissolved(_without(roster, absent), kept)
    roster = roster.with_players(
        *(replace(p, beside=None) for p in roster.players.values() if not p.same_tablet)
    )
    place = {player: index for index, player in enumerate(order or ())}

    def deal(children: Sequence[int], sizes: Sequence[int]) -> _Plan:
        by_lot = rng.sample(children, len(children))
        by_lot.sort(key=lambda child: place.get(child, (len(place) - 1) / 2))
        return seating.seat_in_order(by_lot, sizes, rng)

    roster = _seated_afresh(roster, seating.table_sizes if order is None else seating.alike_sizes, deal)
    # Evening the tables out at the next start would undo like with like.
    placed = (replace(child, placed=order is not None) for child in roster.seated_children)
    return roster.with_players(*placed).back_in_lobby(roster.tables)


def _table_for(roster: Roster, newcomer: Player) -> int:
    if newcomer.teacher:
        return min(roster.tables)
    sizes = Counter(child.table for child in roster.seated_children)
    friend = roster.players.get(newcomer.beside or 0)
    for mate in tablets.with_mates(roster, newcomer)[1:]:
        if mate.seated_at:
            return mate.seated_at
    if newcomer.home and (sizes[newcomer.home] or roster.plays_its_own(newcomer.home)):
        return newcomer.home
    if friend and friend.seated_at:
        return friend.seated_at
    has_many_tables = len(seating.table_sizes(sizes.total() + 1, roster.settings.table_size)) > 1
    if roster.routine and roster.routine.stage == "race" and has_many_tables:
        return _table_for_latecomers(roster, sizes)
    return min(roster.tables, key=lambda n: (not roster.is_in_play(n), roster.plays_its_own(n), sizes[n]))


def _table_for_latecomers(roster: Roster, sizes: Counter[int | None]) -> int:
    """The routine's races are suited to those who began them, so a latecomer warms up at another table."""
    wanted = roster.settings.table_size
    full = wanted if isinstance(wanted, int) else seating.AUTO_TABLE_SIZE
    kept = {*roster.homes, *roster.table_settings}
    waiting = (n for n in count(1) if roster.tables.get(n, "lobby") == "lobby" and n not in kept)
    return next(number for number in waiting if sizes[number] < full)


def _seated_afresh(roster: Roster, sizer: _Sizer, deal: _Dealer | None = None) -> Roster:
    """Shares out those whose table is not settled, over the numbers that are nobody's home."""
    roster = _without(roster, [id for id, player in roster.players.items() if player.removed])
    settled = _settled(roster)
    free = [child for child in roster.seated_children if child.id not in settled]
    everyone, wanted = len(free) + len(settled), roster.settings.table_size
    open_to_all = [table for table in settled.values() if not roster.plays_its_own(table)]
    if open_to_all and (len(free) == 1 or len(seating.table_sizes(everyone, wanted)) == 1):
        return _moved(roster, {**settled, **_as_guests(roster, free, Counter(open_to_all))})

    together = [
        [c.id for c in group] for group in tablets.seated_groups(roster) if group[0].id not in settled
    ]
    sizes = seating.sizes_around(together, len(free), lambda some: sizer(some, wanted, everyone - some))
    taken = {*roster.homes, *settled.values()}
    numbers = list(islice((n for n in count(1) if n not in taken), len(sizes)))
    position = {number: index for index, number in enumerate(numbers, start=1)}
    seats = {child.id: position.get(child.table or 0) for child in free}
    friends = [(child.id, child.beside) for child in free if child.beside and not child.same_tablet]
    plan = seating.balance(deal(list(seats), sizes) if deal else seats, friends, sizes, together)
    return _moved(roster, {**settled, **{child: numbers[index - 1] for child, index in plan.items()}})


def _settled(roster: Roster) -> dict[int, int]:
    """The table of each seated child who does not take part in evening out."""
    children = roster.seated_children
    settled = {c.id: table for c in children if (table := c.table if c.placed else c.home)}
    for group in tablets.seated_groups(roster):
        tables = [settled[c.id] for c in sorted(group, key=lambda c: not c.placed) if c.id in settled]
        settled |= {child.id: table for child in group for table in tables[:1]}
    here, belong = Counter(settled.values()), Counter(child.home for child in roster.children.values())
    for child in children:
        # The only one who has come of an ordinary table would have nobody to race.
        is_left_alone = not child.placed and here[child.home or 0] == 1 < belong[child.home]
        if is_left_alone and settled[child.id] == child.home and not roster.plays_its_own(child.home):
            del settled[child.id]
    return settled


def _as_guests(roster: Roster, children: Sequence[Player], sizes: Counter[int]) -> _Plan:
    plan: dict[int, int] = {}
    for child in children:
        mates = (plan[mate.id] for mate in tablets.with_mates(roster, child) if mate.id in plan)
        _, _, smallest = min((size, table != child.table, table) for table, size in sizes.items())
        plan[child.id] = next(mates, smallest)
        sizes[plan[child.id]] += 1
    return plan


def _without(roster: Roster, leaving: Collection[int]) -> Roster:
    return roster.with_players(*(roster.players[id].risen() for id in leaving))


def _moved(roster: Roster, plan: _Plan) -> Roster:
    """Follows the plan. A teacher who plays is in none, and goes to the first table if theirs is gone."""
    players, tables = roster.players, set(plan.values()) or {1}
    stranded = {id: min(tables) for id, p in players.items() if p.teacher and p.table not in (None, *tables)}
    moves = {**plan, **stranded}.items()
    return roster.with_players(
        *(replace(players[id], table=to) for id, to in moves if players[id].table != to)
    )
