"""The one projection of a round's events: who sat at it, and what each of them tried."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import Connection

from potion_engine import events as ev
from potion_engine.cards import Potion
from potion_engine.games import GAMES
from potion_engine.recipes import Hand, Values, off_by, values_of
from potion_server.learning.history import TableRound
from potion_server.storage.rounds import load_some_events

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
    values: Values
    won: bool
    took_ms: int
    after_glow: bool


class Slip(Struct, frozen=True):
    """A wrong claim, or with no `kind` a pass on cards that would have brewed."""

    who: Who
    potion: Potion | None
    kind: WrongKind | None


class RaceWon(Struct, frozen=True):
    """Someone, perhaps a bot, won the potion in `took_ms` while these seats were at the table."""

    present: tuple[Who, ...]
    potion: Potion
    cards: Hand
    took_ms: int


class Attempts(NamedTuple):
    """One table's round. Bots make no attempts."""

    is_race: bool
    seated: list[Who]
    answers: list[Answer]
    slips: list[Slip]
    races: list[RaceWon]


def who_is(player: int, partner: int | None) -> Who:
    return (player,) if partner is None else tuple(sorted((player, partner)))


def attempts_in(game: str, events: Iterable[ev.Event]) -> Attempts:
    is_race = GAMES[game].is_race
    seats: dict[int, Who] = {}
    present: dict[int, Who] = {}
    credited: dict[tuple[int, int], ev.Brewed | ev.CameLate] = {}  # by player and potion
    slips, races = [], []
    for event in events:
        match event:
            case ev.Brewed():
                credited[event.player, event.potion.id] = event
                if is_race:
                    races.append(RaceWon(tuple(present.values()), event.potion, event.cards, event.took_ms))
            case ev.CameLate():
                earlier = credited.setdefault((event.player, event.potion.id), event)
                if isinstance(earlier, ev.CameLate) and event.stamp < earlier.stamp:
                    credited[event.player, event.potion.id] = event
            case ev.Erred() if event.player in seats:
                slips.append(Slip(seats[event.player], event.potion, _kind_of(event)))
            case ev.Missed() if event.player in seats:
                slips.append(Slip(seats[event.player], event.potion, None))
            case ev.Joined(bot=None) | ev.PresenceChanged():
                if isinstance(event, ev.Joined):
                    seats[event.player] = who_is(event.player, event.partner)
                present.pop(event.player, None)
                if event.present and event.player in seats:
                    present[event.player] = seats[event.player]
    answers = [
        Answer(
            seats[e.player], e.potion, values_of(e.cards), isinstance(e, ev.Brewed), e.took_ms, e.after_glow
        )
        for e in credited.values()
        if e.player in seats
    ]
    return Attempts(is_race, list(seats.values()), answers, slips, races)


def events_of(
    connection: Connection, room_id: int, rounds: Sequence[TableRound]
) -> Iterator[tuple[TableRound, list[ev.Event]]]:
    """Each of the rounds in order, with those of its events that tell of attempts."""
    for first in range(0, len(rounds), ROUNDS_AT_ONCE):
        piece = rounds[first : first + ROUNDS_AT_ONCE]
        events = load_some_events(connection, room_id, [played.id for played in piece], _KINDS_READ)
        yield from ((played, events.get(played.id, [])) for played in piece)


def _kind_of(erred: ev.Erred) -> WrongKind:
    match erred.reason:
        case "sum" if erred.potion and off_by(erred.potion, erred.cards) in (-1, 1):
            return "one_off"
        case "count" | "colour":
            return erred.reason
    return "other"
