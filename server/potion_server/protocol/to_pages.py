"""A room as the teacher's page, a teacher's script and the projector are told of it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from potion_server.protocol.routine import RoutineView
from potion_server.protocol.settings import Choices, Faces, Options, Settings, TableSettings
from potion_server.protocol.table_view import TableView, WallTable

LinkQuality = Literal["good", "slow", "gone"]
ReasonToHelp = Literal["no_tablet", "offline", "muted_often", "idle", "stuck"]


class Heading(Struct):
    code: str
    name: str
    join_url: str
    locked: bool


class TaskInHand(Struct):
    question: str  # such as "9 − ? = 5"
    cards: Sequence[int]


class RoomPlayer(Struct):
    id: int
    name: str
    picture: str
    table: int | None
    teacher: bool
    listed: bool
    removed: bool
    partner: int | None
    beside: int | None
    connected: bool
    link: LinkQuality
    lag_ms: int | None
    claimed: bool
    help: Sequence[ReasonToHelp]
    step: str
    pinned: bool
    working: bool  # on a task, now
    done: int  # tasks, in this lesson
    task: TaskInHand | None  # on their tablet only while they are working
    language: str | None
    faces: Faces | None
    calm: bool
    shares_with: Sequence[int]  # the others at the child's screen


class RoomSummary(Heading):
    settings: Settings
    players: Sequence[RoomPlayer]


class DeckSize(Struct):
    potions: int
    cards: int
    has_colours: bool


class ShownSettings(Choices, frozen=True):
    deck: DeckSize | None = None


class RoomTable(Struct):
    table: int
    own: TableSettings
    deal_every_ms: int | None
    brisk: bool
    view: TableView
    arranged: bool  # by the teacher, so it comes back with its children


class SeatAskedFor(Struct):
    id: int
    player: int


class Notice(Struct, frozen=True):
    kind: str
    detail: str | int | None = None


class TeacherView(Heading):
    lesson: int
    settings: ShownSettings
    players: Sequence[RoomPlayer]
    tables: Sequence[RoomTable]
    requests: Sequence[SeatAskedFor]
    notices: Sequence[Notice]
    brewed: int
    potions_total: int
    kept_deck: DeckSize | None
    arranged: Sequence[int]  # the numbers of the arranged tables, those whose children are away too
    archived: bool
    paused: bool
    cauldron: int
    sums: int  # the cauldron's tasks, and the right sums of this lesson's races
    routine: RoutineView | None


class WeekView(Struct):
    sums: int
    goal: int


class ProjectorView(Heading):
    options: Options
    brewed: int
    potions_total: int
    tables: Sequence[WallTable]
    levels_differ: bool
    warm_up: bool
    paused: bool
    cauldron: int
    sums: int
    week: WeekView
    routine: RoutineView | None
