"""Runs each heavy request beside a class that is playing: `python -m bench.stalls`."""

import argparse
import asyncio
import gc
import tempfile
import time
from pathlib import Path

import psutil

from bench.stalls.bystanders import playing_class
from bench.stalls.heavy import HEAVY, files
from bench.stalls.school import store_school
from bench.stored_lessons import YEAR
from harness.process import server_process
from harness.results import percentile
from potion_server.runtime.limits import MAX_ROOMS

TARGET_S = 0.1
GIVE_UP_AFTER_S = 300
# For the classes that the requests make.
SPARE_ROOMS = 20
# So that a wait which began during a request has ended.
SETTLING_S = 0.3


async def measure(folder, school, chosen):
    """Returns the requests that missed the target."""
    missed = []
    async with server_process(folder) as (process, client), playing_class(client) as waits:
        server = psutil.Process(process.pid)
        print("| beside the class | takes | server's CPU | verdicts | p99 | longest wait |")
        print("| --- " * 6 + "|")
        for name in chosen:
            gc.collect()
            await asyncio.sleep(SETTLING_S)
            waits.clear()
            began, cpu_before = time.perf_counter(), sum(server.cpu_times()[:2])
            await asyncio.wait_for(HEAVY[name](client, school), GIVE_UP_AFTER_S)
            took, cpu = time.perf_counter() - began, sum(server.cpu_times()[:2]) - cpu_before
            await asyncio.sleep(SETTLING_S)
            times = f"{percentile(waits, 0.99) * 1000:.0f} ms | {max(waits) * 1000:.0f} ms"
            print(f"| {name} | {took:.1f} s | {cpu:.1f} s | {len(waits):,} | {times} |", flush=True)
            missed += [name] * (max(waits) > TARGET_S)
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", default=[""], metavar="WORD", help="rows that hold any of these")
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as folder:
        school = store_school(Path(folder), MAX_ROOMS - SPARE_ROOMS, 10 * YEAR)
        files()
        gc.disable()  # a collection here would count as the class's wait
        chosen = [name for name in HEAVY if any(word in name for word in only)]
        missed = asyncio.run(measure(folder, school, chosen))
    if missed:
        raise SystemExit(f"\nOver {TARGET_S * 1000:.0f} ms: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
