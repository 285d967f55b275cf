"""A state and an event give the next state. Nothing is decided here, so old rounds replay as they were."""

from dataclasses import replace
from typing import Any, Literal, assert_never

from potion_engine import events as ev
from potion_engine.brewing import Brew
from potion_engine.rules import BREATH_MS, FIRST_UNMUTE_MS, LONGEST_UNMUTE_MS, OPEN_POTIONS
from potion_engine.state import Floor, Found, LaidCard, OpenPotion, Race, Round, Spread, Standing, Turn, Win


def begin(started: ev.Started, at: int) -> Round:
    opened = {
        potion.id: OpenPotion(potion, place, 0) for place, potion in enumerate(started.potions[:OPEN_POTIONS])
    }
    return Round(
        rules=started.rules,
        spread=Spread(started.rules.colour, opened, {}),
        potion_pile=started.potions[OPEN_POTIONS:],
        card_pile=started.cards,
        potions_total=len(started.potions),
        changed_at=at,
    )


def apply(state: Round, event: ev.Change, at: int) -> Round:
    state = _change(state._replace(played_ms=state.play_time(at), changed_at=at), event)
    present = [standing for standing in state.players.values() if standing.present]
    all_muted = bool(present) and all(standing.muted for standing in present)
    # With nobody there the wait stands still, so a lone child's reload neither ends nor restarts it.
    if present and all_muted != (state.all_muted_ms is not None):
        return state._replace(all_muted_ms=state.played_ms if all_muted else None)
    return state


def _change(state: Round, event: ev.Change) -> Round:
    now_ms = state.played_ms
    match event:
        case ev.Joined():
            standing = Standing(event.bot, event.present, event.muted, since_ms=now_ms, tried_ms=now_ms)
            return state._replace(players={**state.players, event.player: standing})
        case ev.PresenceChanged():
            return _with_player(state, event.player, present=event.present, since_ms=now_ms)
        case ev.Dealt():
            return _dealt(state, event.place)
        case ev.Brewed():
            return _brewed(state, event)
        case ev.CameLate():
            return _came_late(state, event)
        case ev.Erred():
            return _erred(state, event)
        case ev.Missed():
            return state
        case ev.Called():
            state = _with_race(state, "call", event.player, Brew(event.potion, ()), event.stamp)
            return state._replace(floor=Floor(event.player, event.potion, now_ms, event.lag_ms))
        case ev.Outcalled():
            return _with_rival(state, state.races[-1], event.player, event.stamp)
        case ev.AllUnmuted():
            return _unmuted(state)._replace(unmute_wait_ms=min(2 * state.unmute_wait_ms, LONGEST_UNMUTE_MS))
        case ev.Nudged():
            return _unmuted(state)._replace(spread=replace(state.spread, glow=event.glow), stirred_ms=now_ms)
        case ev.TurnBegan():
            state = _with_player(state, event.player, mistake=None)
            return state._replace(turn=Turn(event.player, now_ms), last_turn=event.player)
        case ev.Flipped():
            assert state.turn
            turn = replace(state.turn, up=(*state.turn.up, event.card), touched_ms=now_ms)
            return _tried(state, event.player)._replace(turn=turn)
        case ev.TurnEnded():
            assert state.turn
            showing = replace(state.turn, ended=True, touched_ms=now_ms)
            return state._replace(turn=showing if showing.up else None)
        case ev.TurnedBack():
            return state._replace(turn=None)
        case ev.Tuned():
            return state._replace(
                rules=replace(state.rules, deal_every_ms=event.deal_every_ms, glow=event.glow),
                spread=state.spread if event.glow else replace(state.spread, glow=()),
            )
        case ev.Paused():
            return state._replace(phase="paused", paused_at=state.changed_at)
        case ev.Resumed():
            return state._replace(phase="playing", resumed_at=state.changed_at)
        case ev.Ended():
            return state._replace(phase="over", ending=event.why, floor=None, turn=None)
        case _:
            assert_never(event)


