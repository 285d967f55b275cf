"""Faults of a node or of PostgreSQL in busy play behind nginx: `python -m bench.failover`."""

import asyncio
import tempfile
from contextlib import closing
from pathlib import Path

from harness.postgres import Postgres
from harness.results import Row, report
from harness.trials.failover import trial

TARGET_S = 10


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Postgres()) as postgres:
        rows, times = asyncio.run(trial(Path(folder), postgres))
    for fault, taken in times.items():
        measure = f"{fault.replace('_', ' ')}: longest time until all play on"
        rows.append(Row(measure, f"{max(taken):.1f} s", f"{TARGET_S} s", max(taken) <= TARGET_S))
    report(rows)


if __name__ == "__main__":
    main()
