"""How soon the Linux download in dist/ is ready: `python -m bench.download_start`."""

import asyncio
import tempfile
import time
from pathlib import Path

from harness.downloads import laptop_for
from harness.process import server_process
from harness.results import Row, report

RUNS = 5
TARGET_S = 2


async def seconds_until_ready(laptop, program, folder):
    began = time.perf_counter()
    async with server_process(laptop.home / folder, command=[program], env=laptop.variables):
        return time.perf_counter() - began


def main():
    rows = []
    with tempfile.TemporaryDirectory() as scratch, laptop_for("linux", Path(scratch)) as laptop:
        program = laptop.put("linux")
        for kind in ("first", "later"):  # a first start also makes the database
            longest = max(asyncio.run(seconds_until_ready(laptop, program, str(run))) for run in range(RUNS))
            rows.append(
                Row(
                    f"longest of {RUNS} {kind} starts",
                    f"{longest:.2f} s",
                    f"{TARGET_S} s",
                    longest <= TARGET_S,
                )
            )
    report(rows)


if __name__ == "__main__":
    main()
