"""Close races between two real pages, one of them 150 ms away each way: `python -m bench.races.browsers`."""

import asyncio
import tempfile
from random import Random
from statistics import median

from harness.chromium import Devices, launch_chromium
from harness.process import server_process
from harness.races.browsers import run_races
from harness.results import Row, at_least, none_of, print_table, report

GAPS_MS = (20, 30, 50, 80, 120, 160, 200, 240)
RACES_PER_GAP_AND_PAGE = 4
PAGES = ("near", "far")


async def trial(folder):
    plan = [(page, gap_ms) for page in PAGES for gap_ms in GAPS_MS] * RACES_PER_GAP_AND_PAGE
    Random(0).shuffle(plan)
    async with server_process(folder) as (_, client), launch_chromium() as browser:
        devices = Devices(browser)
        return await run_races(client, devices, plan), devices.problems


def _won(races):
    return f"{sum(race.is_fair for race in races)} of {len(races)}"


def main():
    with tempfile.TemporaryDirectory() as folder:
        races, problems = asyncio.run(trial(folder))
    print_table(
        ("planned gap", *(f"the {page} page was quicker, and won" for page in PAGES)),
        [
            (
                f"{gap} ms",
                *(_won([r for r in races if (r.planned_gap_ms, r.quicker) == (gap, page)]) for page in PAGES),
            )
            for gap in GAPS_MS
        ],
    )
    share = sum(race.is_fair for race in races) / len(races)
    gaps_ms = [race.gap_ms for race in races]
    errors_ms = [
        abs(race.judged_gap_ms - (race.gap_ms if race.is_fair else -race.gap_ms))
        for race in races
        if race.judged_gap_ms is not None
    ]
    report(
        [
            Row(
                "races won by the quicker page", f"{_won(races)}, {share:.1%}", "at least 95%", share >= 0.95
            ),
            Row("gaps as timed in the pages", f"{min(gaps_ms):.0f} to {max(gaps_ms):.0f} ms"),
            at_least("races in which both shouts were heard", len(errors_ms), 50),
            Row(
                "error of the server's gap: median; worst",
                f"{median(errors_ms):.0f} ms; {max(errors_ms):.0f} ms",
            ),
            none_of("errors in the pages", problems),
        ]
    )


if __name__ == "__main__":
    main()
