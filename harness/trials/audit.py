"""Holds what tablets were told against what the database holds. Each check lists what is wrong."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from sqlalchemy import URL, create_engine, select

from harness.results import none_of
from harness.trials.task_audit import TASK_CHECKS
from potion_engine import events as ev
from potion_engine.applying import apply, begin
from potion_server.runtime.limits import VERDICTS_REMEMBERED
from potion_server.storage import schema
from potion_server.storage.desks import load_desks
from potion_server.storage.rounds import load_events


@dataclass
class Stored:
    rounds: dict  # (code, round) -> its stored events
    verdicts: dict  # (code, player, move) -> every verdict stored for it
    desks: dict  # (code, player) -> their desk
    first_tries: dict  # (code, player) -> {n: whether it was right}
    damage: list

    def events(self, kind):
        for (code, round_id), history in self.rounds.items():
            yield from ((code, round_id, each.event) for each in history if isinstance(each.event, kind))


def read_store(database):
    """`database` is a SQLite file's `Path`, or a SQLAlchemy URL."""
    is_file = isinstance(database, Path)
    engine = create_engine(URL.create("sqlite", database=str(database)) if is_file else database)
    with engine.connect() as connection:
        codes = dict(connection.execute(select(schema.rooms.c.id, schema.rooms.c.code)).all())
        rounds = {
            (codes[row.room_id], row.id): load_events(connection, row.room_id, row.id)
            for row in connection.execute(select(schema.rounds)).all()
        }
        verdicts = defaultdict(list)
        for row in connection.execute(select(schema.verdicts)):
            verdicts[codes[row.room_id], row.player, row.move].append((row.result, row.reason))
        desks = {
            (code, player): desk
            for room_id, code in codes.items()
            for player, desk in load_desks(connection, room_id).items()
        }
        first_tries = defaultdict(dict)
        for row in connection.execute(select(schema.first_tries)):
            first_tries[codes[row.room_id], row.player][row.n] = row.right
        checked = connection.exec_driver_sql("PRAGMA integrity_check") if engine.name == "sqlite" else ()
        damage = [line for (line,) in checked if line != "ok"]
    engine.dispose()
    return Stored(rounds, dict(verdicts), desks, dict(first_tries), damage)


def audit(histories, stored):
    return [none_of(measure, list(check(histories, stored))) for measure, check in CHECKS.items()]


def _moves(histories):
    for history in histories:
        for id, move in history.moves.items():
            yield (history.code, history.player, id), move


def not_one_verdict(histories, stored):
    for key, move in _moves(histories):
        if not move.verdicts or len(stored.verdicts.get(key, ())) > 1:
            yield f"{key}: heard {move.verdicts}, stored {stored.verdicts.get(key)}"


def verdicts_changed(histories, stored):
    for key, move in _moves(histories):
        if len(set(move.verdicts)) > 1:
            yield f"{key}: {move.verdicts}"


def verdicts_lost(histories, stored):
    """Of each seat's latest. The server drops older ones, which no tablet can still resend."""
    for history in histories:
        for key, move in list(_moves([history]))[-VERDICTS_REMEMBERED:]:
            if move.verdicts and move.verdicts[0] not in stored.verdicts.get(key, ()):
                yield f"{key}: heard {move.verdicts[0]}, stored {stored.verdicts.get(key)}"


def brews_lost_or_doubled(histories, stored):
    """Every `brewed` is one stored brew and the reverse. A slow game's move names no cards."""
    told, kept = Counter(), Counter()
    for (code, player, _), move in _moves(histories):
        if ("brewed", None) in move.verdicts and not move.is_answer:
            cards = move.message.get("cards")
            told[code, player, cards and (move.round, *cards)] += 1
    for code, round_id, brewed in stored.events(ev.Brewed):
        fast = stored.rounds[code, round_id][0].event.rules.game == "fast"
        if brewed.player > 0:
            kept[code, brewed.player, (round_id, *(card.id for card in brewed.cards)) if fast else None] += 1
    for key in told.keys() | kept.keys():
        if told[key] != kept[key]:
            yield f"{key}: announced {told[key]} times, stored {kept[key]}"


