"""The frames that carry messages on a tablet's socket, both ways."""

from typing import get_args

import msgpack
import msgspec

from potion_server.protocol.from_tablet import FromTablet
from potion_server.protocol.to_tablet import ToTablet
from potion_server.runtime.limits import MAX_FRAME_BYTES, MAX_NESTING, is_too_deep
from potion_server.words.refusal import Refusal

_BY_TYPE = {each.__struct_config__.tag: each for each in get_args(FromTablet)}


def decode(frame: bytes | None) -> FromTablet:
    """`frame` is None for a text frame."""
    if frame is None:
        raise Refusal("bad_frame")
    if len(frame) > MAX_FRAME_BYTES:
        raise Refusal("frame_too_large", limit=MAX_FRAME_BYTES)
    try:
        fields = msgpack.unpackb(frame)
    except (ValueError, OverflowError):
        raise Refusal("bad_frame") from None
    if is_too_deep(fields):
        raise Refusal("too_deep", limit=MAX_NESTING)
    # Converting to a union works out its members afresh each time, so a known type goes straight to its own.
    kind = fields.get("type") if isinstance(fields, dict) else None
    try:
        message: FromTablet = msgspec.convert(
            fields, _BY_TYPE.get(kind, FromTablet) if isinstance(kind, str) else FromTablet
        )
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", cause=str(error)[:200]) from None
    return message


def encode(message: ToTablet) -> bytes:
    return msgspec.msgpack.encode(message)
