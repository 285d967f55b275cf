"""Runs "Today's ten minutes": each stage begins when its time comes, or when the teacher skips on."""

from collections import Counter
from dataclasses import replace
from typing import get_args

from potion_server.protocol.routine import Routine, Stage, after, begins_ms
from potion_server.room import commands, managing
from potion_server.room.changes import seating
from potion_server.room.room import Room, in_turn
from potion_server.words.refusal import Refusal

SHORTEST_RACE_MS = 60_000

_STAGES: tuple[Stage, ...] = get_args(Stage)


@in_turn
async def go_to(room: Room, stage: Stage | None) -> None:
    """Begins the routine, skips on, or with None leaves it. To ask twice does nothing twice."""
    await commands.begin_lesson_if_due(room)
    now = room.record.routine
    if stage is None:
        await room.save(replace(room.roster, routine=None, paused=False))
    elif stage == "warm_up" and (now is None or now.stage == "finale"):
        if room.roster.in_play:
            raise Refusal("round_in_play", 409)
        await room.save(replace(room.roster.back_in_lobby(room.hosts), routine=Routine(), paused=False))
    elif now is None:
        raise Refusal("no_routine", 409)
    elif _STAGES.index(stage) > _STAGES.index(now.stage):
        await _begin(room, stage)


async def keep_time(room: Room) -> None:
    """For a job that is running in its turn."""
    # Or the save below would make yesterday's lesson today's.
    await commands.begin_lesson_if_due(room)
    now = room.record.routine
    if now is None or now.stage == "finale" or room.record.paused:
        return
    if room.stopwatch.slept or room.stopwatch.elapsed_ms < begins_ms(
        after(now.stage), room.record.settings.routine_ms
    ):
        await room.save(room.roster)
        await _start_latecomers(room)
    else:
        await _begin(room, after(now.stage))


async def _start_latecomers(room: Room) -> None:
    """A table that has not raced begins once two at it have done enough tasks to be given a level."""
    left = room.stopwatch.view(room.record)
    if not left or left.stage != "race" or left.left_ms < SHORTEST_RACE_MS or room.record.paused:
        return
    roster, offline = room.roster, room.attendance.offline
    ready = Counter(
        roster.players[child].table for child in managing.by_ability(room) if child not in offline
    )
    for table, phase in roster.tables.items():
        if phase == "lobby" and ready[table] > 1:
            await commands.start_rounds(room, room.roster, table)


async def _begin(room: Room, stage: Stage) -> None:
    routine = Routine(stage, begins_ms(stage, room.record.settings.routine_ms))
    if stage == "finale":
        await commands.end_all_rounds(room)
        await room.save(replace(room.roster, routine=routine, paused=False))
        return
    await room.tutor.catch_up()
    if not room.roster.in_play:
        order, absent = managing.with_unknown_last(room, managing.by_ability(room)), room.attendance.absent
        await room.save(seating.reseat(room.roster, absent, room.rng, order, keep_arranged=True))
    # The stage is stored last, so that a race which a crash or the disk cuts short is begun again.
    try:
        if room.roster.seated:
            await commands.start_rounds(room, room.roster)
    except Refusal as refusal:
        if refusal.code != "already_playing":
            # Like a table that fails, it waits for the teacher.
            await room.save(replace(room.roster, paused=True))
            raise
    await room.save(replace(room.roster, routine=routine, paused=False))
