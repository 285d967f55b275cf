"""The browser's codec, against Python's msgpack."""

import random

import msgpack
import pytest

ROUND_TRIP = """async (frames) => {
  const { decode, encode, MsgpackError } = await import("/static/shared/msgpack.js");
  return frames.map((hex) => {
    const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    let value;
    try {
      value = decode(bytes);
    } catch (error) {
      if (error instanceof MsgpackError) return null;
      throw error;
    }
    return Array.from(encode(value), (byte) => byte.toString(16).padStart(2, "0")).join("");
  });
}"""
EDGES = [
    edge + step
    for bits in (5, 7, 8, 15, 16, 31, 32, 52)
    for edge in (2**bits, -(2**bits))
    for step in (-1, 0, 1)
]
VALUES = [
    *EDGES,
    *(None, True, False, 0, 2**53 - 1, 1 - 2**53, 0.5, -1e300, float("inf")),
    *("", "Аня", "🦊", "\ufeffx", b"", b"\x00\xff" * 200),
    *("x" * length for length in (31, 32, 255, 256, 65536)),
    *([1] * length for length in (0, 15, 16, 65536)),
    *({f"k{n}": n for n in range(length)} for length in (0, 15, 16)),
]
VIEW = {
    "type": "table",
    "version": 2**40,
    "at": 1234.5,
    "cards": [{"id": n, "value": None, "colour": "red"} for n in range(3)],
    "players": [{"id": -1, "name": "Аня", "muted": False}],
}


async def round_trip(page, frames: list[bytes]) -> list[bytes | None]:
    answers = await page.evaluate(ROUND_TRIP, [frame.hex() for frame in frames])
    return [None if answer is None else bytes.fromhex(answer) for answer in answers]


async def test_it_reads_and_writes_the_same_bytes_as_python(blank_page):
    frames = [msgpack.packb(value) for value in [*VALUES, VIEW]]
    assert await round_trip(blank_page, frames) == frames


async def test_it_reads_single_floats(blank_page):
    assert await round_trip(blank_page, [msgpack.packb(1.5, use_single_float=True)]) == [msgpack.packb(1.5)]


async def test_it_leaves_out_undefined_fields(blank_page):
    script = 'async () => [...(await import("/static/shared/msgpack.js")).encode({a: undefined, b: null})]'
    assert msgpack.unpackb(bytes(await blank_page.evaluate(script))) == {"b": None}


@pytest.mark.parametrize(
    "frame",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"\x01\x02", id="two values"),
        pytest.param(b"\xdd\xff\xff\xff\xff", id="a false array length"),
        pytest.param(b"\xdb\xff\xff\xff\xffa", id="a false string length"),
        pytest.param(b"\x91" * 5000 + b"\x01", id="deep nesting"),
        pytest.param(b"\xa2\xc3\x28", id="not UTF-8"),
        pytest.param(b"\xd4\x01\x01", id="an extension"),
        pytest.param(msgpack.packb(2**53), id="an integer that would round"),
        pytest.param(msgpack.packb({"__proto__": {"type": "table"}}), id="a prototype"),
        pytest.param(msgpack.packb({1: 2}), id="a number as a key"),
    ],
)
async def test_it_refuses_bad_bytes(blank_page, frame):
    assert await round_trip(blank_page, [frame]) == [None]


def damaged_frames(seed: int, count: int) -> list[bytes]:
    dice = random.Random(seed)
    frames = []
    for _ in range(count):
        frame = bytearray(msgpack.packb(VIEW) if dice.random() < 0.7 else dice.randbytes(dice.randint(1, 12)))
        for _ in range(dice.randint(1, 3)):
            start = dice.randrange(len(frame) + 1)
            frame[start : start + dice.choice((0, 1, 1, 1, 9))] = dice.randbytes(dice.choice((0, 1, 1, 1, 4)))
        frames.append(bytes(frame))
    return frames


async def test_damaged_frames_are_refused_or_read_as_python_reads_them(blank_page):
    frames = damaged_frames(seed=1, count=4000)
    answers = await round_trip(blank_page, frames)
    read = [(frame, answer) for frame, answer in zip(frames, answers, strict=True) if answer is not None]
    assert 200 < len(read) < 3800
    for frame, answer in read:
        # Equal bytes cover NaN, which equals nothing.
        assert frame == answer or msgpack.unpackb(frame) == msgpack.unpackb(answer)
