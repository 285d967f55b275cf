"""Ctrl-C while a tablet has stopped reading: `python -m bench.stopping`."""

import asyncio
import tempfile

from harness.results import Row, none_of, report
from harness.trials.stopping import stop_beside_a_stalled_tablet

RUNS = 5
TARGET_S = 3


def main():
    with tempfile.TemporaryDirectory() as folder:
        runs = [asyncio.run(stop_beside_a_stalled_tablet(folder)) for _ in range(RUNS)]
    longest = max(took_s for _, took_s, _ in runs)
    report(
        [
            Row(f"longest of {RUNS} exits", f"{longest:.1f} s", f"{TARGET_S} s", longest <= TARGET_S),
            none_of("unclean exits", [output for status, _, output in runs if status]),
        ]
    )


if __name__ == "__main__":
    main()
