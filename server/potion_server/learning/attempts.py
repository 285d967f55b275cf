"""The one projection of a round's events: who sat at it, and what each of them tried."""

from collections.abc import AsyncIterator, Iterable, Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import Connection

from potion_engine import events as ev
from potion_engine.cards import Card, Potion
from potion_engine.games import GAMES
from potion_engine.recipes import off_by
from potion_server.learning.history import TableRound
from potion_server.storage.rounds import load_some_events
from potion_server.storage.store import Store

# One child's id, or a pair's two in order.
Who = tuple[int, ...]
WrongKind = Literal["one_off", "count", "colour", "other"]

# A few milliseconds of work, so that live tables never wait long for the GIL.
ROUNDS_AT_ONCE = 25
_KINDS_READ = (ev.Joined, ev.PresenceChanged, ev.Brewed, ev.CameLate, ev.Erred, ev.Missed)


class Answer(Struct, frozen=True):
    """A right one. A seat has one at most for each potion: its win, or else its earliest late."""

    who: Who
    potion: Potion
    cards: tuple[Card, ...]
    won: bool
    took_ms: int
    after_glow: bool


class Slip(Struct, frozen=True):
    """A wrong claim, or with no `kind` a pass on cards that would have brewed."""

    who: Who
    potion: Potion | None
    kind: WrongKind | None


class Outraced(Struct, frozen=True):
    """Another won the potion, in `took_ms`, while these seats were at the table."""

    losers: tuple[Who, ...]
    potion: Potion
    took_ms: int


class Attempts(NamedTuple):
    """One table's round. Bots have none, though they can outrace a child."""

    is_race: bool
    seated: list[Who]
    answers: list[Answer]
    slips: list[Slip]
    outraced: list[Outraced]


def who_is(player: int, partner: int | None) -> Who:
    return (player,) if partner is None else tuple(sorted((player, partner)))


def attempts_in(game: str, events: Iterable[ev.Event]) -> Attempts:
    is_race = GAMES[game].is_race
    seats: dict[int, Who] = {}
    present: dict[int, bool] = {}
    credited: dict[tuple[int, int], ev.Brewed | ev.CameLate] = {}  # by player and potion
    slips, outraced = [], []
    for event in events:
        match event:
            case ev.Brewed():
                credited[event.player, event.potion.id] = event
                if is_race:
                    losers = tuple([who for id, who in seats.items() if present[id] and id != event.player])
                    outraced.append(Outraced(losers, event.potion, event.took_ms))
            case ev.CameLate():
                earlier = credited.setdefault((event.player, event.potion.id), event)
                if isinstance(earlier, ev.CameLate) and event.stamp < earlier.stamp:
                    credited[event.player, event.potion.id] = event
            case ev.Erred() if event.player in seats:
                slips.append(Slip(seats[event.player], event.potion, _kind_of(event)))
            case ev.Missed() if event.player in seats:
                slips.append(Slip(seats[event.player], event.potion, None))
            case ev.Joined(bot=None):
                seats[event.player], present[event.player] = (
                    who_is(event.player, event.partner),
                    event.present,
                )
            case ev.PresenceChanged():
                present[event.player] = event.present
    answers = [
        Answer(seats[e.player], e.potion, e.cards, isinstance(e, ev.Brewed), e.took_ms, e.after_glow)
        for e in credited.values()
        if e.player in seats
    ]
    return Attempts(is_race, list(seats.values()), answers, slips, outraced)


async def read_attempts(
    store: Store, room_id: int, rounds: Sequence[TableRound]
) -> AsyncIterator[tuple[TableRound, Attempts]]:
    """In the order of `rounds`."""

    def read(connection: Connection, piece: Sequence[TableRound]) -> list[tuple[TableRound, Attempts]]:
        events = load_some_events(connection, room_id, [played.id for played in piece], _KINDS_READ)
        return [(played, attempts_in(played.game, events.get(played.id, ()))) for played in piece]

    for first in range(0, len(rounds), ROUNDS_AT_ONCE):
        for each in await store.read(partial(read, piece=rounds[first : first + ROUNDS_AT_ONCE])):
            yield each


def _kind_of(erred: ev.Erred) -> WrongKind:
    match erred.reason:
        case "sum" if erred.potion and off_by(erred.potion, erred.cards) in (-1, 1):
            return "one_off"
        case "count" | "colour":
            return erred.reason
    return "other"
