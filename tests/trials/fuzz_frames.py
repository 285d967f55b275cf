"""Spoilt frames on real sockets, in rounds that are being played."""

from contextlib import suppress

import msgpack
import websockets

from harness.tablet import hand_for, right_shout
from tests.trials.mangling import mangled_frame

# Under a seat's limit of moves, so that a frame which still makes sense reaches the rules.
FRAMES_PER_SOCKET = 80
SOCKETS_PER_ROOM = 4
GAMES = (
    {"warm_up": True, "even": True, "level": "auto"},
    {},
    {"claim": "call", "even": True},
    {"game": "slow", "warm_up": True},
    {"claim": "call", "hide_scores": True},
    {"colour": True, "bots": ["sharp"], "children_start": True},
)
JOIN = {
    "type": "join",
    "protocol": 1,
    "name": "Uma",
    "picture": "owl",
    "beside": 1,
    "lesson": 1,
    "language": "ru",
}


def good_answer(task, rng):
    if not (task and task["n"]):
        return {"n": 1, "cards": [1, 2], "took_ms": 900.5}
    return {"n": task["n"], "cards": hand_for(task, right=rng.random() < 0.3), "took_ms": 900.5}


def good_message(view, task, id, rng):
    cards = [card["id"] for card in view["cards"]] or [0]
    claim = right_shout(view) or {"number": 7, "potion": 0, "cards": cards[:2], "seen": view["version"]}
    fields = {
        "shout": {"id": id, **claim, "at": view["at"]},
        "call": {"id": id, **claim, "at": view["at"]},
        "flip": {"id": id, "card": rng.choice(cards)},
        "brew": {"id": id, "number": claim["number"], "potion": claim["potion"]},
        "pass": {"id": id},
        "answer": {"id": id, **good_answer(task, rng)},
        "pong": {"n": 1},
        "clear": {"at": view["at"]},
        "refresh": {},
        "again": {},
        "beside": {"picture": "fox"},
        "pair": {"picture": "owl"},
        "book": {"open": rng.random() < 0.5},
        "unwrap": {"player": 1},
        "wear": {"thing": "crown-red", "on": True, "player": 1},
        "join": JOIN,
    }
    kind = rng.choice(
        [*fields, "shout", "shout", "call", "flip", *["answer"] * (12 if task and task["n"] else 0)]
    )
    return {"type": kind, **fields[kind]}


async def fuzz_frames(client, tally, rng, count):
    for batch in range(count // FRAMES_PER_SOCKET):
        if len(tally.faults) > 10:
            return
        if batch % SOCKETS_PER_ROOM == 0:
            game = GAMES[batch // SOCKETS_PER_ROOM % len(GAMES)]
            room = await client.room(**game, table_size=None, deal_every_ms=100)
        sent = []
        async with tally.attempt(sent):
            await _spoilt_join(room, tally, rng, sent)
            # The first socket of a room speaks in the lobby, and the others in a round.
            await _spoilt_play(room, tally, rng, sent, in_play=batch % SOCKETS_PER_ROOM > 0)


async def _spoilt_join(room, tally, rng, sent):
    stranger = await room.connect()
    sent.append(mangled_frame(JOIN | rng.choice(({}, {"token": "lost"})), rng))
    await stranger.socket.send(sent[-1])
    answer = await stranger.wait(lambda: stranger.received)
    tally.refused += answer[0]["type"] == "error"
    tally.taken += answer[0]["type"] != "error"
    await stranger.close()


async def _owe_a_cork(room, tablet):
    """A rival comes, and stays until the tablet has won a potion."""
    rival = await room.tablet()
    while tablet.view["phase"] == "playing" and not tablet.me()["corks"]:
        if shout := right_shout(await tablet.fresh()):
            if tablet.view["claim"] == "call":
                await tablet.move("call", **shout)
            await tablet.move("shout", **shout)
        else:
            await room.client.http.post(f"{room.path}/commands", json={"do": "deal"})
    await rival.close()


async def _spoilt_play(room, tally, rng, sent, in_play):
    tablet = await room.tablet()
    if in_play:
        for do in ("end", "start", *["deal"] * 5):
            await room.client.http.post(f"{room.path}/commands", json={"do": do})
        if (await tablet.fresh())["even"]:
            await _owe_a_cork(room, tablet)
    for n in range(FRAMES_PER_SOCKET):
        message = good_message(tablet.view, tablet.task, str(n), rng)
        # A good frame now and then moves the table into other states.
        sent[:] = [mangled_frame(message, rng) if rng.random() < 0.8 else msgpack.packb(message)]
        await tablet.socket.send(sent[0] if rng.random() < 0.99 else repr(sent[0][:100]))
        if n % 8 == 7:
            # The socket must still be served. This also lets the table move on between frames.
            await tablet.verdict(await tablet.send_move("flip", card=-1))
            assert await tablet.move("answer", n=0, cards=[]) in ("refused stale", "refused too_fast")
    errors = [error["error"] for error in tablet.of_type("error")]
    assert "table_failed" not in errors
    tally.refused += len(errors)
    tally.taken += FRAMES_PER_SOCKET - len(errors)
    with suppress(websockets.ConnectionClosed):
        await tablet.close()
