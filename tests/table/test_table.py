"""A table by itself: player ids in; events, verdicts and probes out."""

from random import Random

from harness.decks import deck
from potion_engine import events as ev
from potion_engine.arbiter import Line
from potion_engine.moves import BREWED, LATE, Shout, refused
from potion_server.protocol.settings import Settings
from potion_server.storage.rounds import StoredEvent
from potion_server.table.orders import BackToLobby, CatchUp, Obey, Start, Tap
from potion_server.table.table import Sitter, Table

MIA, BO = 1, 2
START, DEAL = Start(lesson=1, unix_ms=0), Obey("deal")


class Hosted:
    """Stands in for the host, and stores each step in a list."""

    def __init__(self, **settings):
        staged = {"deck": deck("7/2 9/2", "4 3 5 4"), "shuffle": False, "deal_every_ms": None}
        self.settings = Settings().changed(staged | settings)
        self.sitters = {MIA: Sitter(Line()), BO: Sitter(Line())}
        self.table = Table(Random(1))
        self.version = 0
        self.history = []

    def step(self, *inbox, at=0, stored=True):
        self.version += 1
        outcome = self.table.step(self.settings, self.sitters, inbox, at, self.version)
        if stored:
            self.table.mark_stored(self.version)
            self.history += [StoredEvent(self.version, at, each.event) for each in outcome.step.entries]
        return outcome

    def seven(self, player, stamp):
        return Tap(player, f"move of {player}", Shout(7, (1, 2)), stamp, seen=self.version)


def events(outcome):
    return [entry.event for entry in outcome.step.entries]


def verdicts(outcome):
    return [(ruling.player, ruling.verdict) for ruling in outcome.step.rulings]


def test_a_claim_probes_the_rivals_and_is_judged_once_they_have_cleared():
    hosted = Hosted()
    hosted.step(START, DEAL, DEAL)
    claimed = hosted.step(hosted.seven(MIA, stamp=900), at=1000)
    assert (claimed.probes, verdicts(claimed)) == ([(BO, 900)], [])
    assert hosted.table.pending_move(MIA) == "move of 1"

    hosted.sitters[BO].line.clears(900, at=1010)
    judged = hosted.step(at=1010)
    assert (verdicts(judged), [type(event) for event in events(judged)]) == ([(MIA, BREWED)], [ev.Brewed])


def test_the_earlier_tap_wins_though_it_arrives_later():
    hosted = Hosted()
    hosted.step(START, DEAL, DEAL)
    hosted.step(hosted.seven(MIA, stamp=950), at=1000)
    assert verdicts(hosted.step(hosted.seven(BO, stamp=900), at=1100)) == [(BO, BREWED), (MIA, LATE)]


def test_each_order_is_refused_or_done_by_itself():
    outcome = Hosted().step(DEAL, START, START, DEAL)
    assert [each and each.code for each in outcome.refusals] == ["not_playing", None, "already_playing", None]
    assert events(outcome)[1:] == [ev.Joined(MIA), ev.Joined(BO), ev.Dealt(0)]


def test_a_tap_on_the_last_rounds_view_is_stale_and_one_in_the_lobby_is_not_play():
    hosted = Hosted()
    hosted.step(START, DEAL, DEAL)
    old = hosted.seven(MIA, stamp=0)
    assert verdicts(hosted.step(Obey("end"), BackToLobby(), old)) == [(MIA, refused("not_playing"))]
    assert verdicts(hosted.step(START, old)) == [(MIA, refused("stale"))]


def test_the_round_hears_who_comes_and_goes():
    hosted = Hosted()
    hosted.step(START)
    hosted.sitters = {MIA: Sitter(None), BO: hosted.sitters[BO], 3: Sitter(Line(), partner=4)}
    assert events(hosted.step()) == [ev.PresenceChanged(MIA, False), ev.Joined(3, partner=4)]


def test_a_step_that_was_not_stored_is_undone_and_the_next_begins_with_a_pause():
    hosted = Hosted()
    hosted.step(START, DEAL, DEAL)
    hosted.step(DEAL, hosted.seven(MIA, stamp=0), stored=False)
    hosted.table.halt()
    assert hosted.table.pending_move(MIA) is None
    assert events(hosted.step(CatchUp(), at=5000)) == [ev.Paused()]
    state = hosted.table.stored.state
    assert (len(state.spread.cards), state.played_ms) == (2, 0)


def test_a_reopened_table_does_not_count_the_time_away():
    hosted = Hosted()
    hosted.step(START)
    hosted.step(DEAL, at=2000)
    hosted.table = Table.reopened(Random(1), 1, hosted.history, pause=False)
    hosted.step(at=600_000)
    state = hosted.table.stored.state
    assert (state.running, state.play_time(600_000)) == (True, 2000)


def test_a_slow_game_that_can_brew_nothing_lays_its_pile_a_little_at_a_time():
    hosted = Hosted(game="slow", deck=deck("300/3", "1 " * 200))
    steps = [events(hosted.step(START))]
    while hosted.table.wakes_at() is not None:
        steps.append(events(hosted.step()))
    dealt = [sum(isinstance(event, ev.Dealt) for event in step) for step in steps]
    assert (sum(dealt), max(dealt), steps[-1][-1]) == (200, 48, ev.Ended("no_brews"))
