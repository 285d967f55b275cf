"""What the trials share: busy rooms, a teacher who keeps them going, and the count of what was played."""

import asyncio
from collections import Counter
from contextlib import suppress

import httpx

from harness.results import Row, at_least, none_of
from harness.trials.player import until

BUSY = {"deal_every_ms": 100, "table_size": 4}
KINDS_OF_ROOM = (
    {**BUSY, "potions": 12},
    {**BUSY, "potions": 8, "claim": "call", "bots": ["sharp"]},
    {**BUSY, "potions": 8, "colour": True, "level": "one-less", "brisk": True},
    {**BUSY, "potions": 3, "game": "slow", "level": "to-5", "time_limit_ms": 15_000},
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
    moves = [move for history in histories for move in history.moves.values()]
    results = Counter(move.verdicts[0][0] for move in moves if move.verdicts)
    return [
        Row("moves", f"{len(moves)}: {', '.join(f'{n} {result}' for result, n in results.most_common())}"),
        at_least("potions brewed", results["brewed"], least_brews),
        at_least("moves answered more than once", sum(len(move.verdicts) > 1 for move in moves), 1),
        Row("views checked", sum(len(history.views) for history in histories)),
        Row("reconnections", sum(history.connections - 1 for history in histories)),
    ]


def log_row(output):
    lines = output.splitlines()
    starts = [n for n, line in enumerate(lines) if " ERROR " in line or "never retrieved" in line]
    return none_of("errors in the server's log", ["\n".join(lines[n : n + 80]) for n in starts])
