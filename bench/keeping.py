"""September and backups, on a class with a year of daily lessons: `python -m bench.keeping`.

All the while a child of another class answers tasks, and their longest wait is noted.
"""

import asyncio
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from harness.client import Room
from harness.process import server_process
from harness.results import print_table
from harness.term import YEAR, store_term
from potion_server.storage.copies import DAILY_KEPT, FOLDER
from potion_server.storage.database import FILE_NAME, Database, copy_database

PATIENCE_S = 300
BETWEEN_ANSWERS_S = 0.05


async def keep_answering(tablet, waits):
    while True:
        await tablet.until_task()
        began = time.perf_counter()
        await tablet.answer()
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(BETWEEN_ANSWERS_S)


async def measure(folder, code):
    rows, waits = [], []
    async with server_process(folder) as (_, client):

        async def timed(name, method, path, until_erased=False, **request):
            waits.clear()
            began = time.perf_counter()
            answer = await client.http.request(method, path, timeout=PATIENCE_S, **request)
            assert answer.is_success, answer.text
            while until_erased and (await client.api("GET", "/api/server"))["erasing"]:
                await asyncio.sleep(0.1)
            took_s, size = time.perf_counter() - began, len(answer.content) / 1e6
            longest = f"{max(waits) * 1000:.0f} ms" if waits else ""
            rows.append((name, f"{took_s:.1f} s", f"{size:.1f} MB" if size > 0.1 else "", longest))
            return answer

        year, other = Room(client, code), await client.room(warm_up=True)
        # As they would be by now, had they been played one by one.
        while (await client.http.get(f"{year.path}/progress.json", timeout=PATIENCE_S)).json()["summing_up"]:
            await asyncio.sleep(5)
        answering = asyncio.create_task(keep_answering(await other.tablet(picture="pig"), waits))
        backup = await timed("save a backup", "GET", "/api/server/backup")
        saved = await timed("save the class to a file", "GET", f"{year.path}/class-file")
        await timed("move a child", "POST", f"{year.path}/players/1/move", json={"to": other.code})
        await timed("erase a child, from five daily copies too", "DELETE", f"{year.path}/players/2", True)
        await timed("move the class up a year", "POST", f"{year.path}/move-up")
        await timed("open the class file", "POST", "/api/class-files", content=saved.content)
        answering.cancel()
        with suppress(asyncio.CancelledError):
            await answering
        await timed("restore the backup", "POST", "/api/server/restore", content=backup.content)
    return rows


def main():
    with tempfile.TemporaryDirectory() as name:
        live = Path(name) / FILE_NAME
        with closing(Database(live)) as database, database.engine.begin() as connection:
            code = store_term(connection, YEAR).code
        (copies := live.with_name(FOLDER)).mkdir()
        for day in range(1, DAILY_KEPT + 1):
            copy_database(live, copies / f"{live.stem}_2026-01-0{day}_08-00-00_daily{live.suffix}")
        print_table(("", "takes", "file", "the other child's longest wait"), asyncio.run(measure(name, code)))


if __name__ == "__main__":
    main()
