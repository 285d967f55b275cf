"""A class as one value: its record, who is in it, where they sit, and how each table stands."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace

from potion_server.protocol.pictures import PICTURES
from potion_server.protocol.settings import PACE, Settings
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
    moved: frozenset[int] = frozenset()  # who has made a move in a round that is on a table, partners too
    practised: frozenset[int] = frozenset()  # who has finished a task
    resting: frozenset[int] = frozenset()  # who has no socket, since a tablet-mate has the tablet for a race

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

    @property
    def homes(self) -> set[int]:
        """The tables that the teacher arranged, whether their children are here or not."""
        return {player.home for player in self.players.values() if player.home}

    @property
    def tables_in_use(self) -> set[int]:
        """A finished round stays for a child who was removed from it, since that can be undone."""
        playing = {number for number, phase in self.tables.items() if phase in IN_PLAY}
        scored = {p.table for p in self.players.values() if p.table and self.tables.get(p.table) == "over"}
        return {player.table for player in self.seated if player.table} | playing | scored or {1}

    def plays_its_own(self, table: int | None) -> bool:
        """Whether the table's game differs by more than its pace, so that it would not suit just anyone."""
        return bool(self.table_settings.get(table or 0, {}).keys() - PACE)

    def is_in_play(self, table: int | None) -> bool:
        return table is not None and self.tables.get(table) in IN_PLAY

    @property
    def claimed(self) -> set[int]:
        """By a tablet, in this lesson. Half of a pair is claimed for as long as the pair's seat is."""
        seats = [p for p in self.players.values() if p.lesson == self.lesson and p.id not in self.resting]
        return {p.id for p in seats} | {p.partner for p in seats if p.partner and not p.removed}

    def is_unused(self, player: Player) -> bool:
        """Whether a tap made this child, and nothing has come of it."""
        return player.provisional and not player.listed and player.id not in self.moved | self.practised

    def partner_of(self, player: Player) -> Player | None:
        partner = self.players.get(player.partner or 0)
        return partner if partner and not partner.removed else None

    def settings_at(self, table: int) -> Settings:
        own = self.table_settings.get(table, {})
        if self.routine and self.routine.stage != "finale":
            return self.settings.in_the_routine().at_table({"level": own["level"]} if "level" in own else {})
        return self.settings.at_table(own)

    def companies(self, tables: Iterable[int]) -> dict[int, Company]:
        members: dict[int | None, dict[int, Member]] = defaultdict(dict)
        for player in self.seated:
            beside = self.players.get(player.beside or 0)
            members[player.table][player.id] = Member(player, self.partner_of(player), beside)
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
        owners = (player for player in self.players.values() if player.picture == picture)
        return min(owners, key=lambda player: player.removed, default=None)

    def spare_picture(self) -> str | None:
        """A removed child's is given out only when there is no other."""
        used = {player.picture for player in self.players.values()}
        in_use = {player.picture for player in self.players.values() if not player.removed}
        return next((each for taken in (used, in_use) for each in PICTURES if each not in taken), None)

    def brought_back(self, player: Player) -> Player:
        """With another picture, if theirs has been given out meanwhile."""
        owner = self.owner_of(player.picture)
        # Past the last picture a class shares them, as only a script can make it.
        is_given_out = (
            player.removed and owner and not owner.removed and (player.listed or self.spare_picture())
        )
        picture = self.spare_picture() if is_given_out else player.picture
        if picture is None:
            raise Refusal("too_few_pictures", 409, limit=len(PICTURES))
        return replace(player, removed=False, picture=picture)

    def picture_state(self, picture: str) -> PictureState:
        return _state_of(self.owner_of(picture), self.claimed)

    def picture_states(self) -> dict[str, PictureState]:
        claimed = self.claimed
        return {picture: _state_of(self.owner_of(picture), claimed) for picture in PICTURES}

    def new_player(self, name: str = "", picture: str | None = None) -> Player:
        if len(self.players) >= MAX_SEATS:
            raise Refusal("room_full", 409, limit=MAX_SEATS)
        spare = self.spare_picture() or PICTURES[len(self.players) % len(PICTURES)]
        return Player(self.next_player, name, picture or spare)

    def with_players(self, *changed: Player) -> "Roster":
        players = {**self.players, **{player.id: player for player in changed}}
        return replace(
            self, players=players, next_player=max([self.next_player, *(id + 1 for id in players)])
        )

    def without_player(self, gone: int) -> "Roster":
        players = {
            id: replace(
                player,
                partner=None if player.partner == gone else player.partner,
                beside=None if player.beside == gone else player.beside,
            )
            for id, player in self.players.items()
            if id != gone
        }
        return replace(self, players=players)

    def as_stored(self, unix_ms: int) -> "Roster":
        """With what play has made lasting, and without the settings of tables that have gone for good."""
        used = (
            replace(p, provisional=False)
            for id, p in self.players.items()
            if p.provisional and (id in self.moved or id in self.practised)
        )
        known = self.tables_in_use | self.homes | {player.table for player in self.players.values()}
        settings = {table: own for table, own in self.table_settings.items() if own and table in known}
        return replace(
            self.with_players(*used),
            table_settings=settings,
            active_at=unix_ms,
            paused=self.paused and self.has_warm_up,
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


def _state_of(owner: Player | None, claimed: set[int]) -> PictureState:
    if owner is None:
        return "free"
    return "taken" if owner.removed or owner.teacher or owner.id in claimed else "waiting"
