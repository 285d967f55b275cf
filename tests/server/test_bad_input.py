import json

import msgpack
import pytest

from harness.decks import deck
from potion_server.room import roster
from potion_server.runtime import limits

SHOUT = {"type": "shout", "id": "a", "number": 7, "cards": [1, 2], "seen": 1}


@pytest.mark.parametrize(
    ("frame", "error", "cause"),
    [
        ("text", "bad_frame", "binary"),
        (b"\xc1", "bad_frame", "msgpack"),
        (b"\x91" * 3000, "bad_frame", "msgpack"),
        (b"\xdd\xff\xff\xff\xff", "bad_frame", "msgpack"),
        (b"\x91" * 20 + b"\x01", "too_deep", "8"),
        (b"\0" * 5000, "frame_too_large", "4096"),
        ([1], "bad_message", "object"),
        ({"type": "dance"}, "bad_message", "dance"),
        ({**SHOUT, "number": "7"}, "bad_message", "number"),
        ({**SHOUT, "cards": [True, 2]}, "bad_message", "cards"),
        ({**SHOUT, "id": "x" * 33}, "bad_message", "id"),
        ({**SHOUT, "at": float("nan")}, "bad_message", "at"),
        ({"type": "join", "protocol": 1}, "already_joined", "joined"),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_a_bad_frame_gets_a_clear_error_and_the_game_goes_on(server, frame, error, cause):
    room = await server.staged_room("7/2", "4 3")
    mia = await room.tablet()
    await room.start(mia, cards=2)
    await mia.socket.send(frame if isinstance(frame, str | bytes) else msgpack.packb(frame))
    answer = await mia.next("error")
    assert answer["error"] == error
    assert cause in answer["message"]
    assert await mia.shout(7, "4 3", unknown_field=1) == "brewed"


@pytest.mark.parametrize(
    ("join", "error"),
    [
        ({"protocol": 2}, "bad_protocol"),
        ({"token": "guess"}, "bad_token"),
        ({"picture": "dragon"}, "no_such_picture"),
        ({"name": "x" * 61}, "name_too_long"),
    ],
)
async def test_a_refused_join_makes_no_seat(server, join, error):
    room = await server.room()
    assert await room.join_error(**join) == error
    assert (await room.api("GET"))["players"] == []


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{", 400, "JSON"),
        (b'{"name": "\xff"}', 400, "JSON"),
        (b"[]", 400, "object"),
        (b"[" * 100_000, 400, "nested"),
        (b" " * 300_000, 413, "256 KB"),
        (b'{"settings": {"speed": 1}}', 400, "speed"),
        (b'{"settings": {"level": "to-7"}}', 400, "to-10"),
        (b'{"settings": {"deal_every_ms": 99}}', 400, "100"),
        (b'{"settings": {"table_size": true}}', 400, "table_size"),
        (b'{"settings": {"deck": {"potions": [{"number": 7, "count": 4}], "cards": []}}}', 400, "count"),
        (
            json.dumps({"settings": {"colour": True, "deck": deck("7/2", "4 3")}}),
            400,
            "colour",
        ),
    ],
    ids=lambda value: repr(value)[:40],
)
async def test_a_bad_body_is_refused_with_its_cause(server, body, status, cause):
    response = await server.http.post("/api/rooms", content=body)
    assert response.status_code == status
    assert cause in response.json()["message"]


async def test_refusals_are_in_the_askers_language(server):
    response = await server.http.get("/api/rooms/000000", headers={"accept-language": "ru-RU,en;q=0.5"})
    assert response.json() == {"error": "no_such_room", "message": "Класса с таким кодом нет."}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("<b>Bo</b>", "<b>Bo</b>"),
        ("\u202eMia\x00\x1b", "Mia"),
        (" Anna\n\tB. ", "Anna B."),
        ("Zoe\u0308", "Zoë"),
        ("👩\u200d🚀 نور", "👩\u200d🚀 نور"),
    ],
)
async def test_names_stay_text_without_their_invisible_marks(server, typed, kept):
    assert (await (await server.room()).tablet(name=typed)).me()["name"] == kept


async def test_moves_past_a_seats_limit_are_refused_without_touching_other_seats(server, clock):
    mia, bo = await (await server.room()).tablets(2)
    sent = [await mia.send_move("pass") for _ in range(limits.MOVES_AT_ONCE + 1)]
    assert [await mia.verdict(id) for id in sent[-2:]] == ["refused not_playing", "refused too_fast"]
    assert await bo.move("pass") == "refused not_playing"
    clock.advance(1000)
    assert await mia.move("pass") == "refused not_playing"


async def test_a_flood_of_frames_or_a_huge_one_closes_the_socket(server):
    mia, bo = await (await server.room()).tablets(2)
    for _ in range(limits.FRAMES_AT_ONCE):
        await mia.send("pong", n=0)
    assert (await mia.next("error"))["error"] == "too_many_frames"
    await bo.socket.send(bytes(limits.MAX_SOCKET_MESSAGE_BYTES + 1))
    await bo.wait(lambda: bo.closed)


async def test_sockets_that_never_join_are_few_and_are_closed(server, clock, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNJOINED_PER_ADDRESS", 2)
    room = await server.room()
    idle = [await room.connect() for _ in range(3)]
    assert (await idle[2].next("error"))["error"] == "too_many_sockets"
    await idle[0].send("pass", id="a")
    assert (await idle[0].next("error"))["error"] == "join_first"
    clock.advance(limits.JOIN_WITHIN_MS)
    assert (await idle[1].next("error"))["error"] == "no_join"
    await idle[1].wait(lambda: idle[1].closed)
    await room.tablet()


async def test_seats_and_rooms_are_limited(server, monkeypatch):
    monkeypatch.setattr(roster, "MAX_SEATS", 1)
    monkeypatch.setattr("potion_server.storage.rooms.MAX_ROOMS", 1)
    room = await server.room()
    await room.tablet()
    assert await room.join_error() == "room_full"
    assert (await server.http.post("/api/rooms")).json()["error"] == "too_many_rooms"
