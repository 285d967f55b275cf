"""The bodies that the routes take."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from potion_engine.flow import Command
from potion_server.protocol.routine import Stage
from potion_server.protocol.settings import Faces


class _Body(Struct, forbid_unknown_fields=True):
    pass


class NewRoom(_Body):
    name: str | None = None
    settings: dict[str, Any] | None = None


class RoomChange(NewRoom):
    locked: bool | None = None
    archived: bool | None = None
    everywhere: bool = False  # tables give up their own values of these settings
    own_deck: bool | None = None  # plays the deck that was kept, or forgets it


class NewDemo(_Body):
    settings: dict[str, Any] | None = None
    shared: bool = False


class DealerCommand(_Body):
    do: Command | Literal["start"]
    table: int | None = None


class ChildChange(_Body):
    name: str | None = None
    picture: str | None = None
    removed: bool | None = None
    step: str | None = None
    table: int | None = None
    language: str | UnsetType | None = UNSET  # None is the class's, as for `faces`
    faces: Faces | UnsetType | None = UNSET
    calm: bool | UnsetType = UNSET

    @property
    def own_settings(self) -> dict[str, Any]:
        """Those that it changes."""
        given = {"language": self.language, "faces": self.faces, "calm": self.calm}
        return {name: value for name, value in given.items() if value is not UNSET}


class ChildMove(_Body):
    to: str  # a class's code
    picture: str | None = None  # in place of the child's own, where another has that


class RoutineChange(_Body):
    stage: Stage | None


class Release(_Body):
    player: int | None = None


class Approval(_Body):
    approve: bool


class Reseating(_Body):
    by: Literal["shuffle", "alike"]


class Practising(_Body):
    table: int | None = None
    step: str | None = None  # the group of children who are at this step, in place of a table


class Address(_Body):
    address: str


class Named(_Body):
    name: str = ""
