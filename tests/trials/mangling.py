"""Ways to spoil a good input: its values, or its bytes."""

import copy
import json
import math

import msgpack

ODD_NUMBERS = (
    0,
    -1,
    1,
    2,
    7,
    41,
    255,
    2**31,
    2**53,
    2**53 + 1,
    2**63,
    2**64 - 1,
    -(2**63),
    0.5,
    1e308,
    math.inf,
    math.nan,
)
ODD_TEXTS = (
    "",
    " ",
    "\x00",
    "fox",
    "slow",
    "ru",
    "1",
    "²٣",
    "\u202e\u200b",
    "🦊" * 40,
    "x" * 3000,
    "<b>'\";--",
    "=1+1",
    "{name}{0}",
    "../..",
    "__proto__",
)
ODD_VALUES = (None, True, False, [], {}, [[]], [None], [0] * 500, {"": {}}, *ODD_NUMBERS, *ODD_TEXTS)
_ONLY_IN_MSGPACK = (
    b"",
    b"\xff" * 40,
    {1: 2},
    {b"type": b"pass"},
    {(): 1},
    msgpack.ExtType(5, b"x"),
    msgpack.Timestamp(2**40),
)
_ONLY_IN_JSON = ("\ud800", 10**30, -(10**400))
_SPLINTERS = (
    *(bytes([byte]) for byte in b'\x00\xff\xc1\x80\x90"\\,;\t\r\n{[-e'),
    *(tag + b"\xff\xff\xff\xff" for tag in (b"\xc6", b"\xc9", b"\xdb", b"\xdd", b"\xdf")),
    b"\x91" * 1500, b"\x81\xa1k" * 600, b"\xdc\x08\x00" * 300, b"[" * 5000, b"9" * 5000, b"\xed\xa0\x80",
)  # fmt: skip


def mangled_value(value, rng, odd=ODD_VALUES):
    """A copy with a part or two replaced, removed, repeated or added."""
    holder = [copy.deepcopy(value)]
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        parent, key = rng.choice(list(_places(holder)))
        how, other = rng.random(), copy.deepcopy(rng.choice(odd))
        if how < 0.75 or parent is holder:
            # A wrong value of the right type gets past the first check.
            alike = [each for each in odd if type(each) is type(parent[key])]
            parent[key] = copy.deepcopy(rng.choice(alike)) if alike and how < 0.45 else other
        elif how < 0.9:
            del parent[key]
        elif isinstance(parent, list):
            parent += [parent[key]] * rng.choice((1, 30))
        else:
            parent[rng.choice(ODD_TEXTS)] = other
    return holder[0]


def mangled_bytes(data, rng):
    for _ in range(rng.choice((1, 1, 2, 5))):
        at = rng.randint(0, len(data))
        copied = data[rng.randint(0, at) : at][:2000]
        insert = rng.choice((b"", copied, rng.choice(_SPLINTERS), rng.randbytes(1), rng.randbytes(4)))
        data = data[:at] + insert + data[at + rng.choice((0, 1, 1, 1, 4, 30, len(data))) :]
    return data


def mangled_frame(message, rng):
    if rng.random() < 0.4:
        return mangled_bytes(msgpack.packb(message), rng)
    return msgpack.packb(mangled_value(message, rng, ODD_VALUES + _ONLY_IN_MSGPACK))


def mangled_json(body, rng):
    if rng.random() < 0.25:
        return mangled_bytes(json.dumps(body).encode(), rng)
    return json.dumps(mangled_value(body, rng, ODD_VALUES + _ONLY_IN_JSON)).encode()


def _places(container):
    for key in container if isinstance(container, dict) else range(min(len(container), 10)):
        yield container, key
        if isinstance(container[key], dict | list):
            yield from _places(container[key])
