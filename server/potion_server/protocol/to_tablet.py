"""What a tablet is sent: the door that it asks for before joining, and the messages of its socket."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from potion_engine.brewing import Fault
from potion_engine.cards import Card
from potion_engine.desk import Why
from potion_engine.moves import Result
from potion_engine.recipes import Equation
from potion_server.protocol.settings import Faces, Options
from potion_server.protocol.table_view import Potion, TableView

Reason = Fault | Literal["too_slow"]
PictureState = Literal["free", "waiting", "taken"]


class DoorPicture(Struct, omit_defaults=True):
    picture: str
    state: PictureState
    name: str | None = None
    shares_with: Sequence[str] = ()  # the pictures of those with whom the child last shared a screen


class Door(Struct):
    """Anyone with the code can ask for it, so it has names only while the teacher lets children in."""

    lesson: int
    locked: bool
    listed: bool
    game: str
    options: Options
    pictures: Sequence[DoorPicture]
    due: Sequence["DueChild"] = ()


class DueChild(Struct):
    """One whom a tablet in the corner should call."""

    picture: str
    name: str | None
    language: str | None


class Welcome(Struct, tag="welcome"):
    player: int
    token: str
    lesson: int


class Waiting(Struct, tag="waiting"):
    pass


class Found(Struct):
    number: int
    values: Sequence[int]
    late: bool
    equation: Equation


class Mistake(Struct):
    """`equation` and `off_by` are given when there were as many cards as the potion takes."""

    reason: Reason
    number: int
    potion: Potion | None
    cards: Sequence[Card]
    equation: Equation | None
    off_by: int | None


class You(Struct, tag="you"):
    player: int
    name: str
    picture: str
    beside: str | None
    pending: str | None
    brewed: int
    late: int
    tries: int
    found: Sequence[Found]
    last_late: Equation | None
    mistake: Mistake | None
    presents: int  # that wait to be unwrapped
    language: str | None  # the child's own, as is `faces`; without one, that of the view's options
    faces: Faces | None
    calm: bool


class TaskView(Struct, tag="task"):
    """`done` counts this child's tasks in this lesson, and `cauldron` the class's.

    `own_sums` and `sums` are the same two, with the right sums of races too.
    """

    n: int | None = None
    why: Why | None = None
    potion: Potion | None = None
    cards: Sequence[Card] = ()
    glow: Sequence[int] = ()
    mistake: Mistake | None = None
    paused: bool = False
    corks: int = 0
    finale: bool = False
    done: int = 0
    cauldron: int = 0
    own_sums: int = 0
    sums: int = 0


class Sums(Struct, tag="sums"):
    sums: int


class Bottle(Struct):
    """It has no equation while any of its step's facts could fill it."""

    state: Literal["empty", "begun", "full"]
    equation: Equation | None


class Shelf(Struct):
    step: str
    sample: Equation
    finished: bool
    bottles: Sequence[Bottle]


class BookView(Struct, tag="book"):
    player: int
    shelves: Sequence[Shelf]


class WardrobeView(Struct, tag="wardrobe"):
    """`next_present` is how near it is, from 0 to 1, or None once the child has everything."""

    player: int
    name: str
    picture: str
    things: Sequence[str]
    wears: Sequence[str]
    presents: int
    next_present: float | None


class Verdict(Struct, tag="verdict", omit_defaults=True):
    id: str
    result: Result
    reason: str | None = None


class Ping(Struct, tag="ping"):
    n: int


class Probe(Struct, tag="probe"):
    at: int


class Complaint(Struct, tag="error"):
    error: str
    message: str


ToTablet = (
    Welcome
    | Waiting
    | TableView
    | You
    | TaskView
    | Sums
    | BookView
    | WardrobeView
    | Verdict
    | Ping
    | Probe
    | Complaint
)
