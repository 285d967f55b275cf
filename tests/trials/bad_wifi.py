"""40 tablets through a proxy that drops, stalls and half-closes them: `python -m tests.trials.bad_wifi`."""

import asyncio
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from random import Random

from harness.process import server_process
from harness.proxy import DOWN, UP, running_proxy
from harness.results import Row, at_least, none_of, report
from harness.trials import classroom
from harness.trials.audit import audit, read_store
from harness.trials.player import SILENCE_S, Player, dialler, until
from potion_engine import events as ev

TABLETS = 40
FAULTS_PER_SECOND = 8
ROUND_ENDS_WITHIN_S = 150
WARM_UP_S = 0.6
_FAST = {"deal_every_ms": 300, "potions": 16}
ROUNDS = (
    _FAST,
    {**_FAST, "even": True},
    {**_FAST, "claim": "call", "potions": 8},
    {**_FAST, "claim": "shout", "colour": True, "bots": ["sharp"], "even": False},
    # These children have no memory for cards, so the slow game needs its time limit.
    {"game": "slow", "colour": False, "level": "to-5", "potions": 4, "time_limit_ms": 30_000},
)
FAULTS = {
    "drop": lambda connection: connection.drop(),
    "stall both ways": lambda connection: connection.stall(),
    "stall up": lambda connection: connection.stall(UP),
    "stall down": lambda connection: connection.stall(DOWN),
    "half-close up": lambda connection: connection.half_close(UP),
    "half-close down": lambda connection: connection.half_close(DOWN),
}


async def trial(folder, rounds=ROUNDS, faults_per_second=FAULTS_PER_SECOND, silence_s=SILENCE_S, seed=0):
    rng, made, unfinished = Random(seed), Counter(), []
    async with AsyncExitStack() as stack:
        process, client = await stack.enter_async_context(server_process(folder))
        proxy = await stack.enter_async_context(running_proxy(process.port))
        room = await client.room(warm_up=True)
        players = [
            Player(room.code, dialler(proxy.port), Random(rng.random()), (0.05, 0.5), silence_s=silence_s)
            for _ in range(TABLETS)
        ]
        await classroom.seat(stack, players)

        breaking = asyncio.create_task(_keep_breaking(proxy, rng, made, faults_per_second, silence_s))
        stack.callback(breaking.cancel)
        for number, settings in enumerate(rounds, start=1):
            await room.api("PATCH", body={"settings": settings})
            await asyncio.sleep(WARM_UP_S)
            await room.do("start")
            if playing := await _tables_still_playing(room, {player.history.player for player in players}):
                unfinished += [f"round {number}, table {table}" for table in playing]
                await room.do("end")
        breaking.cancel()
        proxy.resume()
        await classroom.settle(players)
        await until(
            lambda: all(p.view and p.view["phase"] == "over" for p in players), classroom.SETTLE_WITHIN_S
        )
        without_task = await classroom.without_their_task(players)
        last_views = {player.history.player: player.view for player in players}
        output = process.output

    histories, stored = [player.history for player in players], read_store(process.database)
    latest = {
        joined.player: round_id
        for _, round_id, joined in sorted(stored.events(ev.Joined), key=lambda e: e[1])
    }
    behind = [
        f"player {player}: {view and (view['round'], view['phase'])}"
        for player, view in last_views.items()
        if not view or (view["round"], view["phase"]) != (latest[player], "over")
    ]
    endings = Counter(ended.why for _, _, ended in stored.events(ev.Ended))
    return [
        Row("tablets", TABLETS),
        Row("faults", ", ".join(f"{count} {fault}" for fault, count in made.most_common())),
        at_least("games played", len(stored.rounds), len(rounds) * TABLETS // 5),
        Row("how they ended", ", ".join(f"{count} `{why}`" for why, count in endings.most_common())),
        *classroom.play_rows(histories, least_brews=len(stored.rounds)),
        *classroom.task_rows(histories, least=len(rounds)),
        none_of("children left without their task", without_task),
        none_of("games that did not end by themselves", unfinished),
        none_of("tablets not showing the stored end of their last game", behind),
        *audit(histories, stored),
        classroom.log_row(output),
    ]


async def _keep_breaking(proxy, rng, made, per_second, silence_s):
    while True:
        await asyncio.sleep(rng.expovariate(per_second))
        proxy.delay_ms = rng.choice((0, 10, 40, 150))
        if rng.random() < 0.01:
            made["outage of the whole network"] += 1
            proxy.drop()
        elif proxy.connections:
            fault, connection = rng.choice(list(FAULTS)), rng.choice(proxy.connections)
            made[fault] += 1
            FAULTS[fault](connection)
            # Some stalls outlast the tablet's patience, so its old socket speaks after its new one.
            asyncio.get_running_loop().call_later(rng.uniform(0, 2.5 * silence_s), connection.resume)


async def _tables_still_playing(room, children):
    """A first join whose welcome came too late leaves a seat behind, and a table of those waits for good."""
    deadline = asyncio.get_running_loop().time() + ROUND_ENDS_WITHIN_S
    while True:
        playing = [
            each["table"]
            for each in (await room.live())["tables"]
            if each["view"]["phase"] != "over" and any(p["id"] in children for p in each["view"]["players"])
        ]
        if not playing or asyncio.get_running_loop().time() > deadline:
            return playing
        await asyncio.sleep(0.25)


def main():
    with tempfile.TemporaryDirectory() as folder:
        report(asyncio.run(trial(folder)))


if __name__ == "__main__":
    main()
