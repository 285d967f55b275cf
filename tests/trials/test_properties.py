"""A short form of tests.trials.properties, and proof that each check of the audit can fail."""

import copy
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from harness.results import misses
from harness.trials.audit import CHECKS
from potion_engine import arbiter
from potion_engine import events as ev
from potion_server.storage.verdicts import RecentVerdicts
from tests.trials import properties

SEEDS = range(6)


def play(folder, seeds):
    # The simulated loop gets a thread of its own, to leave the one that the other tests share alone.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(properties.play, folder, seeds).result()


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("played"), SEEDS)


def test_every_property_holds_over_lags_drops_resends_and_lies(played):
    assert not misses(properties.judge(*played, SEEDS))


def test_a_server_that_waits_too_long_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(arbiter.Line, "allowance_ms", 900)
    assert "longest wait" in str(misses(properties.judge(*play(tmp_path, [0]), [0])))


def test_a_server_that_judges_a_resent_move_again_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(RecentVerdicts, "get", lambda verdicts, id: None)
    assert "without exactly one verdict" in str(misses(properties.judge(*play(tmp_path, [0]), [0])))


class Evidence:
    """A copy of a true history, to be doctored around one brew."""

    def __init__(self, players, stored):
        self.stored = copy.copy(stored)
        self.stored.verdicts, self.stored.damage = dict(stored.verdicts), []
        self.histories = [player.history for player in players]
        index, id = next(
            (index, id)
            for index, history in enumerate(self.histories)
            for id, move in history.moves.items()
            if ("brewed", None) in move.verdicts
        )
        self.history = self.histories[index] = copy.deepcopy(self.histories[index])
        self.move, self.key = self.history.moves[id], (self.history.code, self.history.player, id)
        round_key = (self.history.code, self.move.round)
        self.events = list(stored.rounds[round_key])
        self.stored.rounds = stored.rounds | {round_key: self.events}
        self.brew = next(
            each
            for each in self.events
            if isinstance(each.event, ev.Brewed) and each.event.player == self.history.player
        )

    def lose_the_brew(self):
        del self.events[self.events.index(self.brew) :]

    def mute_for_nothing(self):
        erred = ev.Erred(self.history.player, 7, None, (), "sum", mutes=True)
        self.events += [self.brew._replace(event=erred)] * len(self.history.moves) * 2


DOCTORINGS = [
    ("moves without exactly one verdict", lambda e: e.move.verdicts.clear()),
    (
        "moves without exactly one verdict",
        lambda e: e.stored.verdicts.update({e.key: [("brewed", None)] * 2}),
    ),
    ("resent moves that got another verdict", lambda e: e.move.verdicts.append(("late", None))),
    ("verdicts announced but not stored", lambda e: e.stored.verdicts.pop(e.key)),
    ("brews lost or doubled", Evidence.lose_the_brew),
    ("brews lost or doubled", lambda e: e.events.append(e.brew)),
    ("potions or cards won twice", lambda e: e.events.append(e.brew)),
    ("right claims called wrong, or muted", lambda e: e.move.verdicts.append(("wrong", "sum"))),
    ("right claims called wrong, or muted", Evidence.mute_for_nothing),
    ("views that differ from the store", Evidence.lose_the_brew),
    ("views that differ from the store", lambda e: e.history.views[-1]["players"][0].update(score=999)),
    ("versions or clocks that went back", lambda e: e.history.views[-1].update(at=0)),
    ("versions or clocks that went back", lambda e: e.history.views.append(e.history.views[-1])),
    ("errors, lost seats or damage to the database", lambda e: e.history.surprises.append({"type": "error"})),
]


@pytest.mark.parametrize(("measure", "doctor"), DOCTORINGS)
def test_a_doctored_history_fails_its_check(played, measure, doctor):
    evidence = Evidence(*played)
    doctor(evidence)
    assert list(CHECKS[measure](evidence.histories, evidence.stored))


def corks_brewed(history):
    corks = {task["n"] for task in history.tasks if task["why"] == "cork"}
    return [
        move for move in history.answers if move.message["n"] in corks and ("brewed", None) in move.verdicts
    ]


class TaskEvidence:
    """A copy of a true history, to be doctored around a child who has finished a cork."""

    def __init__(self, players, stored):
        self.history = copy.deepcopy(next(p.history for p in players if corks_brewed(p.history)))
        self.who, self.answer = (self.history.code, self.history.player), corks_brewed(self.history)[0]
        code, round_id, _ = next(
            each for each in stored.events(ev.CorksOwed) if (each[0], each[2].player) == self.who
        )
        self.task = next(task for task in reversed(self.history.tasks) if task["n"])
        self.events = list(stored.rounds[code, round_id])
        self.stored = replace(
            stored,
            rounds=stored.rounds | {(code, round_id): self.events},
            desks=dict(stored.desks),
            first_tries=copy.deepcopy(stored.first_tries),
        )

    def forget(self, kind):
        for key, history in self.stored.rounds.items():
            self.stored.rounds[key] = [each for each in history if not isinstance(each.event, kind)]

    def win_with_a_cork_owed(self):
        brew = next(each for each in self.events if isinstance(each.event, ev.Brewed))
        owed = next(each.event for each in self.events if isinstance(each.event, ev.CorksOwed))
        too_early = brew._replace(event=replace(owed, player=brew.event.player))
        self.events.insert(self.events.index(brew), too_early)

    def cork_for_nothing(self):
        self.events += [self.events[-1]._replace(event=ev.Corked(self.who[1]))] * len(self.history.moves)


TASK_DOCTORINGS = [
    ("finished tasks lost or doubled", lambda e: e.stored.desks.pop(e.who)),
    ("finished tasks lost or doubled", lambda e: e.history.moves.update(again=e.answer)),
    ("first tries lost or doubled", lambda e: e.stored.first_tries[e.who].popitem()),
    ("first tries lost or doubled", lambda e: e.stored.desks.pop(e.who)),
    ("wrong answers called right", lambda e: setattr(e.answer, "right", False)),
    ("tasks that changed or went back", lambda e: e.history.tasks.append(e.task | {"cards": []})),
    ("tasks that changed or went back", lambda e: e.history.tasks.append(e.task | {"done": 0})),
    ("corks skipped, or asked twice", TaskEvidence.cork_for_nothing),
    ("corks skipped, or asked twice", lambda e: e.forget(ev.CorksOwed)),
    ("potions won while corking", TaskEvidence.win_with_a_cork_owed),
]


@pytest.mark.parametrize(("measure", "doctor"), TASK_DOCTORINGS)
def test_a_doctored_history_of_tasks_fails_its_check(played, measure, doctor):
    evidence = TaskEvidence(*played)
    doctor(evidence)
    assert list(CHECKS[measure]([evidence.history], evidence.stored))


def test_no_check_is_left_undoctored():
    assert {measure for measure, _ in DOCTORINGS + TASK_DOCTORINGS} == CHECKS.keys()
