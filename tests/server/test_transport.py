import msgpack
import pytest
from websockets.frames import Frame, Opcode

from potion_server.protocol import frames
from potion_server.protocol.to_tablet import Complaint
from potion_server.runtime.limits import FRAMES_AT_ONCE, MOVES_AT_ONCE
from potion_server.web import tablet_socket, transport


@pytest.fixture(params=["direct", "plain ASGI"], autouse=True)
def kind(request, monkeypatch):
    if request.param != "direct":
        monkeypatch.setattr(tablet_socket, "transport_for", transport.Transport)
    return request.param


async def test_frames_of_every_size_pass_in_order(server, kind):
    room = await server.staged_room("7/2 9/2", "4 3 1")
    mia = await room.connect()
    await mia.send("join", protocol=1)
    assert await mia.move("pass") == "refused not_playing"
    (link,) = server.services.registry.loaded[room.code].attendance.holders
    assert isinstance(link._outlet, transport.DirectTransport) == (kind == "direct")

    await room.start(mia, cards=2)
    assert await mia.shout(7, "4 3") == "brewed"
    sizes = [*range(80, 130), 70_000, 65_000, 1]
    for size in sizes:
        link.send(Complaint("filler", "x" * size))
    await mia.next("error", len(sizes) - 1)
    assert [len(message["message"]) for message in mia.of_type("error")] == sizes


async def test_a_frame_is_decoded_once_and_charged_once(server, monkeypatch):
    mia = await (await server.room()).tablet(answers=False)
    decoded, decode = [], frames.decode
    monkeypatch.setattr(frames, "decode", lambda frame: decoded.append(frame) or decode(frame))
    all_that_is_left = FRAMES_AT_ONCE - 1
    for _ in range(all_that_is_left):
        await mia.send("refresh")
    await mia.next("error", all_that_is_left - MOVES_AT_ONCE - 1)
    assert {message["error"] for message in mia.of_type("error")} == {"too_many_tries"}
    assert len(decoded) == all_that_is_left

    await mia.send("refresh")
    await mia.wait(lambda: mia.of_type("error")[-1]["error"] == "too_many_frames")


async def test_what_follows_a_request_waits_for_it_however_it_is_framed(server):
    mia = await (await server.room()).connect()
    in_parts = msgpack.packb({"type": "beside", "picture": "owl"})
    await mia.send("join", protocol=1)
    await mia.socket.send([in_parts[:5], in_parts[5:]])
    await mia.socket.send("text")
    await mia.send("again")
    await mia.next("error", 2)
    assert [each["error"] for each in mia.of_type("error")] == [
        "no_such_player",
        "bad_frame",
        "teacher_starts",
    ]


def on_the_wire(message, opcode=Opcode.BINARY, fin=True):
    payload = message if isinstance(message, bytes) else msgpack.packb(message)
    return Frame(opcode, payload, fin).serialize(mask=True)


def passing(id):
    return on_the_wire({"type": "pass", "id": id})


@pytest.mark.parametrize("cut", [None, 1, 4, 9, len(passing("a")) + 3])
async def test_frames_are_read_wherever_the_network_cuts_them(server, cut):
    room = await server.room()
    mia = await room.tablet(answers=False)
    (link,) = server.services.registry.loaded[room.code].attendance.holders
    protocol = link._outlet._socket.scope["extensions"][transport._EXTENSION]
    long = on_the_wire({"type": "pass", "id": "c", "filler": "x" * 200})
    sent = passing("a") + on_the_wire(b"", Opcode.PING) + passing("b") + long + passing("d")
    for piece in filter(None, (sent[:cut], sent[cut or len(sent) :], passing("e"))):
        protocol.data_received(piece)
    await mia.next("verdict", 4)
    assert [each["id"] for each in mia.of_type("verdict")] == [*"abcde"]


@pytest.mark.parametrize(
    "before",
    [
        Frame(Opcode.BINARY, b"\x80").serialize(mask=False),
        on_the_wire(b"\x80", fin=False),
        on_the_wire(b"", Opcode.CLOSE),
    ],
    ids=["a frame with no mask", "half a message", "a close"],
)
async def test_no_move_is_taken_after_what_ends_a_socket(server, before):
    room = await server.room()
    mia = await room.tablet(answers=False)
    mia.socket.transport.write(before + passing("a"))
    await mia.wait(lambda: mia.closed)
    assert not server.services.registry.loaded[room.code].attendance.seats[mia.player].verdicts.get("a")
