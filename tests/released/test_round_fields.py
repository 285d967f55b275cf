"""The release kept both games' fields in `Round` itself."""

import copy

from potion_engine import flow
from potion_engine.state import Round
from tests.support.game import BO, MIA, fast_table, slow_table

FAST_FIELDS = ("dealt_ms", "stirred_ms", "all_muted_ms", "unmute_wait_ms", "last_brew_stamp", "floor")
FIELDS = (*Round._fields[:14], *FAST_FIELDS, "turn", "last_turn")


def test_each_games_fields_read_as_they_did_and_the_others_as_unplayed():
    fast, slow = fast_table("7/2", "4 3", claim="call"), slow_table("7/2", "4 3")
    fast.call(BO, 7)
    assert (fast.state.floor.player, fast.state.turn) == (BO, None)
    assert (slow.state.floor, slow.state.unmute_wait_ms, slow.state.last_turn) == (None, 3000, MIA)


def test_replacing_one_changes_how_the_round_plays():
    state = fast_table("7/2", "4", pile="3", deal_every_ms=4000).state
    assert (flow.wakes_at(state), flow.wakes_at(state._replace(dealt_ms=500, turn=None))) == (4000, 4500)


def test_a_round_is_made_from_them_by_name_or_in_their_order():
    fast, slow = fast_table("7/2", "4 3", claim="call"), slow_table("7/2", "4 3")
    fast.call(BO, 7)
    for state in (fast.state, slow.state):
        fields = {name: state._asdict()[name] for name in FIELDS}
        assert Round(**fields) == Round(*fields.values()) == copy.copy(state) == state
