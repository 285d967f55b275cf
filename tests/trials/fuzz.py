"""Spoilt input for all that reads it, under caps on time and memory: `python -m tests.trials.fuzz`."""

import asyncio
import tempfile
from random import Random

from harness.chromium import launch_chromium
from harness.process import server_process
from harness.results import Row, report
from harness.trials import classroom
from tests.trials.caps import Tally
from tests.trials.fuzz_codec import fuzz_codec, real_messages, renderer_pids
from tests.trials.fuzz_frames import fuzz_frames
from tests.trials.fuzz_http import fuzz_files, fuzz_routes

FRAMES, REQUESTS, FILES, CODEC_FRAMES = 30_000, 8000, 4000, 100_000


async def server_trial(folder, frames=FRAMES, requests=REQUESTS, files=FILES, seed=0, **options):
    parts = (
        ("frames", fuzz_frames, frames),
        ("HTTP", fuzz_routes, requests),
        ("table reader", fuzz_files, files),
    )
    rows = []
    async with server_process(folder, **options) as (process, client):
        for name, fuzz, count in parts:
            tally = Tally(name)
            async with tally.memory_capped(process.pid):
                try:
                    await fuzz(client, tally, Random(seed), count)
                except Exception as error:
                    # What went wrong before this is the likely cause, and must still be reported.
                    tally.faults.append(f"the trial could not go on: {error!r}")
            rows += tally.rows()
        alive = process.running and (await client.http.get("/healthz")).is_success
        return [
            *rows,
            Row("the server still answers", alive, "True", alive),
            classroom.log_row(process.output),
        ]


async def codec_trial(browser, page, client, frames=CODEC_FRAMES, seed=0):
    tally = Tally("browser's codec")
    await page.goto(f"{client.url}/healthz")
    async with tally.memory_capped(*await renderer_pids(browser)):
        await fuzz_codec(page, await real_messages(client), tally, Random(seed), frames)
    return tally.rows()


async def trial(folder):
    rows = await server_trial(folder)
    async with server_process(folder) as (_, client), launch_chromium() as browser:
        return rows + await codec_trial(browser, await browser.new_page(), client)


def main():
    with tempfile.TemporaryDirectory() as folder:
        report(asyncio.run(trial(folder)))


if __name__ == "__main__":
    main()
