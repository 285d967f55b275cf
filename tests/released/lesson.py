"""One lesson that draws every message and JSON answer from a server, and fills their lists and objects.

It uses only what the docs promise, and waits for each state, so that no field is seen by luck.
"""

import re
from collections import defaultdict

DECK_FILE = """kind,number,count,colour,points
potion,7,2,green,20
potion,99,2,orange,
card,4,,blue,
card,3,,yellow,
"""


class Witness:
    """Keeps all that the server says, by kind."""

    def __init__(self, server):
        self.heard = defaultdict(list)
        self._tablets = []
        for http in (server.http, server.stranger):
            http.event_hooks = {"response": [self._note_answer]}

    async def tablet(self, room, **join):
        return await (await self.connect(room)).join(**join)

    async def connect(self, room):
        self._tablets.append(await room.connect())
        return self._tablets[-1]

    async def look(self, room):
        """The room as every tablet, the teacher and the wall have it now."""
        for tablet in self._tablets:
            if tablet.view and not tablet.closed:
                await tablet.fresh()
        for socket in ("live", "projector"):
            self.heard[f"socket {socket}"].append(await room.live(socket=socket))
        return self.heard["socket live"][-1]

    async def send_tablets_home(self):
        while self._tablets:
            tablet = self._tablets.pop()
            await tablet.close()
            for message in tablet.received:
                self.heard[f"tablet {message['type']}"].append(message)

    async def _note_answer(self, response):
        if response.headers.get("content-type", "").startswith("application/json"):
            await response.aread()
            route = re.sub(r"/\d+", "/{id}", re.sub(r"/\d{6}\b", "/{code}", response.url.path))
            self.heard[f"{response.request.method} {route} {response.status_code}"].append(response.json())


async def hear_a_lesson(server):
    """The server's clock must stand still until it is advanced."""
    witness = Witness(server)
    parts = (_shouting, _calling, _slow_game_with_a_pair, _seating, _tasks, _routine, _new_year)
    for part in (*parts, _the_rest_of_the_api):
        await part(server, witness)
        await witness.send_tablets_home()
    return witness.heard


async def _shouting(server, witness):
    room = await server.staged_room("7/2g:20 9/2o 8/2p 6/2g", "4b 3y 1r 5y 2b", time_limit_ms=600_000)
    mia = await witness.tablet(room, name="Mia", picture="fox")
    bo = await witness.tablet(room, picture="owl")
    await bo.next("ping")
    await witness.look(room)
    await room.start(mia, bo, cards=4)

    # Mia's shout waits for Bo's tablet, whose own is the quicker.
    bo.answers, seen = False, bo.view
    server.clock.advance(1000)
    slower = await mia.send_move("shout", **mia.claim(7, "4 3"), at=seen["at"] + 950)
    await bo.next("probe")
    await mia.wait(lambda: mia.you["pending"])
    assert await bo.shout(7, "4 3", seen, at=seen["at"] + 900) == "brewed"
    assert await mia.verdict(slower) == "late"
    bo.answers = True
    await witness.look(room)

    assert await mia.shout(9, "1 5") == "wrong sum"
    assert await mia.shout(9, "1 5") == "refused muted"
    assert await bo.shout(50, "1 5") == "wrong no_such_potion"
    await witness.look(room)
    server.clock.advance(3000)
    await mia.until(lambda _: not mia.me()["muted"])
    server.clock.advance(20_000)
    await mia.until(lambda view: view["glow"])
    await witness.look(room)
    assert await mia.shout(6, "1 5") == "brewed"

    for command in ("pause", "resume", "end"):
        await room.do(command)
        await witness.look(room)
    await room.api("GET")
    await room.api("GET", "/report.json")


async def _calling(server, witness):
    room = await server.staged_room("7/2 9/2 9-_=5", "4 3 5 4", claim="call", bots=["gentle"], language="en")
    mia = await witness.tablet(room)
    await room.start(mia, cards=4)
    assert await mia.move("call", number=7, seen=mia.view["version"]) == "ok"
    await witness.look(room)
    assert await mia.shout(7, "4 3") == "brewed"
    await server.stranger.get(f"/join/{room.code}/door")
    await room.api("PATCH", body={"name": "Owls", "locked": True, "settings": {"potions": 5}})
    await room.do("end")


async def _slow_game_with_a_pair(server, witness):
    room = await server.staged_room("7/2 9/2 6/2 8/2", "4 3 5 4 1 5 4 4", game="slow")
    pair = await witness.tablet(room, picture="fox")
    await pair.send("pair", picture="owl")
    await pair.until(lambda _: pair.me()["partner"])
    await room.start(pair)

    async def turn(cards, move, **fields):
        await pair.until(lambda view: not view["turning_back"])
        for card in cards:
            assert await pair.move("flip", card=card) == "ok"
        verdict = await pair.move(move, **fields)
        await witness.look(room)
        server.clock.advance(2000)
        return verdict

    assert await turn((1, 2), "brew", number=7) == "brewed"
    assert await turn((3, 4), "pass") == "ok"
    for _ in range(3):
        assert await turn((3, 5), "brew", number=9) == "wrong sum"
    await room.do("end")
    await room.api("GET", "/report.json")
    await room.api("PATCH", body={"settings": {"deck": None}, "everywhere": True})
    await witness.look(room)
    await room.api("POST", "/practise", {})
    await room.do("end")
    await room.api("POST", "/practise", {"table": 1})
    await room.do("end")


