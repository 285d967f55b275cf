"""One server under one load, from its start to its end."""

import asyncio
import sys
import tempfile
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from bench.load import extras
from bench.load.classes import School
from bench.load.meter import Meter, Window, profiling
from bench.load.relayed import Audience
from bench.load.schedule import time_the_deals
from bench.stored_lessons import store_lessons
from harness.process import COMMAND, ServerProcess, server_process

RELAY_WARM_UP_S = 3


@dataclass
class Run:
    server: str
    play: Window
    beside: dict[str, Window] = field(default_factory=dict)
    reconnection: extras.Reconnection | None = None
    start_s: dict[str, float] = field(default_factory=dict)


def tell(news):
    print(news, file=sys.stderr, flush=True)


async def run_potion(options, cores, tablets, chosen_extras=(), profile=None):
    command = cores.pinned(COMMAND)
    with tempfile.TemporaryDirectory() as folder:
        reported = store_lessons(Path(folder), options.lessons)[0] if "teacher" in chosen_extras else None
        async with server_process(folder, f"--max-tablets={tablets}", command=command) as (process, client):
            school = School(client, options.pace)
            try:
                meter = Meter(process.pid, cores, client.http)
                tell(f"potion: seating {tablets:,} tablets")
                await school.open(tablets)
                tell("potion: starting the tables")
                await school.begin()
                await asyncio.sleep(options.warm_up)
                tell("potion: measuring")
                async with profiling(process.pid, options.seconds, profile):
                    run = Run("potion", await meter.window(school, options.seconds))
                visitors = {
                    "pages": extras.Pages(school),
                    "full": extras.Newcomers(school),
                    "teacher": extras.Teacher(school, reported, options.lessons),
                }
                for name in (name for name in visitors if name in chosen_extras):
                    tell(f"potion: {name}")
                    run.beside[name] = await extras.window_beside(
                        visitors[name], meter, school, options.seconds
                    )
                if "reconnect" in chosen_extras:
                    tell("potion: reconnect")
                    run.reconnection = await extras.reconnect_all(school)
            finally:
                _stop(process)
                await school.leave()
        time_the_deals(process.database, [window.tally for window in (run.play, *run.beside.values())])
        if "start" in chosen_extras:
            tell("potion: start")
            run.start_s["a new data folder"] = await extras.seconds_to_start(command)
            run.start_s["this run's data folder"] = await extras.seconds_to_start(command, folder)
    return run


async def run_relay(server, options, cores, tablets, mix):
    command = cores.pinned(sys.executable, "-m", f"bench.load.{server}_relay")
    with tempfile.TemporaryDirectory() as folder, closing(ServerProcess(folder, command=command)) as process:
        mix.save(folder)
        await process.start()
        meter, audience = Meter(process.pid, cores), Audience(process.port, server, tablets)
        try:
            tell(f"{server}: seating {tablets:,} tablets")
            await audience.arrive()
            audience.begin(mix)
            await asyncio.sleep(min(options.warm_up, RELAY_WARM_UP_S))
            tell(f"{server}: measuring")
            return Run(server, await meter.window(audience, options.seconds))
        finally:
            _stop(process)
            await audience.leave()


def _stop(process):
    process.kill()
    if "Traceback" in process.output:
        tell(f"The server logged a failure:\n{process.output[-4000:]}")
