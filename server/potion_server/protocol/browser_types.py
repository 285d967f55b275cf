"""Writes the messages as JSDoc types for the pages: `python -m potion_server.protocol.browser_types`."""

import json
import textwrap
from collections.abc import Iterable
from types import ModuleType
from typing import get_args

from msgspec import Struct, inspect

from potion_client import STATIC
from potion_server.protocol import (
    answers,
    class_lists,
    from_tablet,
    keeping,
    progress,
    report,
    to_pages,
    to_tablet,
)

FILE = STATIC / "shared" / "messages.js"
_HEADER = f"// Made by `python -m {__package__}.browser_types`: do not edit. No page loads it."
_WIDTH = 110
_PLAIN = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.NoneType: "null",
}
_Shape = inspect.StructType | inspect.DataclassType | inspect.TypedDictType


def source() -> str:
    modules = (to_tablet, to_pages, answers, class_lists, report, progress, keeping)
    sent = [kind for module in modules for kind in _structs_in(module)]
    written: dict[type, str] = {}
    for shape in inspect.multi_type_info([*sent, *get_args(from_tablet.FromTablet)]):
        _type_of(shape, written)
    typedefs = [f"@typedef {{{body}}} {kind.__name__}" for kind, body in written.items()]
    typedefs.sort(key=lambda typedef: typedef.split()[-1])
    for name, union in (("ToTablet", to_tablet.ToTablet), ("FromTablet", from_tablet.FromTablet)):
        typedefs.append(f"@typedef {{{' | '.join(kind.__name__ for kind in get_args(union))}}} {name}")
    lines = [
        textwrap.fill(each, _WIDTH, initial_indent=" * ", subsequent_indent=" *   ") for each in typedefs
    ]
    return "\n".join([_HEADER, "", "/**", *lines, " */", "", "export {};", ""])


def _structs_in(module: ModuleType) -> Iterable[type]:
    own = (each for each in vars(module).values() if getattr(each, "__module__", None) == module.__name__)
    return (each for each in own if isinstance(each, type) and issubclass(each, Struct))


def _type_of(shape: inspect.Type, written: dict[type, str]) -> str:
    """A shape with fields is added to `written`, and goes by its name."""
    match shape:
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, shape.values))
        case inspect.UnionType():
            return " | ".join(_type_of(each, written) for each in shape.types)
        case inspect.CollectionType():
            item = _type_of(shape.item_type, written)
            return f"({item})[]" if " | " in item else f"{item}[]"
        case inspect.DictType():
            return f"Record<{_type_of(shape.key_type, written)}, {_type_of(shape.value_type, written)}>"
        case inspect.StructType() | inspect.DataclassType() | inspect.TypedDictType():
            if shape.cls not in written:
                written[shape.cls] = _fields_of(shape, written)
            return shape.cls.__name__
    return _PLAIN[type(shape)]


def _fields_of(shape: _Shape, written: dict[type, str]) -> str:
    fields, may_omit = [], isinstance(shape, inspect.TypedDictType)
    if isinstance(shape, inspect.StructType):
        may_omit = shape.cls.__struct_config__.omit_defaults or shape.cls in get_args(from_tablet.FromTablet)
        fields += [f'type: "{shape.tag}"'] if shape.tag else []
    for field in shape.fields:
        mark = "?" if may_omit and not field.required else ""
        fields.append(f"{field.encode_name}{mark}: {_type_of(field.type, written)}")
    return f"{{{', '.join(fields)}}}"


if __name__ == "__main__":
    FILE.write_text(source(), encoding="utf-8", newline="\n")