async def _seating(server, witness):
    room = await server.room("Owls")
    await server.stranger.get(f"/join/{room.code}/door")
    await room.api("POST", "/roster", {"names": ["Lev"]})
    preview = (await server.http.post(f"{room.path}/roster/preview", content="Name,Role\nLev,pupil")).json()
    await room.api("POST", "/roster/checked", {"rows": [], "next_player": preview["next_player"]})
    async with room.watching() as page:
        await page.recv()
        await server.stranger.get(f"/join/{room.code}/door?names=1")
    mia, bo = await witness.tablet(room, picture="fox"), await witness.tablet(room, picture="owl")
    await mia.send("beside", picture="owl")
    await mia.wait(lambda: mia.you["beside"])

    asking = await witness.connect(room)
    await asking.send("join", protocol=1, picture="owl")
    await asking.next("waiting")
    await server.stranger.get("/old-browser", params={"code": room.code})
    (request,) = (await witness.look(room))["requests"]
    await room.api("POST", f"/requests/{request['id']}", {"approve": False})
    await asking.next("error")
    await room.api("DELETE", "/notices")

    for by in ("shuffle", "alike"):
        await room.api("POST", "/seating", {"by": by})
    await room.api("PATCH", f"/players/{bo.player}", {"name": "Bo", "table": 2})
    own = {"game": "fast", "level": "to-5", "colour": True, "claim": "call", "deal_every_ms": 3000}
    await room.api("PUT", "/tables/2", own)
    await room.api("POST", "/teacher-seat")
    mistaken = await witness.tablet(room, picture="bee")
    await mistaken.send("leave")
    await mistaken.next("error")
    await bo.close()
    await room.live(lambda live: any(player["help"] for player in live["players"]))
    await witness.look(room)
    await room.api("GET")
    await room.api("POST", "/release", {"player": bo.player})
    await room.api("DELETE", f"/players/{bo.player}")
    await room.api("POST", "/lessons")
    await room.refusal("POST", "/commands", {"do": "pause"})
    await room.api("DELETE")
    await room.refusal("GET")
    await server.stranger.get(f"/join/{room.code}/door")


async def _tasks(server, witness):
    room = await server.staged_room("7/2 9/2 6/2", "4 3 5 4 1 5", warm_up=True, even=True)
    mia, bo = await witness.tablet(room), await witness.tablet(room)
    for _ in range(2):
        assert await mia.answer(right=False) == "wrong sum"
    assert await mia.answer(took_ms=900) == "brewed"
    # A child's first tasks have no given number.
    while mia.task["potion"]["given"] is None:
        await mia.answer()
    assert await mia.answer(right=False) == "wrong sum"
    await room.api("PATCH", f"/players/{bo.player}", {"step": "one-less"})
    await witness.look(room)

    await room.start(mia, bo, cards=4)
    assert await mia.shout(7, "4 3") == "brewed"
    await mia.until_task(lambda task: task["why"] == "cork")
    assert await mia.shout(9, "5 4") == "refused corking"
    await witness.look(room)
    assert await mia.answer() == "brewed"
    await room.do("end")
    await room.api("GET", "/progress.json")
    await room.api("POST", "/practise", {"step": "one-less"})
    await room.do("end")

    await mia.send("book")
    await mia.next("wardrobe")
    await mia.send("unwrap")
    await mia.next("wardrobe", 1)
    await witness.look(room)


async def _routine(server, witness):
    room = await server.room(routine_ms=300_000)
    mia = await witness.tablet(room)
    await room.refusal("PUT", "/routine", {"stage": "race"})
    for stage in ("warm_up", "race", "finale"):
        await room.api("PUT", "/routine", {"stage": stage})
        await witness.look(room)
    await mia.until_task(lambda task: task["finale"])
    await room.api("PUT", "/routine", {"stage": None})


async def _new_year(server, witness):
    room, other = await server.room("Owls"), await server.room("Bees")
    await room.api("POST", "/roster", {"names": ["Mia", "Bo"]})
    for method in ("POST", "GET", "DELETE"):
        await room.api(method, "/stand-in")
    await room.api("POST", "/players/1/move", {"to": other.code})
    await room.api("DELETE", "/players/1")
    await room.api("POST", "/move-up", {"name": "Hawks"})
    for saving, opening in (
        (f"{other.path}/class-file", "/api/class-files"),
        ("/api/server/backup", "/api/server/restore"),
    ):
        await server.http.post(opening, content=(await server.http.get(saving)).content)
    await server.api("GET", "/api/server/copies")


async def _the_rest_of_the_api(server, witness):
    await server.stranger.get("/check")
    for path in (
        "/healthz",
        "/texts?sections=picture",
        "/api/rooms",
        "/api/server",
        "/api/steps",
        "/api/levels",
    ):
        await server.api("GET", path)
    await server.stranger.get("/api/rooms")
    await server.http.post("/api/rooms", json={"settings": {"level": "none"}})
    # A server on loopback has no address to pick, so only the refusal can be heard.
    await server.http.put("/api/server/address", json={"address": "127.0.0.1"})
    await server.http.post("/api/rosters/read", content="Mia\nBo\n")
    await server.http.post("/api/decks/read", content=DECK_FILE)
    await server.api("POST", "/api/practice", {"shared": True})

    key = await server.api("POST", "/api/keys", {"name": "script"})
    await server.api("GET", "/api/keys")
    await server.api("DELETE", f"/api/keys/{key['id']}")
    teacher = await server.api("POST", "/api/teachers", {"name": "Ms Lee"})
    await server.api("GET", "/api/teachers")
    await server.api("POST", f"/api/teachers/{teacher['id']}/link")
    await server.api("DELETE", f"/api/teachers/{teacher['id']}")
    await server.api("POST", "/api/signout")
