"""The heavy requests. Each is given a teacher's client and the school, and checks the answer that it gets."""

import asyncio
import sys
from contextlib import AsyncExitStack, suppress
from functools import cache

import httpx
import websockets

from harness.client import AS_TEACHER, Room
from harness.decks import deck
from potion_engine.cards import MAX_POTIONS
from potion_server.runtime.limits import MAX_BODY_BYTES, MAX_HEAD_BYTES, MAX_SEATS, MAX_VALUES
from potion_server.sheets.reader import MAX_FILE_BYTES
from potion_server.sheets.table import MAX_FILLED_CELLS, MAX_ROWS
from potion_server.sheets.writer import write_xlsx

PAGES = 200
_CARDS = [*range(1, 100)] * 6 + [100]
_STUCK = deck("300/3 " * MAX_POTIONS, " ".join(map(str, _CARDS)))


@cache
def files():
    """Made beforehand, or the making would count as the class's wait."""
    columns = MAX_FILLED_CELLS // MAX_ROWS
    rows = [["Name", *(f"Note {n}" for n in range(1, columns))]]
    rows += [[f"Anna Berg{n}", *[f"{n} {'x' * 35}"] * (columns - 1)] for n in range(MAX_ROWS - 1)]
    deck_rows = [
        "kind,number,count",
        *["potion,300,3"] * MAX_POTIONS,
        *(f"card,{value}," for value in _CARDS),
    ]
    return {
        "deck": "\n".join(deck_rows).encode(),
        "csv": "\n".join(map(",".join, rows)).encode()[:MAX_FILE_BYTES],
        "xlsx": write_xlsx({"Class": rows}),
        "marks": ("Anna" + "\u0301\u0316" * 200 + "\n").encode() * (MAX_FILE_BYTES // 805),
    }


async def ask(client, method, path, expected=(200,), **request):
    """The body is left packed, since unpacking it here would count as the class's wait."""
    async with client.http.stream(method, path, **{"timeout": 120, **request}) as answer:
        assert answer.status_code in expected, (path, await answer.aread())
        async for _ in answer.aiter_raw():
            pass


def getting(path, at_once=1):
    async def get(client, school):
        await asyncio.gather(*(ask(client, "GET", path.format(**school._asdict())) for _ in range(at_once)))

    return get


def erasing(path):
    async def erase(client, school):
        await ask(client, "DELETE", path.format(**school._asdict()))
        while (await client.api("GET", "/api/server"))["erasing"]:
            await asyncio.sleep(0.5)

    return erase


async def nothing(client, school):
    await asyncio.sleep(5)


def stuck_tables(tables):
    async def start(client, school):
        room = await client.room(game="slow", deck=_STUCK, table_size=4, bots=["sharp"] * 3)
        tablets = await room.tablets(4 * tables)
        # One child stays at each, since unpacking every view here would count as the class's wait.
        staying = {(await tablet.fresh())["table"]: tablet for tablet in tablets}.values()
        await asyncio.gather(*(tablet.close() for tablet in tablets if tablet not in staying))
        await room.do("start")
        for tablet in staying:
            while tablet.view["phase"] != "over":
                await asyncio.sleep(0.1)
            await tablet.close()

    return start


async def most_tables(client, school):
    room = await client.room(deck=_STUCK, table_size=2)
    for _ in range(MAX_SEATS):
        await (await room.tablet()).close()
    await room.do("start")
    await room.do("end")


async def decks_given_up(client, school):
    for _ in range(2):
        with suppress(httpx.TimeoutException):
            await ask(client, "POST", "/api/decks/read", content=files()["deck"], timeout=0.2)
    await ask(client, "POST", "/api/decks/read", content=files()["deck"])


async def class_lists(client, school):
    # A list this long is read to its end, and may then be refused for its length.
    uploads = (files()[kind] for kind in ("csv", "xlsx", "marks"))
    read = (200, 400, 409, 413)
    paths = ("/api/rosters/read", f"/api/rooms/{school.year}/roster/preview")
    for each in uploads:
        await asyncio.gather(*(ask(client, "POST", path, read, content=each) for path in paths))


async def long_texts(client, school):
    marks = "a" + "\u0301\u0316" * (MAX_BODY_BYTES // 4 - 10)
    await ask(client, "POST", "/api/rooms", (400,), content=f'{{"name": "{marks}"}}'.encode())
    await ask(
        client, "POST", "/api/rooms", (413,), content=b"[" + b"[]," * (MAX_BODY_BYTES // 3 - 2) + b"[]]"
    )
    await ask(client, "GET", "/texts", headers={"accept-language": "," * (MAX_HEAD_BYTES - 1000)})
    room = await client.room()
    for names in ([""] * (MAX_VALUES - 2), ["\u200b" * 1000] * 80):
        await ask(client, "POST", f"{room.path}/roster", (200, 409), json={"names": names})


async def practice(client, school):
    room = Room(client, school.decade)
    tablet = await room.tablet()
    await ask(client, "POST", f"{room.path}/seating", json={"by": "alike"})
    await ask(client, "POST", f"{room.path}/practise?lesson=all")
    await tablet.close()


def opening_pages(codes_of):
    async def open_pages(client, school):
        async with AsyncExitStack() as opened:
            for code in codes_of(school):
                url = f"ws://127.0.0.1:{client.port}/api/rooms/{code}/live"
                page = websockets.connect(url, additional_headers=AS_TEACHER, proxy=None)
                await (await opened.enter_async_context(page)).recv()
            await asyncio.sleep(3)

    return open_pages


async def backup(client, school):
    command = ["-m", "potion_server", "backup", school.folder / "backup", "--data", school.folder]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdout=asyncio.subprocess.DEVNULL
    )
    assert await process.wait() == 0


# In this order: a class is opened before its report is asked for, and erased last.
HEAVY = {
    "nothing": nothing,
    "a slow table that is stuck, with 595 cards": stuck_tables(1),
    "twelve such tables": stuck_tables(12),
    "seat 200 at 100 tables, and start them with that deck": most_tables,
    "upload that deck, giving up twice": decks_given_up,
    "read and preview class lists at the limits of size, rows and cells": class_lists,
    "a name, a body, headers and a list of names, each at its limit": long_texts,
    "list all classes": getting("/api/rooms"),
    "open a class with 1,000 lessons": getting("/api/rooms/{decade}"),
    "open a class of 200, each with 1,200 verdicts": getting("/api/rooms/{crowd}"),
    "print its pictures": getting("/api/rooms/{crowd}/pictures.html"),
    "sum up 100 lessons, and print parents' sheets": getting("/api/rooms/{year}/parents.html"),
    "eight reports on 100 lessons at once": getting("/api/rooms/{year}/report.json", at_once=8),
    "a report on 1,000 lessons": getting("/api/rooms/{decade}/report.json"),
    "the same as a workbook": getting("/api/rooms/{decade}/report.xlsx"),
    "seat by results, and practise on 1,000 lessons": practice,
    "open 200 teachers' pages": opening_pages(lambda school: school.small[:PAGES]),
    "200 pages on one class": opening_pages(lambda school: school.small[:1] * PAGES),
    "a backup": backup,
    "erase a child": erasing("/api/rooms/{year}/players/1"),
    "erase a class with 100 lessons": erasing("/api/rooms/{year}"),
    "erase a class with 1,000 lessons": erasing("/api/rooms/{decade}"),
}
