"""The audit's checks of tasks and corks. They take it that there is one lesson, and that nobody is a pair."""

from collections import Counter, defaultdict
from itertools import pairwise

from potion_engine import events as ev
from potion_engine.applying import apply, begin
from potion_engine.desk import Desk

BREWED = ("brewed", None)


def _results_by_task(history):
    """Of the answers that were marked."""
    results = defaultdict(list)
    for move in history.answers:
        if move.verdicts and move.verdicts[0][0] != "refused":
            results[move.message["n"]].append(move.verdicts[0][0])
    return results


def tasks_lost_or_doubled(histories, stored):
    for history in histories:
        who = (history.code, history.player)
        brewed = Counter(move.message["n"] for move in history.answers if BREWED in move.verdicts)
        yield from (f"{who}: task {n} was brewed {times} times" for n, times in brewed.items() if times > 1)
        if (done := stored.desks.get(who, Desk()).done) != brewed.total():
            yield f"{who}: announced {brewed.total()}, stored {done}"


def first_tries_lost_or_doubled(histories, stored):
    for history in histories:
        who = (history.code, history.player)
        told = {n: "wrong" not in results for n, results in _results_by_task(history).items()}
        kept, learnt = stored.first_tries.get(who, {}), stored.desks.get(who, Desk()).knowledge.tasks
        if told != kept or learnt != len(told):
            yield f"{who}: {len(told)} made, {learnt} learnt from, unlike: {told.items() ^ kept.items()}"


def wrong_answers_taken(histories, stored):
    for history in histories:
        for move in history.answers:
            if not move.right and BREWED in move.verdicts:
                yield f"{history.code}, player {history.player}: {move.message}"


def tasks_taken_back(histories, stored):
    """One that was shown before it was stored would come back as another, or with its tries undone."""
    for history in histories:
        for before, after in pairwise(task for task in history.tasks if task["n"]):
            went_back = after["n"] < before["n"] or after["done"] < before["done"]
            changed = any(before[part] != after[part] for part in ("why", "potion", "cards"))
            undone = any(before[part] and not after[part] for part in ("mistake", "glow"))
            if went_back or (after["n"] == before["n"] and (changed or undone)):
                yield f"{history.code}, player {history.player}: {before}, then {after}"


def corks_skipped_or_asked_twice(histories, stored):
    owed, done = Counter(), Counter()
    for code, _, event in stored.events(ev.CorksOwed):
        owed[code, event.player] += event.corks
    for code, _, event in stored.events(ev.Corked):
        done[code, event.player] += not event.forgiven
    for history in histories:
        who, corks = (history.code, history.player), {t["n"] for t in history.tasks if t["why"] == "cork"}
        right = [move for move in history.answers if move.right and move.message["n"] in corks]
        # A kill between the table's commit and the desk's leaves a cork done, and its answer stale.
        if done[who] > len({move.message["n"] for move in right}):
            yield f"{who}: {done[who]} corks were done with {len(right)} right answers"
        if (brewed := sum(BREWED in move.verdicts for move in right)) > owed[who]:
            yield f"{who}: brewed {brewed} corks, and owed {owed[who]}"


def won_while_corking(histories, stored):
    for key, history in stored.rounds.items():
        state = None
        for version, at, event in history if history[0].event.rules.even else ():
            if isinstance(event, ev.Brewed) and state.players[event.player].corks:
                yield f"{key}, player {event.player}, version {version}"
            state = apply(state, event, at) if state else begin(event, at)


TASK_CHECKS = {
    "finished tasks lost or doubled": tasks_lost_or_doubled,
    "first tries lost or doubled": first_tries_lost_or_doubled,
    "wrong answers called right": wrong_answers_taken,
    "tasks that changed or went back": tasks_taken_back,
    "corks skipped, or asked twice": corks_skipped_or_asked_twice,
    "potions won while corking": won_while_corking,
}
