"""Ten minutes of rooms made, played and ended, as sockets come and go: `python -m bench.soak`."""

import asyncio
import tempfile

from harness.results import print_table, report
from harness.trials.soak import SAMPLES, SOAK_S, flatness_rows, trial


def main():
    with tempfile.TemporaryDirectory() as folder:
        rows, readings = asyncio.run(trial(folder))
    timed = [(n * SOAK_S // (SAMPLES + 1), *reading.values()) for n, reading in enumerate(readings, start=1)]
    print_table(("seconds", *readings[0]), timed)
    report(rows + flatness_rows(readings))


if __name__ == "__main__":
    main()
