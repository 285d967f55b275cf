"""Ctrl-C while a tablet has stopped reading: `python -m bench.trials.stopping`."""

import asyncio
import tempfile
import time

from harness.process import server_process
from harness.results import Row, none_of, report

RUNS = 5
TARGET_S = 3


async def stop_beside_a_stalled_tablet(folder):
    """Returns the exit status, the seconds that it took, and the server's output."""
    async with server_process(folder) as (process, client):
        room = await client.staged_room("300/2", "1 " * 400)
        stalled = await room.tablet(name="Zenobia")
        stalled.socket.transport.pause_reading()
        await room.start(cards=300)
        began = time.perf_counter()
        status = await process.interrupt()
        took_s = time.perf_counter() - began
        stalled.socket.transport.abort()
        return status, took_s, process.output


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
