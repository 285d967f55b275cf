"""Spoilt bodies, paths and queries for every HTTP route, and spoilt files for the table reader."""

import json
import re
from urllib.parse import quote

from starlette.routing import Route

from harness.decks import deck
from potion_server.web.app import create_app
from tests.sheets.files import unzipped, xlsx, zipped
from tests.trials.mangling import ODD_NUMBERS, ODD_TEXTS, mangled_bytes, mangled_json

REQUESTS_PER_ROOM = 60
TABLE_SETTINGS = {"game": "fast", "level": "to-5", "colour": True, "claim": "call", "deal_every_ms": 100}
SETTINGS = (
    TABLE_SETTINGS,
    {"game": "slow", "potions": 3, "time_limit_ms": 1000, "bots": ["sharp"], "table_size": 2},
    {"deck": deck("7/2g:5 9/3o", "4b 3y 2r 5y 2r"), "shuffle": False, "floor_ms": 5000, "glow": False},
    {"deck": deck("9-_=5 _-_=0 4+_=7", "4 0 3 3 3"), "level": "number-7", "pairs_only": True, "brisk": True},
    {"children_start": True, "language": "ru", "faces": "dots", "sound": False, "table_size": "auto"},
    {"warm_up": True, "even": True, "level": "auto", "routine_ms": 180_000},
)
_ROOM = "/api/rooms/{code}"
# Good bodies for each route that is not a GET or a DELETE. A route that is missing here fails the trial.
BODIES = {
    "/api/rooms": [{"name": "Owls", "settings": each} for each in SETTINGS],
    "/api/practice": [{"settings": each, "shared": False} for each in SETTINGS],
    "/api/keys": [{"name": "laptop"}],
    "/api/teachers": [{"name": "Ms Lee"}],
    "/api/teachers/{teacher}/link": [{}],
    "/api/signout": [{}],
    "/api/server/address": [{"address": "127.0.0.1"}],
    "/api/rosters/read": [["Uma", "Teo"]],
    "/api/decks/read": [["potion", 7, 2]],
    _ROOM: [{"name": "Owls", "locked": False, "settings": each} for each in SETTINGS],
    f"{_ROOM}/commands": [{"do": do, "table": 1} for do in ("start", "deal", "pause", "resume", "end")],
    f"{_ROOM}/tables/{{table}}": [TABLE_SETTINGS],
    f"{_ROOM}/players/{{player}}": [
        {"name": "Uma", "picture": "owl"},
        {"removed": True},
        {"table": 2},
        {"step": "tens"},
    ],
    f"{_ROOM}/routine": [{"stage": stage} for stage in ("warm_up", "warm_up", "race", "finale", None)],
    f"{_ROOM}/requests/{{request}}": [{"approve": True}],
    f"{_ROOM}/release": [{"player": 1}],
    f"{_ROOM}/roster": [{"names": ["Uma", "Тео"]}],
    f"{_ROOM}/roster/preview": [["Uma", "Teo"]],
    f"{_ROOM}/roster/checked": [
        {"rows": [{"name": "Uma", "key": ":Uma", "player": 1}], "remove": [2], "next_player": 3}
    ],
    f"{_ROOM}/seating": [{"by": "shuffle"}, {"by": "alike"}],
    f"{_ROOM}/practise": [{"table": 1}, {"step": "add-within-5"}],
    f"{_ROOM}/lessons": [{}],
    f"{_ROOM}/teacher-seat": [{}],
    f"{_ROOM}/stand-in": [{}],
    f"{_ROOM}/move-up": [{"name": "Hawks"}],
    f"{_ROOM}/players/{{player}}/move": [{"to": "123456", "picture": "owl"}],
    "/api/class-files": [["Uma", "Teo"]],
    "/api/server/restore": [["Uma", "Teo"]],
    "/api/server/copies/{copy}/restore": [{}],
}
PAGE_QUERIES = {"language": "ru", "paper": "letter", "sections": "child", "code": "123456", "token": "x"}
REPORT_QUERIES = {"lesson": "1", "round": "1", "from": "2020-01-01", "to": "2100-01-01", "tz": "Asia/Tokyo"}
ODD_IN_A_URL = (*ODD_NUMBERS, *ODD_TEXTS, "9" * 5000, "0001-01-01", "9999-12-31", "Asia", "last", "all")

