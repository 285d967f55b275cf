"""A state and an event give the next state. Nothing is decided here, so old rounds replay as they were."""

from dataclasses import replace
from typing import Any

from potion_engine import events as ev
from potion_engine.brewing import Brew
from potion_engine.games import GAMES, game_of
from potion_engine.state import Found, LaidCard, OpenPotion, Round, Spread, Standing, Win


def begin(started: ev.Started, at: int) -> Round:
    rules = started.rules
    face_up = started.potions[: rules.open_potions]
    opened = {potion.id: OpenPotion(potion, place, 0) for place, potion in enumerate(face_up)}
    return Round(
        rules=rules,
        spread=Spread(rules.colour, opened, {}),
        potion_pile=started.potions[rules.open_potions :],
        card_pile=started.cards,
        potions_total=len(started.potions),
        changed_at=at,
        own=GAMES[rules.game].begin(rules),
    )


def apply(state: Round, event: ev.Change, at: int) -> Round:
    state = _in_every_game(state._replace(played_ms=state.play_time(at), changed_at=at), event)
    return game_of(state).apply(state, event)


def _in_every_game(state: Round, event: ev.Change) -> Round:
    now_ms = state.played_ms
    match event:
        case ev.Dealt():
            card = state.card_pile[0]
            cards = {**state.spread.cards, card.id: LaidCard(card, event.place, now_ms)}
            return state._replace(spread=replace(state.spread, cards=cards), card_pile=state.card_pile[1:])
        case ev.Brewed():
            return _brewed(state, event)
        case ev.CameLate():
            brew = Brew(event.potion, event.cards)
            return _with_player(
                _found(state, event.player, Found(brew, late=True)), event.player, last_late=brew
            )
        case ev.Erred():
            return _erred(state, event)
        case ev.Joined():
            standing = Standing(event.bot, event.present, event.muted, now_ms, now_ms, partner=event.partner)
            return state._replace(players={**state.players, event.player: standing})
        case ev.PresenceChanged():
            return _with_player(state, event.player, present=event.present, since_ms=now_ms)
        case ev.Nudged():
            return state._replace(spread=replace(state.spread, glow=event.glow))
        case ev.CorksOwed():
            return _with_player(state, event.player, corks=event.corks, corking_ms=now_ms)
        case ev.Corked():
            before = state.players[event.player]
            counts = {"corks": before.corks - 1, "corked": before.corked + 1}
            tried_ms = before.tried_ms if event.forgiven else now_ms
            return _with_player(state, event.player, **counts, corking_ms=now_ms, tried_ms=tried_ms)
        case ev.TurnBegan():
            return _with_player(state, event.player, mistake=None)
        case ev.Flipped():
            return _tried(state, event.player)
        case ev.Tuned():
            return state._replace(
                rules=replace(
                    state.rules, deal_every_ms=event.deal_every_ms, glow=event.glow, brisk=event.brisk
                ),
                spread=state.spread if event.glow else replace(state.spread, glow=()),
            )
        case ev.Paused():
            return state._replace(phase="paused", paused_at=state.changed_at)
        case ev.Resumed():
            return state._replace(phase="playing", resumed_at=state.changed_at)
        case ev.Ended():
            players = {player: standing._replace(corks=0) for player, standing in state.players.items()}
            return state._replace(players=players, phase="over", ending=event.why, ended_at=state.changed_at)
    return state


def _brewed(state: Round, event: ev.Brewed) -> Round:
    cards = dict(state.spread.cards)
    won = state.spread.potions[event.potion.id]
    used = tuple(cards.pop(card.id) for card in event.cards)
    win = Win(len(state.wins) + 1, event.player, won, used, state.played_ms)
    refill = [OpenPotion(potion, won.place, state.played_ms) for potion in state.potion_pile[:1]]
    kept = [opened for opened in state.spread.potions.values() if opened is not won]
    potions = {opened.potion.id: opened for opened in sorted(kept + refill, key=lambda each: each.place)}
    return _found(state, event.player, Found(Brew(event.potion, event.cards), late=False))._replace(
        spread=Spread(state.spread.colour, potions, cards),
        potion_pile=state.potion_pile[1:],
        wins=(*state.wins, win),
    )


def _erred(state: Round, event: ev.Erred) -> Round:
    standing = state.players[event.player]
    return _with_player(
        _tried(state, event.player),
        event.player,
        muted=standing.muted or event.mutes,
        mistake=event,
        wrong_in_a_row=standing.wrong_in_a_row + 1,
    )


def _found(state: Round, player: int, found: Found) -> Round:
    """A player is credited once for each potion, and a win replaces an earlier late."""
    earlier = state.players[player].found
    others = tuple(each for each in earlier if each.brew.potion != found.brew.potion)
    credited = earlier if found.late and others != earlier else (*others, found)
    return _with_player(_tried(state, player), player, found=credited, wrong_in_a_row=0)


def _tried(state: Round, player: int) -> Round:
    tries = state.players[player].tries + 1
    return _with_player(state, player, tries=tries, tried_ms=state.played_ms, mistake=None)


def _with_player(state: Round, player: int, **changes: Any) -> Round:
    return state._replace(players={**state.players, player: state.players[player]._replace(**changes)})
