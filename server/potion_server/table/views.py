"""A table, turned into the messages that tablets draw. Only what has been stored is shown."""

from collections.abc import Iterator
from typing import Any

from potion_engine.games import game_of
from potion_engine.rules import CLOSE_RACE_MS, Strength
from potion_engine.sight import seen_cards
from potion_engine.state import LaidCard, OpenPotion, Race, Round, Standing, Win
from potion_server.table.seat import Seat
from potion_server.table.table import Table

View = dict[str, Any]
RECENT = 5

_LOBBY: View = {
    "phase": "lobby",
    **dict.fromkeys(("potions", "cards", "glow"), ()),
    **dict.fromkeys(("cards_left", "potions_left", "potions_total"), 0),
    **dict.fromkeys(("held", "turning_back"), False),
    **dict.fromkeys(("round", "unmute_in_ms", "time_left_ms", "floor", "call", "turn", "ended")),
}


def table_view(table: Table, version: int, at: int) -> View:
    stored = table.ledger.stored
    state = stored.state if stored else None
    rules = state.rules if state else table.settings
    return {
        "type": "table",
        "version": version,
        "at": at,
        "table": table.number,
        "game": rules.game,
        "colour": rules.colour,
        "claim": rules.claim,
        "options": table.settings.options,
        **(_round(stored.round_id, stored.state, at) if stored else _LOBBY),
        **_people(table, state),
    }


def _people(table: Table, state: Round | None) -> View:
    """The players and what they have done: most of a view, and nothing that a deal changes, so it is kept."""
    seats = [(seat.player, seat.partner, seat.connected) for seat in table.seats.values()]
    sources = (seats, table.settings.bots, state and (list(state.players.items()), state.wins, state.races))
    if table.people_view[0] != sources:
        wins, races = (state.wins, state.races) if state else ((), ())
        people = {
            "players": list(_players(table, state)),
            "brews": [_win(win) for win in wins[-RECENT:]],
            "races": [_race(race) for race in [race for race in races if race.rivals][-RECENT:]],
        }
        table.people_view = (sources, people)
    return table.people_view[1]


def you_view(seat: Seat, standing: Standing | None, pending: str | None) -> View:
    found = standing.found if standing else ()
    erred = standing.mistake if standing else None
    return {
        "type": "you",
        "player": seat.player.id,
        "name": seat.player.name,
        "picture": seat.player.picture,
        "beside": seat.beside and seat.beside.picture,
        "pending": pending,
        "brewed": sum(not each.late for each in found),
        "late": sum(each.late for each in found),
        "tries": standing.tries if standing else 0,
        "found": [
            {"number": f.brew.potion.number, "values": [card.value for card in f.brew.cards], "late": f.late}
            for f in found
        ],
        "mistake": erred and {name: getattr(erred, name) for name in ("reason", "number", "potion", "cards")},
    }


def _round(round_id: int, state: Round, at: int) -> View:
    def left(until_ms: int) -> int:
        return max(0, until_ms - state.play_time(at))

    rules, game = state.rules, game_of(state)
    _, floor, turn, unmutes_ms = game.cues(state)
    return {
        "phase": state.phase,
        "round": round_id,
        "potions": [_potion(opened) for opened in state.spread.potions.values()],
        "cards": seen_cards(state),
        "cards_left": len(state.card_pile),
        "potions_left": len(state.potion_pile),
        "potions_total": state.potions_total,
        "glow": state.spread.glow,
        "held": rules.deal_every_ms is not None and game.is_held(state),
        "unmute_in_ms": None if unmutes_ms is None else left(unmutes_ms),
        "time_left_ms": rules.time_limit_ms and left(rules.time_limit_ms),
        "floor": floor and floor.player,
        "call": floor
        and {
            "number": floor.potion.number,
            "potion": floor.potion.id,
            "left_ms": left(floor.since_ms + rules.floor_ms),
            "total_ms": rules.floor_ms,
        },
        "turn": turn and turn.player,
        "turning_back": bool(turn and turn.ended),
        "ended": state.ending,
    }


def _potion(opened: OpenPotion) -> View:
    potion = opened.potion
    return {
        "id": potion.id,
        "place": opened.place,
        "number": potion.number,
        "count": potion.count,
        "colour": potion.colour,
        "points": potion.points,
    }


def _card(laid: LaidCard) -> View:
    return {"id": laid.card.id, "place": laid.place, "value": laid.card.value, "colour": laid.card.colour}


def _win(win: Win) -> View:
    return {
        "n": win.n,
        "player": win.player,
        "potion": _potion(win.potion),
        "cards": [*map(_card, win.cards)],
    }


def _race(race: Race) -> View:
    rivals = [{"player": rival, "gap_ms": gap, "close": gap <= CLOSE_RACE_MS} for rival, gap in race.rivals]
    number = race.brew.potion.number
    return {"n": race.n, "kind": race.kind, "number": number, "winner": race.winner, "rivals": rivals}


def _players(table: Table, state: Round | None) -> Iterator[View]:
    standings = state.players if state else {}
    ranks = state.ranks() if state else {}
    bots: dict[int, Strength | None] = (
        {player: standing.bot for player, standing in standings.items() if standing.bot}
        if state
        else {-index: strength for index, strength in enumerate(table.settings.bots, start=1)}
    )
    for player in dict.fromkeys([*standings, *table.seats, *bots]):
        seat, standing = table.seats.get(player), standings.get(player)
        if seat is None and player not in bots:
            continue
        partner = seat and seat.partner
        yield {
            "id": player,
            "name": seat.player.name if seat else "",
            "picture": seat.player.picture if seat else f"robot-{bots[player]}",
            "partner": partner and {"name": partner.name, "picture": partner.picture},
            "bot": bots.get(player),
            "score": standing.score if standing else 0,
            "rank": ranks.get(player, len(ranks) + 1),
            "won": [{"number": p.number, "colour": p.colour} for p in standing.won] if standing else [],
            "muted": bool(standing and standing.muted),
            "connected": seat.connected if seat else True,
        }