POTIONS = [
    ["Kind", "Number", "Count", "Colour", "Points"],
    ["potion", 7, 2, "green", 5],
    ["potion", 9, 3, "orange", 8],
]
CARDS = [["card", value, "", colour, ""] for value, colour in ((4, "blue"), (3, "yellow"), (2, "red"))]
CHILDREN = [["№", "Фамилия", "Имя", "Class"], [1, "Иванова", "Аня", "1A"], [2, "O'Neil", "Teo", "1A"]]
ODD_CELLS = (
    "",
    "0",
    "-1",
    "1e999",
    "9" * 30,
    "7,5",
    "=1+1",
    "#REF!",
    '"',
    "a\nb",
    "\u202e",
    "٣",
    "x" * 5000,
    "Name",
    "card",
)


def routes():
    served = [route for route in create_app(None).routes if isinstance(route, Route)]
    served = [route for route in served if route.path != "/api/server/quit"]  # it reads no body
    return [(method, route.path_format) for route in served for method in sorted(route.methods - {"HEAD"})]


async def fuzz_routes(client, tally, rng, count):
    every_route = routes()
    with_body = [route for route in every_route if route[0] not in ("GET", "DELETE")]
    tally.faults += [f"no example body for {path}" for _, path in with_body if path not in BODIES]
    turns = every_route + 3 * with_body
    room, tablets = None, []
    for n in range(count):
        if len(tally.faults) > 10:
            return
        if n % len(turns) == 0:
            rng.shuffle(turns)
        if room is None or n % REQUESTS_PER_ROOM == 0:
            for tablet in tablets:
                await tablet.close()
            room = await client.room(deal_every_ms=500, warm_up=rng.random() < 0.5)
            tablets = await room.tablets(3)
            for do in ("start", "end")[: rng.randrange(3)]:
                await room.do(do)
        method, form = turns[n % len(turns)]
        good, body = rng.choice(BODIES.get(form, [{}])), None
        if (method, form) in with_body:
            # A good body now and then moves the room into other states.
            body = mangled_json(good, rng) if rng.random() < 0.85 else json.dumps(good)
        await _ask(client, tally, method, _path(form, room.code, rng), body)
        if (method, form) in (("DELETE", _ROOM), ("POST", f"{_ROOM}/move-up")):
            room = None


async def fuzz_files(client, tally, rng, count):
    for _ in range(count):
        if len(tally.faults) > 10:
            return
        kind, rows = rng.choice((("decks", POTIONS + CARDS), ("rosters", CHILDREN)))
        await _ask(client, tally, "POST", f"/api/{kind}/read", _spoilt_file(rows, rng))


async def _ask(client, tally, method, path, body):
    async with tally.attempt((method, path, body)):
        response = await client.http.request(method, path, content=body)
        assert response.status_code < 500, response.status_code
        if response.is_error and path.startswith("/api/"):
            assert response.json()["message"]
        tally.refused += response.is_error
        tally.taken += not response.is_error


def _path(form, code, rng):
    def odd():
        return quote(str(rng.choice(ODD_IN_A_URL)), safe="")

    def part(found):
        return odd() if rng.random() < 0.1 else {"code": code, "level": "to-5"}.get(found[1], "1")

    good = (
        REPORT_QUERIES
        if "/report." in form or form.endswith(("/practise", "/parents.html"))
        else PAGE_QUERIES
    )
    names = rng.sample(list(good), rng.choice((0, 1, 1, 2)))
    query = "&".join(f"{name}={rng.choice((good[name], odd()))}" for name in names)
    return re.sub(r"\{(\w+)\}", part, form) + (query and f"?{query}")


def _spoilt_file(rows, rng):
    rows = [[rng.choice(ODD_CELLS) if rng.random() < 0.04 else cell for cell in row] for row in rows]
    if rng.random() < 0.8:
        delimiter, ending = rng.choice(",;\t|"), rng.choice(("\n", "\r\n", "\r"))
        text = ending.join(delimiter.join(map(str, row)) for row in rows)
        data = text.encode(rng.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1251")), errors="replace")
        return mangled_bytes(data, rng) if rng.random() < 0.7 else data
    parts = unzipped(xlsx(*rows))
    name, how = rng.choice(sorted(parts)), rng.random()
    if how < 0.2:
        return mangled_bytes(zipped(parts), rng)
    if how < 0.5:
        # Sizes, indexes and cell addresses that a reader might trust.
        digits = rng.choice(list(re.finditer(rb"\d+", parts[name])))
        lie = rng.choice((b"0", b"-1", b"1048576", b"9" * 12))
        parts[name] = parts[name][: digits.start()] + lie + parts[name][digits.end() :]
    elif how < 0.53:
        parts[name] = parts[name].replace(b">", b">" + b"<a/>" * rng.choice((10**4, 10**7)), 1)
    else:
        parts[name] = mangled_bytes(parts[name], rng)
    return zipped(parts)
