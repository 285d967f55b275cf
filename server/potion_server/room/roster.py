"""A class as one value: its record, who is in it, where they sit, and how each table stands."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace

from potion_server.protocol.pictures import PICTURES
from potion_server.protocol.settings import Settings
from potion_server.protocol.table_view import Phase
from potion_server.protocol.to_tablet import PictureState
from potion_server.runtime.limits import MAX_SEATS
from potion_server.storage.rooms import Player, RoomRecord
from potion_server.table.snapshot import IN_PLAY, Company, Member
from potion_server.words.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Roster(RoomRecord):
    players: Mapping[int, Player] = field(default_factory=dict)
    # Play decides these. A change to the class can only take a table that is over back to the lobby.
    tables: Mapping[int, Phase] = field(default_factory=lambda: {1: "lobby"})

    @classmethod
    def of(cls, record: RoomRecord, players: Iterable[Player]) -> "Roster":
        stored = {each.name: getattr(record, each.name) for each in fields(RoomRecord)}
        return cls(**stored).with_players(*players)

    @property
    def in_play(self) -> bool:
        return any(phase in IN_PLAY for phase in self.tables.values())

    @property
    def children(self) -> dict[int, Player]:
        """All but the teacher's own seat, removed ones too."""
        return {id: player for id, player in self.players.items() if not player.teacher}

    @property
    def seated(self) -> list[Player]:
        """Those at a table, in the order that they sat down."""
        seated = (player for player in self.players.values() if player.seated_at is not None)
        return sorted(seated, key=lambda player: player.sat)

    @property
    def seated_children(self) -> list[Player]:
        return [player for player in self.seated if not player.teacher]

    def is_in_play(self, table: int | None) -> bool:
        return table is not None and self.tables.get(table) in IN_PLAY

    def is_claimed(self, player: Player) -> bool:
        return player.lesson == self.lesson

    def settings_at(self, table: int) -> Settings:
        return self.settings.at_table(self.table_settings.get(table, {}))

    def companies(self, tables: Iterable[int]) -> dict[int, Company]:
        members: dict[int | None, dict[int, Member]] = defaultdict(dict)
        for player in self.seated:
            partner, beside = (self.players.get(id or 0) for id in (player.partner, player.beside))
            members[player.table][player.id] = Member(player, partner, beside)
        return {table: Company(self.settings_at(table), members[table]) for table in tables}

    def check_table(self, table: int) -> None:
        if table not in self.tables:
            raise Refusal("no_such_table", 404, table=table)

    def player(self, id: int) -> Player:
        if id not in self.players:
            raise Refusal("no_such_player", 404)
        return self.players[id]

    def owner_of(self, picture: str | None) -> Player | None:
        if picture is not None and picture not in PICTURES:
            raise Refusal("no_such_picture", 404)
        return next((player for player in self.players.values() if player.picture == picture), None)

    def picture_state(self, picture: str) -> PictureState:
        owner = self.owner_of(picture)
        if owner is None:
            return "free"
        return "taken" if owner.removed or owner.teacher or self.is_claimed(owner) else "waiting"

    def new_player(self, name: str = "", picture: str | None = None) -> Player:
        if len(self.players) >= MAX_SEATS:
            raise Refusal("room_full", 409, limit=MAX_SEATS)
        used = {player.picture for player in self.players.values()}
        spare = next(
            (each for each in PICTURES if each not in used), PICTURES[len(self.players) % len(PICTURES)]
        )
        return Player(self.next_player, name, picture or spare)

    def with_players(self, *changed: Player) -> "Roster":
        players = {**self.players, **{player.id: player for player in changed}}
        return replace(
            self, players=players, next_player=max([self.next_player, *(id + 1 for id in players)])
        )

    def back_in_lobby(self, tables: Iterable[int | None]) -> "Roster":
        """Those of these tables whose round is over."""
        wanted = set(tables)
        return replace(
            self,
            tables={
                n: "lobby" if n in wanted and phase == "over" else phase for n, phase in self.tables.items()
            },
        )
