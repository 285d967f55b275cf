"""One server under one load, from its start to its end."""

import asyncio
import math
import sys
import tempfile
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path

from bench.load import extras
from bench.load.classes import CLASS_SIZE, School
from bench.load.history import copy_year
from bench.load.meter import Meter, Window, profiling
from bench.load.relayed import Audience
from bench.load.scenarios import Scenario
from bench.load.schedule import time_the_deals
from bench.stored_lessons import store_lessons
from harness.postgres import Postgres
from harness.process import COMMAND, ServerProcess, server_process
from potion_server.storage.location import locate

RELAY_WARM_UP_S = 3
# For the warm-up, in which no view grows.
SETTLING_S = 10


@dataclass
class Run:
    server: str
    scenario: Scenario
    play: Window
    beside: dict[str, Window] = field(default_factory=dict)
    reconnection: extras.Reconnection | None = None
    start_s: dict[str, float] = field(default_factory=dict)


def tell(news):
    print(news, file=sys.stderr, flush=True)


async def run_potion(scenario, options, cores, tablets, chosen_extras=(), profile=None):
    command, flags = cores.pinned(COMMAND), [f"--max-tablets={tablets}"]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        reported = store_lessons(folder, options.lessons)[0] if "teacher" in chosen_extras else None
        codes = copy_year(options.year, folder, math.ceil(tablets / CLASS_SIZE)) if scenario.history else ()
        # It is started from this process, and so shares the load's core.
        postgres = stack.enter_context(closing(Postgres())) if scenario.postgres else None
        url = postgres and postgres.new_database()
        flags += [f"--database={url}"] if url else []
        async with server_process(folder, *flags, command=command) as (process, client):
            school = School(client, scenario, options.pace)
            try:
                meter = Meter(process.pid, cores, scenario, client.http, postgres and postgres.pid)
                tell(f"potion: seating {tablets:,} tablets for {scenario.title}")
                await school.open(tablets, codes)
                tell("potion: starting")
                await school.begin()
                await asyncio.sleep(options.warm_up if scenario.races else min(options.warm_up, SETTLING_S))
                tell("potion: measuring")
                async with profiling(process.pid, options.seconds, profile):
                    run = Run("potion", scenario, await meter.window(school, options.seconds))
                await _add_extras(run, chosen_extras, options, meter, school, reported)
            finally:
                _stop(process)
                await school.leave()
        time_the_deals(locate(folder, url), [window.tally for window in (run.play, *run.beside.values())])
        if "start" in chosen_extras:
            tell("potion: start")
            run.start_s["a new data folder"] = await extras.seconds_to_start(command)
            run.start_s["this run's data folder"] = await extras.seconds_to_start(command, folder)
    return run


async def _add_extras(run, chosen, options, meter, school, reported):
    visitors = {
        "pages": extras.Pages(school),
        "full": extras.Newcomers(school),
        "teacher": extras.Teacher(school, reported, options.lessons),
    }
    for name in (name for name in visitors if name in chosen):
        tell(f"potion: {name}")
        run.beside[name] = await extras.window_beside(visitors[name], meter, school, options.seconds)
    if "reconnect" in chosen:
        tell("potion: reconnect")
        run.reconnection = await extras.reconnect_all(school)


async def run_relay(server, scenario, options, cores, tablets, mix):
    command = cores.pinned(sys.executable, "-m", f"bench.load.{server}_relay")
    with tempfile.TemporaryDirectory() as folder, closing(ServerProcess(folder, command=command)) as process:
        mix.save(folder)
        await process.start()
        meter, audience = Meter(process.pid, cores, scenario), Audience(process.port, server, tablets)
        try:
            tell(f"{server}: seating {tablets:,} tablets")
            await audience.arrive()
            audience.begin(mix)
            await asyncio.sleep(min(options.warm_up, RELAY_WARM_UP_S))
            tell(f"{server}: measuring")
            return Run(server, scenario, await meter.window(audience, options.seconds))
        finally:
            _stop(process)
            await audience.leave()


def _stop(process):
    process.kill()
    if "Traceback" in process.output:
        tell(f"The server logged a failure:\n{process.output[-4000:]}")
