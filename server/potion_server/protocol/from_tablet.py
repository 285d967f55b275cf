"""The messages that tablets send."""

from typing import Annotated

from msgspec import Meta, Struct

from potion_engine import moves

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
    next_child: bool = False  # the tablet calls children in turn, and wants tasks for each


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


class Answer(Struct, tag="answer"):
    id: MoveId
    n: Whole
    cards: tuple[Whole, ...]
    took_ms: Time | None = None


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


class Leave(Struct, tag="leave"):
    pass


class OpenBook(Struct, tag="book"):
    open: bool = True


class Unwrap(Struct, tag="unwrap"):
    player: Whole | None = None


class Wear(Struct, tag="wear"):
    thing: Annotated[str, Meta(max_length=64)]
    on: bool = True
    player: Whole | None = None


BookMessage = OpenBook | Unwrap | Wear
MoveMessage = Shout | Call | Flip | Brew | Pass
FromTablet = (
    Join | MoveMessage | Answer | Pong | Clear | Refresh | Again | Beside | Pair | Leave | BookMessage
)
