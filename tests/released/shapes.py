"""The shape of messages: each field's path, such as `.players[].name`, and the types that it took."""

from collections import defaultdict
from pathlib import Path

FIXTURE = Path(__file__).with_name("shapes.json")
ABSENT = "absent"
# Their keys are data, not fields.
_MAPS = (".entries", ".tables", ".players[].facts")
_TYPES = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "float",
    str: "string",
    list: "array",
    dict: "object",
}


def shapes_of(heard):
    """`heard` has the examples of each kind of message."""
    return {kind: dict(_fields(heard[kind])) for kind in sorted(heard)}


def _fields(values, path="", sometimes_absent=False):
    types = sorted({_TYPES[type(value)] for value in values}) + [ABSENT] * sometimes_absent
    yield path or ".", " ".join(types)
    if items := [item for value in values if isinstance(value, list) for item in value]:
        yield from _fields(items, f"{path}[]")
    objects = defaultdict(list)
    for value in values:
        for key, inside in value.items() if isinstance(value, dict) else ():
            objects["*" if path in _MAPS else key].append(inside)
    count = sum(isinstance(value, dict) for value in values)
    for key, inside in sorted(objects.items()):
        yield from _fields(inside, f"{path}.{key}", key != "*" and len(inside) < count)


def breaks(released, now):
    """A field may be new, or be always sent where it was sometimes absent. Any other change is a break."""
    for kind, fields in released.items():
        if kind not in now:
            yield f"{kind} is gone"
            continue
        for path, types in fields.items():
            if now[kind].get(path) not in (types, types.removesuffix(f" {ABSENT}")):
                yield f"{kind}: {path} was {types}, and is {now[kind].get(path, 'gone')}"
