"""A room as the teacher sees it, and as the class may see it on the wall."""

from collections.abc import Iterator

import msgspec

from potion_engine.games import game_of
from potion_engine.state import Round
from potion_server.room.room import Room
from potion_server.table.seat import Seat
from potion_server.table.views import View

SLOW_ROUND_TRIP_MS = 200
MUTED_OFTEN = 3
IDLE_MS = 120_000
_PRIVATE = ("muted", "score", "rank")


def summary(room: Room) -> View:
    return {
        **_heading(room),
        "settings": room.record.settings,
        "players": [_player(room, seat) for seat in room.seats.values() if not seat.player.removed],
    }


def teacher_view(room: Room) -> View:
    settings, deck = room.record.settings, room.record.settings.own_deck
    counts = deck and {
        "potions": len(deck.potions),
        "cards": len(deck.cards),
        "has_colours": deck.has_colours,
    }
    return {
        **_heading(room),
        "lesson": room.record.lesson,
        "settings": {**msgspec.structs.asdict(settings), "deck": counts},
        "players": [_player(room, seat) for seat in room.seats.values()],
        "tables": [
            {
                "table": number,
                "own": room.record.table_settings.get(number, {}),
                "deal_every_ms": host.table.settings.deal_every_ms,
                "view": host.view(),
            }
            for number, host in room.hosts.items()
        ],
        "requests": [{"id": id, "player": request.player} for id, request in room.requests.items()],
        "notices": [{"kind": kind, "detail": detail} for kind, detail in dict.fromkeys(_notices(room))],
    }


def projector_view(room: Room) -> View:
    tables = [host.view() for host in room.hosts.values()]
    for view in tables:
        del view["unmute_in_ms"]
        view["players"] = [
            {k: v for k, v in player.items() if k not in _PRIVATE} for player in view["players"]
        ]
    return {
        **_heading(room),
        "options": room.record.settings.options,
        "brewed": sum(view["brews"][-1]["n"] for view in tables if view["brews"]),
        "potions_total": sum(view["potions_total"] for view in tables),
        "tables": tables,
    }


def _heading(room: Room) -> View:
    record = room.record
    join_url = room.world.network.join_url(record.code)
    return {"code": record.code, "name": record.name, "join_url": join_url, "locked": record.locked}


def _player(room: Room, seat: Seat) -> View:
    player, line = seat.player, seat.link.line if seat.link else None
    if line is None or line.is_silent(room.clock.now()):
        quality = "gone"
    else:
        quality = "slow" if line.round_trip_ms >= SLOW_ROUND_TRIP_MS else "good"
    shown = ("id", "name", "picture", "table", "teacher", "listed", "removed", "partner", "beside")
    return {
        **{field: getattr(player, field) for field in shown},
        "connected": seat.connected,
        "link": quality,
        "lag_ms": line and round(line.round_trip_ms),
        "claimed": room.is_claimed(player),
        "help": list(_reasons_to_help(room, seat)),
    }


def _reasons_to_help(room: Room, seat: Seat) -> Iterator[str]:
    if seat.host is None or seat.player.teacher:
        return
    if not seat.connected:
        yield "offline"
    stored = seat.host.table.ledger.stored
    if stored and seat.host.in_play and (standing := stored.state.players.get(seat.player.id)):
        if standing.wrong_in_a_row >= MUTED_OFTEN:
            yield "muted_often"
        if seat.connected and stored.state.play_time(room.clock.now()) - standing.tried_ms >= _idle_ms(
            stored.state
        ):
            yield "idle"


def _idle_ms(state: Round) -> int:
    """At a big table of the slow game, a child can wait longer than that for a turn."""
    return max(IDLE_MS, game_of(state).longest_wait_ms(state))


def _notices(room: Room) -> Iterator[tuple[str, object]]:
    if room.world.store.trouble:
        yield room.world.store.trouble, None
    for host in room.hosts.values():
        if host.trouble:
            yield host.trouble.code, host.trouble.details.get("table")
    if room.record.address not in (None, room.world.network.base_url):
        yield "address_changed", room.record.address
    if room.old_browser:
        yield "old_browser", room.old_browser
