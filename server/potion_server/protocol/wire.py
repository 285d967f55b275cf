"""The messages that tablets send, and the frames that carry messages both ways."""

from collections.abc import Mapping
from typing import Annotated, get_args

import msgpack
import msgspec
from msgspec import Meta, Struct

from potion_engine import moves
from potion_server.runtime.limits import MAX_FRAME_BYTES, MAX_NESTING, is_too_deep
from potion_server.words.refusal import Refusal

PROTOCOL = 1

MoveId = Annotated[str, Meta(min_length=1, max_length=32, pattern=r"^[^\x00]*$")]  # PostgreSQL takes no NUL
Whole = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Time = Annotated[float, Meta(ge=-(2**53), le=2**53)]


class Join(Struct, tag="join"):
    protocol: int
    token: str | None = None
    name: str | None = None
    picture: str | None = None
    beside: int | None = None
    lesson: int | None = None
    language: str | None = None


class Shout(Struct, tag="shout"):
    id: MoveId
    number: Whole
    cards: tuple[Whole, ...]
    seen: Whole
    potion: Whole | None = None
    at: Time | None = None

    @property
    def move(self) -> moves.Shout:
        return moves.Shout(self.number, self.cards, self.potion)


class Call(Struct, tag="call"):
    id: MoveId
    number: Whole
    seen: Whole
    potion: Whole | None = None
    at: Time | None = None

    @property
    def move(self) -> moves.Call:
        return moves.Call(self.number, self.potion)


class Flip(Struct, tag="flip"):
    id: MoveId
    card: Whole

    @property
    def move(self) -> moves.Flip:
        return moves.Flip(self.card)


class Brew(Struct, tag="brew"):
    id: MoveId
    number: Whole
    potion: Whole | None = None

    @property
    def move(self) -> moves.BrewTurnedUp:
        return moves.BrewTurnedUp(self.number, self.potion)


class Pass(Struct, tag="pass"):
    id: MoveId

    @property
    def move(self) -> moves.Pass:
        return moves.Pass()


class Pong(Struct, tag="pong"):
    n: int


class Clear(Struct, tag="clear"):
    at: Time


class Refresh(Struct, tag="refresh"):
    pass


class Again(Struct, tag="again"):
    pass


class Beside(Struct, tag="beside"):
    picture: str | None = None


class Pair(Struct, tag="pair"):
    picture: str | None = None


MoveMessage = Shout | Call | Flip | Brew | Pass
Message = Join | MoveMessage | Pong | Clear | Refresh | Again | Beside | Pair
_BY_TYPE = {each.__struct_config__.tag: each for each in get_args(Message)}


def decode(frame: bytes | None) -> Message:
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
        message: Message = msgspec.convert(
            fields, _BY_TYPE.get(kind, Message) if isinstance(kind, str) else Message
        )
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", cause=str(error)[:200]) from None
    return message


def encode(message: Mapping[str, object]) -> bytes:
    # The same bytes as msgpack's packer gives, but it takes the engine's dataclasses as they are.
    return msgspec.msgpack.encode(message)
