"""Measures one stretch of play: the server's cost, the generator's own, and what the tablets saw."""

import asyncio
import gc
import math
import shutil
import sys
import sysconfig
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import psutil
from prometheus_client.parser import text_string_to_metric_families

from bench.load.crowd import Tally
from bench.load.messages import now_ms

LAG_PROBE_MS = 10
SLOW_COMMIT_MS = 20
# CPU time is counted in steps of this size, so a tiny run can show none.
CPU_TICK_S = 0.01
LONGEST_OVERTIME_S = 30
PY_SPY = shutil.which("py-spy", path=sysconfig.get_path("scripts")) or shutil.which("py-spy")


@dataclass
class Window:
    """Shares are of one core."""

    tablets: int
    seconds: float
    tally: Tally
    server_share: float
    generator_share: float
    database_share: float  # of PostgreSQL's processes
    others_share: float
    generator_lag_ms: list[float]
    bytes_a_tablet: float
    commits: int
    slow_commits: int
    note: str = ""

    @property
    def cpu_us_a_tablet(self):
        """In each second."""
        return self.server_share * 1e6 / self.tablets


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1] if values else math.nan


class Meter:
    """Made while the server is idle: what its memory grows by from then is put down to the tablets."""

    def __init__(self, pid, cores, scenario, http=None, database_pid=None):
        self._server = psutil.Process(pid)
        self._database = database_pid and psutil.Process(database_pid)
        self._scenario = scenario
        self._http = http
        self._cores = cores
        self._idle_bytes = _total(self._server, _resident_bytes)

    async def window(self, crowd, seconds):
        commits_before = await self._commits()
        # A collection here would be taken for the server's lateness.
        gc.collect()
        gc.disable()
        try:
            await asyncio.sleep(0.2)
            tally, lag_ms, before = crowd.new_tally(), [], self._clocks()
            until = now_ms() + seconds * 1000
            # A very small run goes on until there is something to report.
            while now_ms() < until or (
                not self._has_every_kind(tally) and now_ms() < until + LONGEST_OVERTIME_S * 1000
            ):
                due = now_ms() + LAG_PROBE_MS
                await asyncio.sleep(LAG_PROBE_MS / 1000)
                lag_ms.append(max(0, now_ms() - due))
            crowd.new_tally()
            crowd.count_unanswered(tally)
            took, server, *used, busy = (b - a for a, b in zip(before, self._clocks(), strict=True))
        finally:
            gc.enable()
        if not self._has_every_kind(tally):
            raise SystemExit(f"There was no play to measure: {dict(tally.mishaps)}")
        tablets = len(crowd.tablets)
        grown = _total(self._server, _resident_bytes) - self._idle_bytes
        shares = (each / took for each in (max(server, CPU_TICK_S), *used, max(0, busy - server - sum(used))))
        commits = (b - a for a, b in zip(commits_before, await self._commits(), strict=True))
        return Window(tablets, took, tally, *shares, lag_ms, grown / tablets, *commits)

    async def _commits(self):
        """How many so far, and how many of them were slow: a disk that stalls holds up every table."""
        if self._http is None:
            return 0, 0
        metrics = (await self._http.get("/metrics", timeout=LONGEST_OVERTIME_S)).raise_for_status().text
        within = {
            float(sample.labels["le"]): int(sample.value)
            for family in text_string_to_metric_families(metrics)
            for sample in family.samples
            if sample.name == "potion_rush_commit_seconds_bucket"
        }
        return within[math.inf], within[math.inf] - within[SLOW_COMMIT_MS / 1000]

    def _clocks(self):
        """Seconds: the wall's, then the CPU of the server, this process, PostgreSQL, and both cores."""
        cores = psutil.cpu_times(percpu=True)
        if self._cores.server is not None:
            cores = [cores[self._cores.server], cores[self._cores.load]]
        busy = sum(sum(core[:8]) - core.idle - getattr(core, "iowait", 0) for core in cores)
        database = _total(self._database, _cpu_s) if self._database else 0
        return now_ms() / 1000, _total(self._server, _cpu_s), time.process_time(), database, busy

    def _has_every_kind(self, tally):
        kinds = tally.down.keys() | tally.up.keys()
        has_tasks = {"ping", "answer", "task", "verdict"} <= kinds
        if not self._scenario.races:
            return has_tasks and "sums" in kinds
        has_races = {"ping", "shout", "probe", "you", "verdict"} <= kinds
        return has_races and (tally.deals_seen or tally.deal_ms) and (has_tasks or not self._scenario.even)


def _total(process, measure):
    total = measure(process)
    for child in process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += measure(child)
    return total


def _resident_bytes(process):
    return process.memory_info().rss


def _cpu_s(process):
    """The first four are user and system time, of the process and of its children that have ended."""
    return sum(process.cpu_times()[:4])


@asynccontextmanager
async def profiling(pid, seconds, path):
    if path is None:
        yield
        return
    form = {".svg": "flamegraph", ".json": "speedscope"}.get(path.suffix, "raw")
    flags = f"record --pid {pid} --duration {math.ceil(seconds)} --format {form} --nonblocking --threads"
    spy = await asyncio.create_subprocess_exec(PY_SPY, *flags.split(), "--output", path, stdout=sys.stderr)
    try:
        yield
        if await asyncio.wait_for(spy.wait(), 60):
            print("py-spy failed, so there is no profile.", file=sys.stderr)
    finally:
        if spy.returncode is None:
            spy.kill()
            await spy.wait()
