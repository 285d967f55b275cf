"""What must hold whatever teacher and children do, day after day: `python -m tests.trials.school_days`."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from harness.results import at_least, none_of, report
from tests.trials.school_actions import Refused, School, join, next_action, stage_of

SEEDS = 60
ACTIONS = 150
FIRST_TO_JOIN = 10
UNDO_EVERY = 10
OF_THE_LINK = ("connected", "link", "lag_ms", "help", "claimed", "working")


def arrangement(live):
    """All of a class but its tablets' links, and an emptied table, which goes at the next change."""
    players = [each | dict.fromkeys(OF_THE_LINK) for each in live["players"]]
    tables = [
        (table["table"], table["own"], table["arranged"], view["phase"], view["round"], scores)
        for table in live["tables"]
        for view in [table["view"]]
        for scores in [{each["id"]: (each["score"], each["muted"]) for each in view["players"]}]
        if scores
    ]
    whole = (live[name] for name in ("settings", "locked", "brewed", "paused", "cauldron"))
    return players, tables, stage_of(live), *whole


def check_seats(live):
    present = [each for each in live["players"] if not each["removed"]]
    shown = [(each["id"], table["table"]) for table in live["tables"] for each in table["view"]["players"]]
    seated = {each["id"]: each["table"] for each in present if each["table"]}
    assert sorted(shown) == sorted(seated.items()), "a child is shown at the wrong tables"
    assert all(each["table"] for each in present if each["connected"]), "a tablet has no table"
    places = Counter([*seated, *(each["partner"] for each in live["players"] if each["partner"])])
    assert set(places.values()) <= {1}, "a child has two seats"
    return seated


def check_expectations(school, seated):
    tables = {table["table"]: table for table in school.live["tables"]}
    for child in seated:
        mates = school.mates_of(child) & seated.keys()
        assert len({seated[id] for id in mates}) == 1 or mates & school.held_apart, "tablet-mates are apart"
    for child in seated.keys() & school.level_of.keys():
        own = tables[seated[child]]["own"]
        assert own.get("level") == school.level_of[child][1], f"child {child} has lost their level"
        school.level_of[child] = seated[child], own["level"]


def check_tasks(school):
    live, stage = school.live, stage_of(school.live)
    views = {table["table"]: table["view"] for table in live["tables"]}
    warming_up = (stage != "finale" if stage else live["settings"]["warm_up"]) and not live["paused"]
    for child in live["players"]:
        id, view = child["id"], child["connected"] and views[child["table"]]
        if view and view["phase"] in ("playing", "paused"):
            is_due = view["phase"] == "playing" and any(p["corks"] for p in view["players"] if p["id"] == id)
        else:
            is_due = bool(view and warming_up)
        assert child["working"] == is_due, f"child {id} should {'' if is_due else 'not '}have a task"
        assert child["done"] == school.done[id], f"child {id} has the wrong count of tasks"
        assert (child["step"] if child["pinned"] else None) == school.pins.get(id), "a pin has changed"
    assert live["cauldron"] == sum(each["done"] for each in live["players"]), "the cauldron is not their sum"
    assert stage != "finale" or not school.is_in_play, "a round goes on in the finale"


async def check_undo(school):
    for child in school.rng.sample(school.live["players"], min(1, len(school.live["players"]))):
        if not child["removed"]:
            before = arrangement(school.live)
            for removed in (True, False):
                await school.teacher("PATCH", f"/players/{child['id']}", {"removed": removed})
            after = arrangement(await school.look())
            assert after == before, f"Undo did not restore {[*set(map(str, before)) ^ set(map(str, after))]}"


async def play(school, done):
    await school.open()
    await school.look()
    for count in range(ACTIONS):
        action = join if count < FIRST_TO_JOIN else next_action(school)
        before = arrangement(school.live)
        done.append(action.__name__)
        try:
            await action(school)
        except Refused:
            done[-1] = "refused"
            assert arrangement(await school.look()) == before, (
                f"a refused {action.__name__} changed the class"
            )
        else:
            await school.look()
        check_expectations(school, check_seats(school.live))
        check_tasks(school)
        wall = await school.room.live(socket="projector")
        assert school.live["brewed"] == wall["brewed"] == school.brewed, "the totals differ"
        if count % UNDO_EVERY == 0:
            await check_undo(school)


async def trial(folder, seeds=SEEDS):
    faults, counts = [], Counter()
    for seed in range(seeds):
        done = []
        try:
            async with School(folder / str(seed), Random(seed)) as school:
                await play(school, done)
        except AssertionError as fault:
            faults.append(f"seed {seed}, action {len(done)}, after {done[-3:]}: {fault}")
        counts.update(done)
    return [
        at_least("actions that were carried out", counts.total() - counts["refused"], seeds * ACTIONS // 2),
        at_least("actions that were refused", counts["refused"], seeds),
        at_least("restarts and nights", counts["restart"] + counts["a_night_passes"], seeds),
        at_least("answers to tasks", counts["answer"], seeds),
        at_least("moves of the routine", counts["move_the_routine"], seeds),
        none_of("classes that went wrong", faults),
    ]


def main():
    with tempfile.TemporaryDirectory() as folder:
        report(asyncio.run(trial(Path(folder))))


if __name__ == "__main__":
    main()