def won_twice(histories, stored):
    won = Counter()
    for code, round_id, brewed in stored.events(ev.Brewed):
        won.update((code, round_id, piece) for piece in (brewed.potion, *brewed.cards))
    return [f"{key}: won {times} times" for key, times in won.items() if times > 1]


def right_claims_punished(histories, stored):
    for key, move in _moves(histories):
        if move.right and any(result == "wrong" for result, _ in move.verdicts):
            yield f"{key}: {move.message} was {move.verdicts}"
    # A mute needs a slip of that child's own, or a floor that they let run out.
    slips = Counter(
        (code, move.round, player)
        for (code, player, _), move in _moves(histories)
        if not move.right and not move.is_answer
    )
    mutes = Counter(
        (code, round_id, erred.player)
        for code, round_id, erred in stored.events(ev.Erred)
        if erred.mutes and erred.player > 0 and erred.reason != "too_slow"
        if stored.rounds[code, round_id][0].event.rules.game == "fast"
    )
    yield from (f"{key}: {count} mutes without a slip" for key, count in (mutes - slips).items())


def views_unlike_the_store(histories, stored):
    """Every view that any tablet ever got is the stored round as it stood at that version."""
    replays = {}
    for history in histories:
        for view in history.views:
            key = (history.code, view["round"])
            if view["round"] is None:
                continue
            if key not in replays:
                replays[key] = list(_replay(stored.rounds.get(key, ())))
            reached = bisect_right(replays[key], view["version"], key=lambda step: step[0])
            expected = _gist_of_state(replays[key][reached - 1][1]) if reached else {}
            unlike = {k: (v, expected.get(k)) for k, v in _gist_of_view(view).items() if v != expected.get(k)}
            if unlike:
                yield f"{key}, player {history.player}, version {view['version']}: (shown, stored) {unlike}"


def went_back(histories, stored):
    for history in histories:
        for before, after in pairwise(history.views):
            if after["version"] <= before["version"] or after["at"] < before["at"]:
                steps = [(view["version"], view["at"]) for view in (before, after)]
                yield f"{history.code}, player {history.player}: {steps}"


def surprises(histories, stored):
    yield from (f"{h.code}, player {h.player}: {message}" for h in histories for message in h.surprises)
    yield from stored.damage


def _replay(history):
    state = None
    for version, at, event in history:
        state = apply(state, event, at) if state else begin(event, at)
        yield version, state


def _gist_of_state(state):
    return {
        "phase": state.phase,
        "potions": sorted(state.spread.potions),
        "cards": sorted((id, laid.place) for id, laid in state.spread.cards.items()),
        "cards_left": len(state.card_pile),
        "brews": [(win.n, win.player, win.potion.potion.id) for win in state.wins[-5:]],
        "scores": {player: standing.score for player, standing in state.players.items() if standing.score},
        "muted": {player for player, standing in state.players.items() if standing.muted},
        "corks": {player: standing.corks for player, standing in state.players.items() if standing.corks},
    }


def _gist_of_view(view):
    return {
        "phase": view["phase"],
        "potions": sorted(potion["id"] for potion in view["potions"]),
        "cards": sorted((card["id"], card["place"]) for card in view["cards"]),
        "cards_left": view["cards_left"],
        "brews": [(brew["n"], brew["player"], brew["potion"]["id"]) for brew in view["brews"]],
        "scores": {player["id"]: player["score"] for player in view["players"] if player["score"]},
        "muted": {player["id"] for player in view["players"] if player["muted"]},
        "corks": {player["id"]: player["corks"] for player in view["players"] if player["corks"]},
    }


CHECKS = {
    "moves without exactly one verdict": not_one_verdict,
    "resent moves that got another verdict": verdicts_changed,
    "verdicts announced but not stored": verdicts_lost,
    "brews lost or doubled": brews_lost_or_doubled,
    "potions or cards won twice": won_twice,
    "right claims called wrong, or muted": right_claims_punished,
    "views that differ from the store": views_unlike_the_store,
    "versions or clocks that went back": went_back,
    "errors, lost seats or damage to the database": surprises,
    **TASK_CHECKS,
}
