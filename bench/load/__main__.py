"""Potion Rush under load, beside two servers that only relay the same frames.

It starts each server itself, on 127.0.0.1, and prints Markdown. It needs the `test` and `bench` extras,
and Linux to pin the server and the load to a core each. The database is in the temporary folder, so
TMPDIR=/dev/shm takes the disk out of the figures.
"""

import argparse
import tempfile
from pathlib import Path

import uvloop

from bench.load import machine
from bench.load.classes import CLASS_SIZE
from bench.load.history import store_year
from bench.load.messages import TABLE_SIZE
from bench.load.meter import PY_SPY
from bench.load.mix import Mix
from bench.load.report import NAMES, markdown
from bench.load.runs import run_potion, run_relay, tell
from bench.load.scenarios import RACES, SCENARIOS
from harness.term import YEAR

EXTRAS = {
    "pages": "every teacher's page is open",
    "full": "newcomers are refused",
    "teacher": "a teacher downloads reports and uploads decks",
    "reconnect": "every tablet is dropped at once",
    "start": "the time to a ready server",
}
# Each tablet takes a local port, and Linux has about 28,000 to give.
MOST_TABLETS = 25_000
LONGEST_S = 600
TABLETS_TO_RECORD = 8 * CLASS_SIZE


def between(kind, least, most):
    def number(text):
        if not least <= kind(text) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not between {least} and {most}")
        return kind(text)

    return number


def read_options():
    parser = argparse.ArgumentParser(
        "python -m bench.load", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    sizes = between(int, TABLE_SIZE, MOST_TABLETS)
    add("--tablets", type=sizes, nargs="+", default=[500, 5000], metavar="N", help="the loads to run")
    add(
        "--play",
        nargs="+",
        choices=SCENARIOS,
        default=list(SCENARIOS),
        help="the scenarios; those after a year or on PostgreSQL run at the largest load, with no relays",
    )
    add("--year", type=Path, metavar="FOLDER", help="keeps the class's year, which takes minutes to play")
    add("--year-lessons", type=between(int, 1, 1000), default=YEAR, metavar="N", help="how many a year has")
    add("--seconds", type=between(float, 1, LONGEST_S), default=30, help="the length of each measurement")
    add(
        "--warm-up",
        type=between(float, 0, LONGEST_S),
        default=40,
        metavar="SECONDS",
        help="play before measuring; views grow until a table has had five brews",
    )
    add(
        "--only",
        nargs="+",
        choices=NAMES,
        default=list(NAMES),
        help="the servers to measure; without potion, a small run of it still records the frames",
    )
    add(
        "--extras",
        nargs="*",
        choices=EXTRAS,
        default=list(EXTRAS),
        help="more at the largest load, or none if none is named; all but pages are for races alone. "
        + "; ".join(f"{name}: {meaning}" for name, meaning in EXTRAS.items()),
    )
    add("--lessons", type=between(int, 1, 1000), default=100, help="how many the teacher's report covers")
    add(
        "--pace", type=between(float, 0.1, 20), default=1, help="deals and moves come this many times as fast"
    )
    add(
        "--profile",
        type=Path,
        metavar="FILE",
        help="profile Potion Rush at the largest load with py-spy: .svg, .json, or else folded stacks",
    )
    options = parser.parse_args()
    if any(tablets % TABLE_SIZE for tablets in options.tablets):
        parser.error(f"--tablets takes multiples of {TABLE_SIZE}, since all tables are full")
    if options.profile and not PY_SPY:
        parser.error("--profile needs py-spy: pip install py-spy")
    if options.profile and len(set(options.play)) > 1:
        parser.error("--profile takes one scenario: name it with --play")
    return options


async def measure(scenario, options, cores):
    runs, most = [], max(options.tablets)
    relays = [server for server in ("socketio", "raw") if server in options.only and scenario.is_relayed]
    extras = [name for name in options.extras if scenario == RACES or name == "pages"]
    for tablets in sorted(set(options.tablets)) if scenario.is_relayed else [most]:
        if "potion" in options.only:
            more = (extras, options.profile) if tablets == most else ()
            runs.append(recorded := await run_potion(scenario, options, cores, tablets, *more))
        elif relays and not runs:
            recorded = await run_potion(scenario, options, cores, min(most, TABLETS_TO_RECORD))
        for server in relays:
            runs.append(await run_relay(server, scenario, options, cores, tablets, Mix.of(recorded.play)))
    return runs


def main():
    options = read_options()
    machine.allow_files(max(options.tablets))
    cores = machine.Cores.take()
    peer = ["python-socketio"] if "socketio" in options.only else []
    hardware = machine.describe(cores, ["uvicorn", "uvloop", *peer])
    scenarios, year_bytes = [SCENARIOS[name] for name in dict.fromkeys(options.play)], None
    with tempfile.TemporaryDirectory() as scratch:
        if "potion" in options.only and any(scenario.history for scenario in scenarios):
            tell("playing a class's year, unless it is kept")
            options.year = (options.year or Path(scratch)).absolute()
            year_bytes = store_year(options.year, options.year_lessons)
        runs = [run for scenario in scenarios for run in uvloop.run(measure(scenario, options, cores))]
    print(markdown(runs, hardware, year_bytes))


if __name__ == "__main__":
    main()