def _dealt(state: Round, place: int) -> Round:
    card, now_ms = state.card_pile[0], state.played_ms
    spread = replace(state.spread, cards={**state.spread.cards, card.id: LaidCard(card, place, now_ms)})
    return state._replace(spread=spread, card_pile=state.card_pile[1:], dealt_ms=now_ms, stirred_ms=now_ms)


def _brewed(state: Round, event: ev.Brewed) -> Round:
    brew, now_ms = Brew(event.potion, event.cards), state.played_ms
    cards = dict(state.spread.cards)
    won = state.spread.potions[event.potion.id]
    win = Win(len(state.wins) + 1, event.player, won, tuple(cards.pop(card.id) for card in event.cards))
    refill = [OpenPotion(potion, won.place, now_ms) for potion in state.potion_pile[:1]]
    kept = [opened for opened in state.spread.potions.values() if opened is not won]
    potions = {opened.potion.id: opened for opened in sorted(kept + refill, key=lambda each: each.place)}

    every_ms = state.rules.deal_every_ms
    dealt_ms = state.dealt_ms
    if every_ms and dealt_ms + every_ms < now_ms:
        dealt_ms = now_ms - every_ms + min(every_ms, BREATH_MS)

    state = _found(_unmuted(state), event.player, Found(brew, late=False))
    if state.rules.game == "fast":
        state = _with_race(state, "brew", event.player, brew, event.stamp)
    return state._replace(
        spread=Spread(state.spread.colour, potions, cards),
        potion_pile=state.potion_pile[1:],
        wins=(*state.wins, win),
        dealt_ms=dealt_ms,
        stirred_ms=now_ms,
        unmute_wait_ms=FIRST_UNMUTE_MS,
        last_brew_stamp=max(state.last_brew_stamp, event.stamp),
        floor=None,
        turn=None,
    )


def _came_late(state: Round, event: ev.CameLate) -> Round:
    state = _found(state, event.player, Found(Brew(event.potion, event.cards), late=True))
    for race in state.races:
        overlaps = race.brew.potion == event.potion or set(race.brew.cards) & set(event.cards)
        if race.kind == "brew" and overlaps:
            return _with_rival(state, race, event.player, event.stamp)
    return state


def _erred(state: Round, event: ev.Erred) -> Round:
    standing = state.players[event.player]
    state = _with_player(
        _tried(state, event.player),
        event.player,
        muted=standing.muted or event.mutes,
        mistake=event,
        wrong_in_a_row=standing.wrong_in_a_row + 1,
    )
    return state._replace(floor=None) if state.floor and state.floor.player == event.player else state


def _found(state: Round, player: int, found: Found) -> Round:
    """A player is credited once for each potion, and a win replaces an earlier late."""
    earlier = state.players[player].found
    others = tuple(each for each in earlier if each.brew.potion != found.brew.potion)
    credited = earlier if found.late and others != earlier else (*others, found)
    return _with_player(_tried(state, player), player, found=credited, wrong_in_a_row=0)


def _tried(state: Round, player: int) -> Round:
    tries = state.players[player].tries + 1
    return _with_player(state, player, tries=tries, tried_ms=state.played_ms, mistake=None)


def _unmuted(state: Round) -> Round:
    players = {
        player: standing._replace(muted=False, mistake=None) if standing.muted else standing
        for player, standing in state.players.items()
    }
    return state._replace(players=players, all_muted_ms=None)


def _with_player(state: Round, player: int, **changes: Any) -> Round:
    return state._replace(players={**state.players, player: state.players[player]._replace(**changes)})


def _with_race(state: Round, kind: Literal["brew", "call"], winner: int, brew: Brew, stamp: int) -> Round:
    return state._replace(races=(*state.races, Race(len(state.races) + 1, kind, winner, brew, stamp)))


def _with_rival(state: Round, race: Race, player: int, stamp: int) -> Round:
    if player == race.winner or player in dict(race.rivals):
        return state
    contested = replace(race, rivals=(*race.rivals, (player, stamp - race.stamp)))
    return state._replace(races=tuple(contested if each is race else each for each in state.races))
