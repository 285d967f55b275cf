"""What a child asks of their book and wardrobe, and the messages that show the two."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from potion_engine.book import bottles_needed, bottles_on
from potion_engine.desk import Desk, resumed, unwrapped
from potion_engine.path import PATH, Step
from potion_engine.strands import FACTS
from potion_engine.wardrobe import wearing
from potion_server.protocol.from_tablet import BookMessage, Unwrap, Wear
from potion_server.protocol.to_tablet import BookView, Bottle, Shelf, WardrobeView
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.table.link import Link
from potion_server.table.seat import Seat


class OpenBooks:
    """A book stays open until its tablet shuts it, or loses its socket."""

    def __init__(self, seats: Mapping[int, Seat]) -> None:
        self._seats = seats
        self._open: dict[int, tuple[Link, dict[int, Desk]]] = {}  # by seat, with the desks as last shown

    def open(self, seat: Seat) -> None:
        if seat.link:
            self._open[seat.player] = (seat.link, {})

    def close(self, seat: Seat) -> bool:
        """Returns whether it was open."""
        return self._open.pop(seat.player, None) is not None

    def is_open(self, seat: int) -> bool:
        return seat in self._open and seat in self._seats and self._open[seat][0] is self._seats[seat].link

    def show(self, roster: Roster, desk_of: Callable[[int], Desk]) -> None:
        self._open = {seat: each for seat, each in self._open.items() if self.is_open(seat)}
        for seat, (link, shown) in self._open.items():
            for child in readers_at(roster, seat):
                before, desk = shown.get(child.id), desk_of(child.id)
                if before is None or before.book != desk.book:
                    link.send(book_view(child, desk))
                if before is None or wardrobe_view(child, before) != wardrobe_view(child, desk):
                    link.send(wardrobe_view(child, desk))
                shown[child.id] = desk


def readers_at(roster: Roster, seat: int) -> list[Player]:
    """A seat's child, and their partner."""
    child = roster.players.get(seat)
    return [each for each in (child, child and roster.partner_of(child)) if each]


def as_asked(desk: Desk, message: BookMessage, at: int, rng: Random) -> Desk:
    if isinstance(message, Wear):
        return replace(desk, wardrobe=wearing(desk.wardrobe, message.thing, message.on))
    if isinstance(message, Unwrap):
        return unwrapped(desk, rng)
    return desk if message.open else resumed(desk, at)


def book_view(child: Player, desk: Desk) -> BookView:
    finished = desk.book.finished
    shelves = [Shelf(s.id, s.samples[0].equation, s.id in finished, _bottles(desk, s)) for s in PATH]
    return BookView(child.id, shelves)


def wardrobe_view(child: Player, desk: Desk) -> WardrobeView:
    wardrobe = desk.wardrobe
    next_present = desk.earnings.towards_next if wardrobe.room_left > desk.presents else None
    return WardrobeView(
        child.id, child.name, child.picture, wardrobe.known, wardrobe.outfit, desk.presents, next_present
    )


def _bottles(desk: Desk, step: Step) -> list[Bottle]:
    full = {FACTS[name]: Bottle("full", FACTS[name].equation) for name in bottles_on(desk.book, step)}
    tried = (fact for fact in step.facts if fact not in full and desk.knowledge.marks(str(fact)) is not None)
    begun = {fact: Bottle("begun", fact.equation) for fact in tried}
    needed = bottles_needed(step)
    if needed == len(step.facts):
        return [full.get(fact) or begun.get(fact) or Bottle("empty", fact.equation) for fact in step.facts]
    return [*full.values(), *begun.values(), *[Bottle("empty", None)] * needed][: max(needed, len(full))]
