"""Changes to a class, with no server. A class is written as its tables: "fox owl | bee cat"."""

from dataclasses import replace
from random import Random

import pytest

from potion_server.protocol.requests import ChildChange, RoomChange
from potion_server.protocol.settings import Settings
from potion_server.room.changes import arranging, children, joining, lessons, seating, sharing
from potion_server.room.changes.settings import change_room
from potion_server.room.roster import Roster
from potion_server.storage.rooms import Player
from potion_server.words.refusal import Refusal

FOX, OWL, BEE, CAT = 1, 2, 3, 4


def roster(tables, phase="lobby", **settings):
    seats = [(n, picture) for n, table in enumerate(tables.split("|"), start=1) for picture in table.split()]
    players = [Player(id, "", p, lesson=1, table=n, sat=id) for id, (n, p) in enumerate(seats, start=1)]
    empty = Roster(
        "", Settings().changed({"table_size": 2} | settings), 0, tables={n: phase for n, _ in seats}
    )
    return empty.with_players(*players)


def seats(roster):
    tables = sorted({player.table for player in roster.seated})
    return " | ".join(" ".join(p.picture for p in roster.seated if p.table == n) for n in tables)


def arrive(roster, picture, beside=None):
    return joining.sit_down(roster, joining.arriving(roster, None, picture), f"{picture}'s token", beside)


def removed(roster, player, is_removed=True):
    return children.change_child(roster, player, ChildChange(removed=is_removed))


def test_tables_are_evened_out_as_children_come():
    assert seats(arrive(roster("fox owl bee"), "cat")) == "fox owl | bee cat"


def test_a_latecomer_joins_the_smallest_table_and_nobody_moves():
    assert seats(arrive(roster("fox owl bee | cat", "playing"), "dog")) == "fox owl bee | cat dog"


def test_a_picture_in_use_needs_the_teacher_until_its_seat_is_released():
    before = roster("fox owl")
    owl = joining.arriving(before, None, "owl")
    assert joining.needs_approval(before, owl)
    assert not joining.needs_approval(children.release(before, OWL), owl)


def test_undoing_a_removal_in_play_gives_back_the_table():
    before = roster("fox owl | bee cat", "playing")
    assert seats(removed(before, BEE)) == "fox owl | cat"
    assert removed(removed(before, BEE), BEE, is_removed=False) == before


def test_children_on_one_tablet_move_together():
    before = arrive(roster("fox owl | bee cat", "over"), "dog", beside=FOX)
    after = arranging.move(before, FOX, 2)
    assert seats(after) == "owl | fox bee cat dog"


def test_a_move_takes_only_its_two_tables_back_to_the_lobby():
    after = arranging.move(roster("fox owl | bee | cat", "over"), FOX, 2)
    assert after.tables == {1: "lobby", 2: "lobby", 3: "over"}


def test_the_absent_are_left_out_of_new_tables():
    after = seating.reseat(roster("fox owl | bee cat", "over"), [CAT], Random(1))
    assert (seats(after), set(after.tables.values())) == ("fox owl bee", {"lobby"})


def test_a_new_table_size_waits_while_a_round_is_in_play():
    one_table = RoomChange(settings={"table_size": None})
    assert seats(change_room(roster("fox owl | bee cat", "over"), one_table)) == "fox owl bee cat"
    assert seats(change_room(roster("fox owl | bee cat", "paused"), one_table)) == "fox owl | bee cat"


def test_a_child_who_comes_on_a_tablet_of_their_own_stops_being_a_partner():
    paired = sharing.pair(roster("fox owl"), FOX, "bee")
    assert (paired.players[FOX].partner, seats(paired)) == (BEE, "fox owl")
    parted = arrive(paired, "bee")
    assert (parted.players[FOX].partner, seats(parted)) == (None, "fox owl bee")


def test_an_erased_child_leaves_no_trace_and_their_id_is_not_used_again():
    after = children.erase(sharing.sit_beside(roster("fox owl"), FOX, "owl"), OWL)
    assert (list(after.players), after.players[FOX].beside, after.new_player().id) == ([FOX], None, OWL + 1)


def test_a_new_lesson_frees_every_seat_but_keeps_an_unfinished_round_together():
    after = lessons.next_lesson(replace(roster("fox owl | bee cat"), tables={1: "over", 2: "paused"}), 0)
    assert (after.lesson, seats(after), after.tables) == (2, "bee cat", {1: "lobby", 2: "paused"})
    assert {after.picture_state(player.picture) for player in after.players.values()} == {"waiting"}


@pytest.mark.parametrize(
    "change",
    [
        lambda playing: arranging.move(playing, FOX, 2),
        lambda playing: seating.reseat(playing, [], Random(1)),
        lambda playing: sharing.pair(playing, FOX, "dog"),
        lambda playing: sharing.sit_beside(playing, FOX, "bee"),
    ],
)
def test_seats_change_only_between_rounds(change):
    with pytest.raises(Refusal) as refusal:
        change(roster("fox owl | bee cat", "playing"))
    assert refusal.value.code == "round_in_play"
