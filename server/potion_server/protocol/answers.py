"""What the routes answer, beside a room (`to_pages`), its door (`to_tablet`) and its report."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from potion_engine.playability import Playability
from potion_engine.recipes import Equation
from potion_server.protocol.settings import GivenCard, GivenPotion
from potion_server.runtime.network import Adapter


class Done(Struct):
    pass


class Erased(Struct):
    pending: bool  # some of it is still in the files, and the server will finish by itself


class Refused(Struct):
    error: str
    message: str


class Health(Struct):
    status: str


class Texts(Struct):
    language: str
    entries: Mapping[str, str | Mapping[str, str]]
    direction: Literal["ltr", "rtl"]


class ListedRoom(Struct):
    code: str
    name: str
    children: int
    active_at: int
    archived: bool = False


class RoomList(Struct):
    rooms: Sequence[ListedRoom]


class MadeRoom(Struct):
    code: str
    join_url: str


class DemoBegun(Struct):
    url: str


class TeacherSeat(Struct):
    player: int
    url: str


class ReadPotion(GivenPotion, frozen=True, omit_defaults=True):
    pass


class ReadCard(GivenCard, frozen=True, omit_defaults=True):
    pass


class ReadDeck(Struct):
    """As the `deck` setting takes it, with nothing that the file left out."""

    potions: Sequence[ReadPotion]
    cards: Sequence[ReadCard]


class DeckPreview(Struct):
    deck: ReadDeck
    has_colours: bool
    unbrewable: Sequence[ReadPotion]
    playability: Playability
    summary: Sequence[str]


class ListedStep(Struct):
    id: str
    name: str
    facts: Sequence[str]


class StepList(Struct):
    steps: Sequence[ListedStep]


class ListedLevel(Struct):
    """Only a step has a `year`. `has_threes` says whether `pairs_only` changes it."""

    id: str
    group: Literal["printed", "step", "number"]
    name: str
    year: int | None
    samples: Sequence[Equation]
    has_threes: bool


class LevelList(Struct):
    levels: Sequence[ListedLevel]


class Language(Struct):
    code: str
    name: str
    for_teachers: bool  # every language has the child's screens


CheckOutcome = Literal["trying", "ready", "too_old", "no_socket", "socket_cut"]


class TabletCheck(Struct):
    address: str
    browser: str
    ago_ms: int
    outcome: CheckOutcome


class Firewall(Struct):
    program: str
    port: int
    commands: Sequence[str]  # those that let tablets in


class ServerInfo(Struct):
    version: str
    base_url: str
    fixed: bool
    reachable: bool
    address: str | None
    addresses: Sequence[Adapter]
    languages: Sequence[Language]
    data_folder: str | None
    first_teacher: bool
    shared: bool
    checks: Sequence[TabletCheck]
    teacher: str  # the name of the colleague who is signed in; the first teacher has none
    erasing: bool  # an erasure is still pending
    standing_in_until: int | None  # Unix ms, when a stand-in is asking
    reached: bool  # by any other device, ever
    firewall: Firewall | None  # for the first teacher of a server that stands alone, as are the next two
    has_log: bool
    can_quit: bool


class Key(Struct):
    id: int
    name: str
    created_at: int


class KeyList(Struct):
    keys: Sequence[Key]


class MadeKey(Struct):
    id: int
    key: str


class Colleague(Struct):
    id: int
    name: str
    classes: int


class ColleagueList(Struct):
    teachers: Sequence[Colleague]


class Invitation(Struct):
    link: str


class MadeColleague(Invitation):
    id: int
