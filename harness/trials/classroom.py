"""What the trials share: busy rooms, a teacher who keeps them going, and the count of what was played."""

import asyncio
from collections import Counter
from contextlib import suppress

import httpx

from harness.results import Row, at_least, none_of
from harness.tablet import PATIENCE_S
from harness.trials.player import until
from harness.trials.task_audit import BREWED

BUSY = {"deal_every_ms": 100, "table_size": 4}
KINDS_OF_ROOM = (
    {**BUSY, "potions": 12},
    {**BUSY, "potions": 8, "claim": "call", "bots": ["sharp"]},
    {**BUSY, "potions": 8, "colour": True, "level": "one-less", "brisk": True},
    {**BUSY, "potions": 3, "game": "slow", "level": "to-5", "time_limit_ms": 15_000},
    {**BUSY, "potions": 12, "even": True, "warm_up": True, "level": "auto", "brisk": True},
)
SETTLE_WITHIN_S = 60


async def seat(stack, players):
    """Sets the players going until `stack` closes, and waits until all have sat down."""
    for player in players:
        await stack.enter_async_context(player)
    assert await until(lambda: all(player.view for player in players), SETTLE_WITHIN_S), "nobody could join"
    return players


async def try_command(room, do):
    """A refusal or a dead server is no fault here, but a 5xx is."""
    with suppress(httpx.TransportError):
        response = await room.client.http.post(f"{room.path}/commands", json={"do": do})
        assert response.status_code in (200, 409), f"{do}: {response.status_code} {response.text}"


async def keep_starting(rooms, every_s=0.3):
    while True:
        for room in rooms:
            await try_command(room, "start")
        await asyncio.sleep(every_s)


async def settle(players):
    """Stops the play, and waits for every tablet to be back with all its verdicts."""
    for player in players:
        player.playing = False
    await until(lambda: all(p.view and not p.history.unanswered for p in players), SETTLE_WITHIN_S)


def play_rows(histories, least_brews):
    moves = [move for history in histories for move in history.moves.values() if not move.is_answer]
    return [
        Row("moves", _by_result(moves)),
        at_least("potions brewed", sum(BREWED in move.verdicts for move in moves), least_brews),
        at_least("moves answered more than once", sum(len(move.verdicts) > 1 for move in moves), 1),
        Row("views checked", sum(len(history.views) for history in histories)),
        Row("reconnections", sum(history.connections - 1 for history in histories)),
    ]


def task_rows(histories, least):
    answers, finished = [], Counter()
    for history in histories:
        why = {task["n"]: task["why"] for task in history.tasks}
        answers += history.answers
        finished.update(why[move.message["n"]] for move in history.answers if BREWED in move.verdicts)
    moves = (move for history in histories for move in history.moves.values())
    return [
        Row("answers to tasks", _by_result(answers)),
        at_least("warm-up tasks finished", finished["warm_up"], least),
        at_least("corks finished", finished["cork"], least),
        Row("answers that got their verdict more than once", sum(len(move.verdicts) > 1 for move in answers)),
        Row("shouts refused for a cork", sum(("refused", "corking") in move.verdicts for move in moves)),
    ]


async def without_their_task(players):
    """Those of these children, who have the warm-up, whose task does not come to fit their table."""

    def fits(player):
        view, task = player.view, player.task
        if not (view and task):
            return False
        if view["phase"] not in ("playing", "paused"):
            return task["why"] == "warm_up" or task["finale"]
        (corks,) = (each["corks"] for each in view["players"] if each["id"] == player.history.player)
        return (task["why"], task["corks"]) == ("cork" if corks else None, corks)

    await until(lambda: all(map(fits, players)), PATIENCE_S)
    return [f"{p.history.code}, player {p.history.player}: {p.task}" for p in players if not fits(p)]


def _by_result(moves):
    results = Counter(move.verdicts[0][0] for move in moves if move.verdicts)
    return f"{len(moves)}: {', '.join(f'{n} {result}' for result, n in results.most_common())}"


def log_row(output):
    lines = output.splitlines()
    starts = [n for n, line in enumerate(lines) if " ERROR " in line or "never retrieved" in line]
    return none_of("errors in the server's log", ["\n".join(lines[n : n + 80]) for n in starts])
