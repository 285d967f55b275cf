"""`kill -9` at random moments in busy play: `python -m tests.trials.kills`."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from itertools import cycle
from random import Random

from harness.process import server_process
from harness.results import Row, at_least, none_of, report
from harness.trials import classroom
from harness.trials.audit import audit, read_store
from harness.trials.player import Player, dialler, until

KILLS = 200
CHILDREN_PER_ROOM = 4
PLAY_S = (0.2, 1.0)
# On top of the kills in play, this share of the restarts is killed while tablets are still coming back.
KILLED_AGAIN = 0.1
# One more class goes round the routine, a stage for each kill.
STAGES = ("warm_up", "race", "race", "finale")


async def trial(folder, kills=KILLS, seed=0):
    rng = Random(seed)
    async with server_process(folder) as (process, client), AsyncExitStack() as stack:
        rooms = [await client.room(**settings) for settings in classroom.KINDS_OF_ROOM]
        in_routine = await client.room(table_size=CHILDREN_PER_ROOM)
        players = [
            Player(room.code, dialler(process.port), Random(rng.random()), think_s=(0.01, 0.1))
            for room in (*rooms, in_routine)
            for _ in range(CHILDREN_PER_ROOM)
        ]
        await classroom.seat(stack, players)
        histories = [player.history for player in players]
        not_paused, stranded, paused, in_flight, extra_kills = [], [], 0, 0, 0
        warming_up = {room.code for room in rooms if (await room.api("GET"))["settings"]["warm_up"]}
        with_tasks = [player for player in players if player.history.code in {*warming_up, in_routine.code}]
        without_task, routine_lost = [], []

        for kill, stage in zip(range(kills), cycle(STAGES)):
            await classroom.try_command(in_routine, "resume")
            await in_routine.api("PUT", "/routine", {"stage": stage})
            await _play_a_while(rooms, histories, rng)
            process.kill()
            await until(lambda: not any(player.view for player in players), classroom.SETTLE_WITHIN_S)
            in_flight += sum(len(history.unanswered) for history in histories)
            await process.start()
            if rng.random() < KILLED_AGAIN:
                await asyncio.sleep(rng.uniform(0, 0.25))
                process.kill()
                await until(lambda: not any(player.view for player in players), classroom.SETTLE_WITHIN_S)
                await process.start()
                extra_kills += 1
            if not await until(lambda: all(player.view for player in players), classroom.SETTLE_WITHIN_S):
                stranded.append(f"after kill {kill}: {[p.history.player for p in players if not p.view]}")
                break
            phases = {(player.history.code, player.view["phase"]) for player in players}
            phases -= {(in_routine.code, "lobby")} if stage == "warm_up" else set()
            not_paused += [
                f"after kill {kill}: {each}" for each in phases if each[1] not in ("paused", "over")
            ]
            live = await in_routine.live()
            if ((live["routine"] or {}).get("stage"), live["paused"]) != (stage, stage != "finale"):
                routine_lost.append(f"after kill {kill}, in {stage}: {live['routine']}, {live['paused']}")
            without_task += await classroom.without_their_task(with_tasks)
            paused += sum(phase == "paused" for _, phase in phases)

        await classroom.settle(players)
        process.kill()
        output = process.output
    return [
        Row("kills in play", kills),
        Row("more kills while tablets were coming back", extra_kills),
        Row("moves in flight at a kill", in_flight),
        *classroom.play_rows(histories, least_brews=kills),
        *classroom.task_rows(histories, least=kills // 4),
        at_least("rounds that came back paused", paused, kills),
        none_of("rounds that came back running, or not at all", not_paused),
        none_of("restarts after which a tablet did not find its seat", stranded),
        none_of("routines that came back running, or in another stage", routine_lost),
        none_of("children who came back without their task", without_task),
        *audit(histories, read_store(process.database)),
        classroom.log_row(output),
    ]


async def _play_a_while(rooms, histories, rng):
    def moves_made():
        return sum(len(history.moves) for history in histories)

    for room in rooms:
        await classroom.try_command(room, "resume")
        await classroom.try_command(room, "start")
    starting = asyncio.create_task(classroom.keep_starting(rooms))
    await asyncio.sleep(rng.uniform(*PLAY_S))
    # The dangerous moments are the few milliseconds between a move's arrival and its verdict.
    before = moves_made()
    await until(lambda: moves_made() > before and before > len(histories), within_s=10, every_s=0.001)
    await asyncio.sleep(rng.uniform(0, 0.008))
    if starting.done():
        starting.result()
    starting.cancel()


def main():
    with tempfile.TemporaryDirectory() as folder:
        report(asyncio.run(trial(folder)))


if __name__ == "__main__":
    main()
