"""A room as the teacher sees it, and as the class may see it on the wall."""

from collections.abc import Iterator

import msgspec

from potion_engine.cards import DeckPotion
from potion_engine.desk import GLOW_AFTER_WRONG, Desk
from potion_engine.games import game_of
from potion_engine.learner import is_stuck, step_of
from potion_server.protocol.settings import AUTO, Settings
from potion_server.protocol.to_pages import (
    DeckSize,
    LinkQuality,
    Notice,
    ProjectorView,
    ReasonToHelp,
    RoomPlayer,
    RoomSummary,
    RoomTable,
    SeatAskedFor,
    ShownSettings,
    TaskInHand,
    TeacherView,
    WeekView,
)
from potion_server.room.changes import tablets
from potion_server.room.room import Room
from potion_server.room.roster import Roster
from potion_server.runtime.network import Network
from potion_server.storage.rooms import Player
from potion_server.table.hiding import for_the_wall
from potion_server.words.potions import question

SLOW_ROUND_TRIP_MS = 200
MUTED_OFTEN = 3
IDLE_MS = 120_000
IDLE_AT_A_TASK_MS = 45_000


def summary(room: Room, network: Network) -> RoomSummary:
    players = [player for player in _players(room, room.roster) if not player.removed]
    return RoomSummary(*_heading(room, network), room.record.settings, players)


def teacher_view(room: Room, network: Network, disk_trouble: str | None) -> TeacherView:
    record = room.roster
    homes = record.homes
    return TeacherView(
        *_heading(room, network),
        lesson=record.lesson,
        settings=_shown(record.settings),
        players=list(_players(room, record)),
        tables=[
            RoomTable(
                n,
                record.table_settings.get(n, {}),
                host.snapshot.company.settings.deal_every_ms,
                host.snapshot.company.settings.brisk,
                host.view(),
                n in homes,
            )
            for n, host in room.hosts.items()
        ],
        requests=[SeatAskedFor(id, request.player) for id, request in room.attendance.requests.items()],
        notices=list(dict.fromkeys(_notices(room, network, disk_trouble))),
        brewed=_brewed(room, record),
        potions_total=room.counts.potions,
        arranged=sorted(homes),
        kept_deck=_size_of(Settings(deck=record.kept_deck)),
        archived=record.archived,
        paused=record.paused,
        cauldron=room.tutor.cauldron,
        sums=room.tutor.sums,
        routine=room.stopwatch.view(record),
    )


def projector_view(room: Room, network: Network) -> ProjectorView:
    tables = [for_the_wall(host.view()) for host in room.hosts.values()]
    week, roster = room.tutor.week, room.roster
    levels = {settings.level for settings in map(roster.settings_at, room.hosts)}
    return ProjectorView(
        *_heading(room, network),
        options=room.record.settings.options,
        brewed=_brewed(room, roster),
        potions_total=room.counts.potions,
        tables=tables,
        levels_differ=AUTO in levels or len(levels) > 1,
        warm_up=room.record.has_warm_up,
        paused=room.record.paused,
        cauldron=room.tutor.cauldron,
        sums=room.tutor.sums,
        week=WeekView(week.done, week.goal),
        routine=room.stopwatch.view(room.record),
    )


def _heading(room: Room, network: Network) -> tuple[str, str, str, bool]:
    record = room.record
    return record.code, record.name, network.join_url(record.code), record.locked


def _brewed(room: Room, roster: Roster) -> int:
    """By children, whether or not they are still at their tables. A bot's id is negative."""
    teachers = {id for id, player in roster.players.items() if player.teacher}
    return sum(count for player, count in room.counts.brews.items() if player > 0 and player not in teachers)


def _shown(settings: Settings) -> ShownSettings:
    return ShownSettings(**{**msgspec.structs.asdict(settings), "deck": _size_of(settings)})


def _size_of(settings: Settings) -> DeckSize | None:
    deck = settings.own_deck
    return DeckSize(len(deck.potions), len(deck.cards), deck.has_colours) if deck else None


def _players(room: Room, roster: Roster) -> Iterator[RoomPlayer]:
    at, claimed = room.clock.now(), roster.claimed
    at_screen = {child.id: [each.id for each in group] for group in tablets.groups(roster) for child in group}
    for player in roster.players.values():
        link, desk = room.attendance.seats[player.id].link, room.tutor.desk_of(player.id)
        quality: LinkQuality = "gone"
        if link and not link.line.is_silent(at):
            quality = "slow" if link.line.round_trip_ms >= SLOW_ROUND_TRIP_MS else "good"
        yield RoomPlayer(
            id=player.id,
            name=player.name,
            picture=player.picture,
            table=player.table,
            teacher=player.teacher,
            listed=player.listed,
            removed=player.removed,
            partner=player.partner,
            beside=player.beside,
            connected=link is not None,
            link=quality,
            lag_ms=round(link.line.round_trip_ms) if link else None,
            claimed=player.id in claimed,
            help=list(_reasons_to_help(room, player, link is not None, player.id in roster.resting)),
            step=player.step or step_of(desk.knowledge),
            pinned=player.step is not None,
            working=link is not None and player.id in room.tutor.working_since,
            done=desk.done_in(roster.lesson),
            task=_task_in_hand(desk),
            language=player.language,
            faces=player.faces,
            calm=player.calm,
            shares_with=[id for id in at_screen.get(player.id, ()) if id != player.id],
        )


def _task_in_hand(desk: Desk) -> TaskInHand | None:
    if desk.in_hand is None:
        return None
    potion, cards = desk.in_hand.task.potion, desk.in_hand.task.cards
    asked = DeckPotion(potion.number, potion.count, op=potion.op, given=potion.given)
    return TaskInHand(question(asked), [card.value for card in cards])


def _reasons_to_help(room: Room, player: Player, connected: bool, resting: bool) -> Iterator[ReasonToHelp]:
    host = room.host_of(player.id)
    if host is None or player.teacher:
        return
    if resting:
        yield "no_tablet"
    if not connected:
        yield "offline"
    if connected and (since := room.tutor.working_since.get(player.id)) is not None:
        desk = room.tutor.desk_of(player.id)
        if is_stuck(desk.knowledge) or (desk.in_hand and desk.in_hand.wrong_tries > GLOW_AFTER_WRONG):
            yield "stuck"
        elif room.clock.now() - since >= IDLE_AT_A_TASK_MS and not room.tutor.open_books.is_open(player.id):
            yield "idle"
        return
    state = host.snapshot.state
    if state and host.snapshot.in_play and (standing := state.players.get(player.id)):
        if standing.wrong_in_a_row >= MUTED_OFTEN:
            yield "muted_often"
        idle_ms = state.play_time(room.clock.now()) - standing.tried_ms
        if connected and idle_ms >= max(IDLE_MS, game_of(state).longest_wait_ms(state)):
            yield "idle"


def _notices(room: Room, network: Network, disk_trouble: str | None) -> Iterator[Notice]:
    if disk_trouble:
        yield Notice(disk_trouble)
    for number, host in room.hosts.items():
        if trouble := host.snapshot.trouble:
            yield Notice(trouble.code, number if "table" in trouble.details else None)
        if host.snapshot.slept:
            yield Notice("slept")
    if room.record.address not in (None, network.base_url):
        yield Notice("address_changed", room.record.address)
    if room.old_browser:
        yield Notice("old_browser", room.old_browser)
