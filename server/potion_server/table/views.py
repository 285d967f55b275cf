"""A table's snapshot, turned into the messages that tablets draw."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from potion_engine import cards
from potion_engine.games import game_of
from potion_engine.recipes import equation_of, off_by, recipe_names, values_of
from potion_engine.rules import CLOSE_RACE_MS
from potion_engine.sight import SeenCard, seen_cards
from potion_engine.state import OpenPotion, Race, Round, Standing, Win
from potion_server.protocol.settings import Settings
from potion_server.protocol.table_view import (
    NextRound,
    OpenCall,
    Partner,
    PlacedPotion,
    Potion,
    RecentBrew,
    RecentRace,
    Rival,
    TablePlayer,
    TableView,
    WonPotion,
)
from potion_server.protocol.to_tablet import Found, Mistake, Reason, You
from potion_server.table.snapshot import Member, Snapshot

RECENT = 5


class _People(NamedTuple):
    players: list[TablePlayer]
    brews: list[RecentBrew]
    races: list[RecentRace]


class Viewer:
    """Makes one table's views. The players and their deeds are most of one, and no deal changes them."""

    def __init__(self) -> None:
        self._sources: object = None
        self._people = _People([], [], [])
        self._planned: tuple[Settings, NextRound] | None = None
        self._in_round: tuple[int | None, list[str]] | None = None

    def view(self, table: Snapshot, at: int) -> TableView:
        state, settings = table.state, table.company.settings
        rules, people = state.rules if state else settings, self._people_at(table)
        lobby = partial(
            TableView,
            version=table.version,
            at=at,
            table=table.number,
            game=rules.game,
            colour=rules.colour,
            claim=rules.claim,
            even=rules.even,
            options=settings.options,
            phase=table.phase,
            players=people.players,
            brews=people.brews,
            races=people.races,
            next_round=self._next_round(settings),
        )
        if state is None:
            return lobby()

        def left(until_ms: int) -> int:
            return max(0, until_ms - state.play_time(at))

        rules, game = state.rules, game_of(state)
        _, floor, turn, unmutes_ms = game.cues(state)
        call = None
        if floor:
            left_ms = left(floor.since_ms + rules.floor_ms)
            call = OpenCall(floor.potion.number, floor.potion.id, left_ms, rules.floor_ms)
        return lobby(
            round=table.round_id,
            potions=[_placed(opened) for opened in state.spread.potions.values()],
            cards=seen_cards(state),
            cards_left=len(state.card_pile),
            potions_left=len(state.potion_pile),
            potions_total=state.potions_total,
            glow=state.spread.glow,
            held=rules.deal_every_ms is not None and game.is_held(state),
            unmute_in_ms=None if unmutes_ms is None else left(unmutes_ms),
            time_left_ms=rules.time_limit_ms and left(rules.time_limit_ms),
            floor=floor.player if floor else None,
            call=call,
            turn=turn.player if turn else None,
            turning_back=bool(turn and turn.ended),
            ended=state.ending,
            recipes=self._recipes_in(table.round_id, state),
        )

    def _next_round(self, settings: Settings) -> NextRound:
        if self._planned is None or self._planned[0] is not settings:
            self._planned = (
                settings,
                NextRound(settings.game, settings.colour, settings.claim, settings.recipes, settings.even),
            )
        return self._planned[1]

    def _recipes_in(self, round_id: int | None, state: Round) -> list[str]:
        if self._in_round is None or self._in_round[0] != round_id:
            won = [win.potion.potion for win in state.wins]
            self._in_round = round_id, recipe_names([*won, *state.spread.open_potions, *state.potion_pile])
        return self._in_round[1]

    def _people_at(self, table: Snapshot) -> _People:
        state = table.state
        wins, races = (state.wins, state.races) if state else ((), ())
        sources = (
            table.company,
            table.connected,
            table.outfits,
            state and list(state.players.items()),
            wins,
            races,
        )
        if sources != self._sources:
            contested = [race for race in races if race.rivals]
            self._people = _People(
                list(_players(table)), [*map(_brew, wins[-RECENT:])], [*map(_race, contested[-RECENT:])]
            )
            self._sources = sources
        return self._people


def you_view(member: Member, standing: Standing | None, pending: str | None, presents: int) -> You:
    found = [
        Found(brew.potion.number, values_of(brew.cards), each.late, equation_of(brew.potion, brew.cards))
        for each in (standing.found if standing else ())
        for brew in [each.brew]
    ]
    late, last_late = sum(each.late for each in found), standing.last_late if standing else None
    erred = standing.mistake if standing else None
    return You(
        player=member.player.id,
        name=member.player.name,
        picture=member.player.picture,
        beside=member.beside.picture if member.beside else None,
        pending=pending,
        brewed=len(found) - late,
        late=late,
        tries=standing.tries if standing else 0,
        found=found,
        last_late=equation_of(last_late.potion, last_late.cards) if last_late else None,
        mistake=mistake_view(erred.reason, erred.number, erred.potion, erred.cards) if erred else None,
        presents=presents,
        language=member.player.language,
        faces=member.player.faces,
        calm=member.player.calm,
    )


def potion_view(potion: cards.Potion) -> Potion:
    return msgspec.convert(potion, Potion, from_attributes=True)


def mistake_view(
    reason: Reason, number: int, meant: cards.Potion | None, hand: Sequence[cards.Card]
) -> Mistake:
    if meant is None:
        return Mistake(reason, number, None, hand, None, None)
    gap = off_by(meant, hand)
    return Mistake(
        reason, number, potion_view(meant), hand, None if gap is None else equation_of(meant, hand), gap
    )


def _placed(opened: OpenPotion) -> PlacedPotion:
    p = opened.potion
    return PlacedPotion(p.id, p.number, p.count, p.colour, p.points, p.op, p.given, opened.place)


def _brew(win: Win) -> RecentBrew:
    used = [SeenCard(laid.card.id, laid.place, laid.card.value, laid.card.colour) for laid in win.cards]
    equation = equation_of(win.potion.potion, [laid.card for laid in win.cards])
    return RecentBrew(win.n, win.player, _placed(win.potion), used, equation)


def _race(race: Race) -> RecentRace:
    rivals = [Rival(rival, gap_ms, close=gap_ms <= CLOSE_RACE_MS) for rival, gap_ms in race.rivals]
    return RecentRace(race.n, race.kind, race.brew.potion.number, race.winner, rivals)


def _players(table: Snapshot) -> Iterator[TablePlayer]:
    state, (settings, members) = table.state, table.company
    standings, ranks = (state.players, state.ranks()) if state else ({}, {})
    bots = {id: each.bot for id, each in standings.items() if each.bot} if state else settings.bots_by_id
    for player in dict.fromkeys([*standings, *members, *bots]):
        member, standing = members.get(player), standings.get(player)
        if member is None and player not in bots:
            continue
        yield TablePlayer(
            id=player,
            name=member.player.name if member else "",
            picture=member.player.picture if member else f"robot-{bots[player]}",
            wears=table.outfit_of(player).wears,
            partner=Partner(
                member.partner.name, member.partner.picture, table.outfit_of(member.partner.id).wears
            )
            if member and member.partner
            else None,
            bot=bots.get(player),
            score=standing.score if standing else 0,
            rank=ranks.get(player, len(ranks) + 1),
            won=[WonPotion(won.number, won.colour, won.op) for won in standing.won] if standing else [],
            muted=bool(standing and standing.muted),
            corks=standing.corks if standing else 0,
            connected=member is None or player in table.connected,
        )
